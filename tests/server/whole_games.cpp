// Many clients, many ticks and bad links, from seeds.

#include "mazewars/sim/perceive.hpp"
#include "support/table.hpp"

#include <cstdlib>
#include <map>

using namespace mazewars;
using namespace mazewars::test;

namespace {

void seat_bots(Table& table, int count) {
    for (int number = 0; number < count; ++number) {
        table.add({.name = fmt::format("Guest {}", number), .role = Role(number % 2)})
            .bot.emplace(Skill::Normal, number);
    }
    REQUIRE(table.run_until([&] { return table.server.room().player_count() == count; }));
}

void check_same_scores(const protocol::Room& seen, const protocol::Room& truth) {
    REQUIRE(seen.members == truth.members);
    for (const protocol::Member& member : truth.members) {
        REQUIRE(seen.scores.of(member.id).hits == truth.scores.of(member.id).hits);
        REQUIRE(seen.scores.of(member.id).times_hit == truth.scores.of(member.id).times_hit);
    }
}

/// Does at random whatever people and networks do, and checks what must always hold.
class Ordeal {
public:
    explicit Ordeal(std::uint64_t seed) : random_(seed), table_(config(seed), {}, seed) {
        table_.on_tick = [this](server::TickOutput& output) { check_tick(output); };
        table_.on_frame = [this](Guest& guest) { check_frame(guest); };
    }

    void play_matches(int count) {
        while (matches_ < count) {
            meddle();
            table_.run_for(Duration(random_.between(50'000, 700'000)));
        }
        // With the links mended and the game at rest, everyone must agree with the server.
        std::ignore = table_.server.decree(protocol::EndMatch{});
        for (Guest& guest : table_.guests) {
            guest.set_conditions({});
        }
        table_.run_for(25s);
        for (const Guest& guest : table_.guests) {
            if (!guest.frozen && guest.client.stage() == client::Stage::Joined) {
                REQUIRE(guest.client.room().settings == table_.server.room().settings);
                REQUIRE(guest.client.room().level == table_.server.room().level);
                REQUIRE(guest.client.room().members.size() == table_.server.room().members.size());
                REQUIRE(guest.client.health().malformed == 0);
            }
        }
    }

    int hits = 0;
    int lines_heard = 0;

private:
    struct Record {
        int said = 0;
        Instant said_at;
        std::map<std::string, int> last_heard;
        std::uint64_t snapshots = 0;
        Instant snapshot_at;
        Instant starved_at;
    };

    static server::Config config(std::uint64_t seed) {
        server::Config config = dedicated();
        config.settings = {.rules = {.win_score = 30, .time_limit = 20s}, .bots = 2, .seed = seed};
        return config;
    }

    net::LinkConditions any_link() {
        const Duration delay = std::chrono::milliseconds(random_.below(150));
        return {delay, delay / 3, random_.below(20) / 100.0, random_.below(20) / 100.0};
    }

    void meddle() {
        std::vector<Guest*> present;
        for (Guest& guest : table_.guests) {
            if (!guest.frozen && guest.client.me() != nullptr) {
                present.push_back(&guest);
            }
        }
        if (present.size() < 3 || (present.size() < 8 && random_.chance(1, 10))) {
            const int person = random_.below(12);
            Guest& guest = table_.add({.name = fmt::format("Person {}", person),
                                       .role = Role(random_.below(2)),
                                       .spectate = random_.chance(1, 6)},
                                      tools::numbered_identity(100 + person));
            guest.bot.emplace(Skill::Hard, random_.next());
            guest.drift = random_.between(-50, 50) / 10'000.0;
            guest.frame = Duration(random_.between(10'000, 30'000));
            guest.set_conditions(any_link());
        } else if (random_.chance(1, 5)) {
            meddle_with_server();
        } else {
            meddle_with(*random_.pick(present));
        }
    }

    void meddle_with_server() {
        const protocol::Room& room = table_.server.room();
        protocol::Settings settings = room.settings;
        settings.rules.teams = std::array{0, 0, 2, 3, 4}.at(random_.below(5));
        settings.rules.respawn = random_.chance(3, 4);
        settings.max_players = random_.between(4, 10);
        settings.bots = random_.below(4);
        settings.fill_to = random_.below(8);
        settings.difficulty = Difficulty(random_.below(3));
        settings.allow_spectators = random_.chance(1, 2);
        const std::array<protocol::Decree, 6> decrees{
            protocol::StartMatch{},
            protocol::StartMatch{},
            protocol::StartMatch{},
            protocol::ChangeSettings{settings},
            protocol::ChangeSettings{settings},
            protocol::Kick{static_cast<PlayerId>(random_.below(20))}};
        std::ignore = table_.server.decree(random_.pick(decrees));
    }

    void meddle_with(Guest& guest) {
        Record& record = records_[&guest];
        const int roll = random_.below(40);
        if (roll == 0) {
            guest.client.leave();
        } else if (roll == 1) {
            guest.frozen = true;
        } else if (roll < 4) {
            guest.set_conditions({.loss = 1});
        } else if (roll < 6) {
            guest.address = guest.address.with_port(++last_port_);
        } else if (roll < 16) {
            guest.set_conditions(any_link());
        } else if (roll < 22) {
            const std::array<protocol::Request, 3> requests{
                protocol::ChooseRole{Role(random_.below(2))},
                protocol::ChooseTeam{Team(random_.below(5))},
                protocol::SetSpectating{random_.chance(1, 3)}};
            guest.client.request(random_.pick(requests));
        } else if (table_.now() - record.said_at > 3s) {
            // Slowly enough that even an outage's worth at once is within the limit.
            record.said_at = table_.now();
            guest.client.request(protocol::Say{
                fmt::format("{}:{}", static_cast<const void*>(&guest), ++record.said)});
        }
    }

    void check_tick(const server::TickOutput& output) {
        matches_ += output.outcome ? 1 : 0;
        for (const net::Datagram& datagram : output.datagrams) {
            expect(datagram.bytes.size() <= net::max_datagram_bytes, "a datagram is too large");
        }
        const sim::World* world = table_.server.world();
        if (world == nullptr) {
            last_seen_.clear();
            return;
        }
        std::map<std::string, sim::Player> seen;
        for (const sim::Player& player : world->players) {
            const protocol::Room& room = table_.server.room();
            const std::string& name = room.member(player.id)->name;
            const Tally& tally = world->scores.of(player.id);
            expect(room.scores.of(player.id).score() == 10 * tally.hits - 5 * tally.times_hit,
                   "a score is not 10 x hits - 5 x times hit");
            expect(world->maze.is_floor(cell_at(player.self.body.position)),
                   "someone is in a wall");
            if (const auto before = last_seen_.find(name);
                before != last_seen_.end() &&
                player.self.safe_until == world->now + tuning::grace) {
                ++hits;
                expect(world->now >= before->second.self.safe_until, "someone was hit in grace");
            }
            seen.emplace(name, player);
        }
        last_seen_ = std::move(seen);
        note_what_may_be_known(*world);
    }

    /// Takes a copy, since a world remembers what it has told.
    void note_what_may_be_known(sim::World world) { // NOLINT(performance-unnecessary-value-param)
        for (const sim::Player& player : world.players) {
            for (const Avatar& avatar : sim::perceive(world, player.id, 1h).avatars) {
                may_know_[{player.id, avatar.id}] = table_.now();
            }
        }
    }

    void check_frame(Guest& guest) {
        Record& record = records_[&guest];
        for (const protocol::News& news : guest.client.take_news()) {
            const auto* line = std::get_if<protocol::ChatLine>(&news);
            if (line != nullptr && !line->name.empty()) {
                const std::size_t colon = line->text.find(':');
                const int number = std::stoi(line->text.substr(colon + 1));
                const int last =
                    std::exchange(record.last_heard[line->text.substr(0, colon)], number);
                expect(last == 0 || number == last + 1, "chat was lost, repeated or reordered");
                ++lines_heard;
            }
        }
        const client::LinkHealth health = guest.client.health();
        expect(health.stats.backlog_bytes <= net::max_backlog_bytes, "a backlog is over its bound");
        if (std::exchange(record.snapshots, health.snapshots) != health.snapshots) {
            record.snapshot_at = table_.now();
        } else if (table_.now() - record.snapshot_at > 300ms) {
            record.starved_at = table_.now();
        }
        // After an outage a screen may rightly show what is long out of date.
        const client::Picture* picture = guest.client.picture();
        const protocol::Member* me = guest.client.me();
        if (picture != nullptr && picture->eye && me && table_.now() - record.starved_at > 2s) {
            for (const Avatar& avatar : picture->view.avatars) {
                expect(table_.now() - may_know_[{me->id, avatar.id}] < 1200ms,
                       "a client knows of someone hidden");
            }
        }
    }

    /// An assertion costs more than a tick, so only failures go through Catch.
    static void expect(bool holds, const char* otherwise) {
        if (!holds) {
            FAIL(otherwise);
        }
    }

    Random random_;
    Table table_;
    std::map<const Guest*, Record> records_;
    std::map<std::string, sim::Player> last_seen_;
    /// When the server last had leave to tell one player of another.
    std::map<std::pair<PlayerId, PlayerId>, Instant> may_know_;
    std::uint16_t last_port_ = 1;
    int matches_ = 0;
};

std::uint64_t from_environment(const char* name, std::uint64_t usual) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::stoull(value) : usual;
}

} // namespace

TEST_CASE("thirty clients play to a win over a bad link, and all end with the server's scores") {
    server::Config config = dedicated();
    config.settings.rules.win_score = 60;
    Table table(config, {.delay = 60ms, .jitter = 30ms, .loss = 0.1, .duplicates = 0.1});
    seat_bots(table, 30);
    start_match(table);
    REQUIRE(table.run_until([&] { return table.server.room().outcome.has_value(); }, 10min));
    table.run_for(3s);
    const protocol::Outcome& outcome = table.server.room().outcome.value();
    CHECK(outcome.players.size() == 30);
    CHECK(outcome.players[0].tally.score() >= 60);
    CHECK(outcome.players[1].tally.score() < 60);
    for (const Guest& guest : table.guests) {
        REQUIRE(guest.client.stage() == client::Stage::Joined);
        REQUIRE(guest.client.room().outcome == outcome);
        check_same_scores(guest.client.room(), table.server.room());
    }
}

TEST_CASE("a seed plays the same match again") {
    const auto hash_after = [](std::uint64_t seed) {
        Table table(dedicated(), {.delay = 30ms, .jitter = 20ms, .loss = 0.1}, seed);
        seat_bots(table, 4);
        start_match(table);
        table.run_for(10s);
        return sim::state_hash(*table.server.world());
    };
    CHECK(hash_after(1) == hash_after(1));
    CHECK(hash_after(1) != hash_after(2));
}

TEST_CASE("at 25% loss, 25% duplicates and 300 ms nobody is dropped and all chat is in order") {
    server::Config config = dedicated();
    config.settings.rules.win_score = 10'000;
    Table table(config, {.delay = 150ms, .jitter = 50ms, .loss = 0.25, .duplicates = 0.25});
    seat_bots(table, 30);
    start_match(table);
    constexpr int rounds = 5;
    for (int round = 0; round < rounds; ++round) {
        for (Guest& guest : table.guests) {
            guest.client.request(protocol::Say{std::to_string(round)});
        }
        table.run_for(2s);
    }
    table.run_for(10s);
    const auto spoken = [](const protocol::Room& room) {
        std::vector<protocol::ChatLine> lines;
        std::ranges::copy_if(room.chat, std::back_inserter(lines),
                             [](const protocol::ChatLine& line) { return !line.name.empty(); });
        return lines;
    };
    std::map<std::string, std::string> by_speaker;
    for (const protocol::ChatLine& line : spoken(table.server.room())) {
        by_speaker[line.name] += line.text;
    }
    for (const Guest& guest : table.guests) {
        REQUIRE(guest.client.stage() == client::Stage::Joined);
        REQUIRE(by_speaker[guest.client.me()->name] == "01234");
        REQUIRE(spoken(guest.client.room()) == spoken(table.server.room()));
    }
}

TEST_CASE("the match's number wraps without losing anyone") {
    Table table(hosted(room(4, 4)));
    const Guest& guest = join(table, {.name = "Ada"});
    for (int match = 1; match <= 260; ++match) {
        REQUIRE(table.server.decree(protocol::StartMatch{}).ok());
        table.run_for(150ms);
        REQUIRE(guest.client.picture() != nullptr);
        REQUIRE(table.server.decree(protocol::EndMatch{}).ok());
        table.run_for(50ms);
    }
    CHECK(guest.client.room().match_number == 4);
}

TEST_CASE("whatever people and networks do, the rules hold", "[ordeal]") {
    constexpr int matches_per_seed = 5;
    const std::uint64_t first = from_environment("MAZEWARS_FIRST_SEED", 1);
    const std::uint64_t count = from_environment("MAZEWARS_SEEDS", 3);
    int hits = 0;
    int lines_heard = 0;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        INFO("repeat with MAZEWARS_FIRST_SEED=" << seed << " MAZEWARS_SEEDS=1");
        Ordeal ordeal(seed);
        ordeal.play_matches(matches_per_seed);
        hits += ordeal.hits;
        lines_heard += ordeal.lines_heard;
    }
    CHECK(hits > 0);
    CHECK(lines_heard > 0);
}
