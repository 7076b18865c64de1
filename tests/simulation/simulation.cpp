#include "simulation/simulation.hpp"

#include "mazewars/harness/simulated_session.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/protocol/command_batch.hpp"
#include "mazewars/replay/playback.hpp"
#include "simulation/event_audit.hpp"
#include "simulation/hunt_audit.hpp"
#include "simulation/room_audit.hpp"
#include "simulation/rules_audit.hpp"
#include "simulation/siege_audit.hpp"
#include "simulation/sight_audit.hpp"

namespace mazewars::test {
namespace {

using client::Stage;
using harness::SimulatedClient;

class SimulationRun {
public:
    SimulationRun(const server::Config& config, std::uint64_t seed, Experience& experience)
        : experience_(experience), random_(seed), session_(config, {}, seed) {
        session_.on_tick = [this](server::TickOutput& output) { check_tick(output); };
        session_.on_frame = [this](SimulatedClient& peer) { check_frame(people_.at(&peer)); };
    }

    void play(int matches) {
        fit_level_to_mode();
        while (matches_ < matches) {
            meddle();
            session_.run_for(Duration(random_.between(50'000, 700'000)));
            insist(age() < matches * 5min, "the matches do not go on");
        }
        for (SimulatedClient& peer : session_.guests) {
            peer.set_conditions({});
        }
        insist(session_.run_until([this] { return is_at_rest(); }, 1min),
               "with the links mended, something is still owed or someone is stuck");
        experience_.counts["matches"] += matches_;
        experience_.counts["games chosen by vote"] += room_.games_voted_for;
        experience_.counts["hits"] += rules_.hits;
        experience_.counts["scores resumed"] += rules_.scores_resumed;
        experience_.counts["switches in mid-match"] += rules_.switches;
        experience_.counts["events heard"] += events_.items_heard;
        experience_.counts["lines of chat"] += events_.lines_relayed;
        experience_.counts["snapshots"] += sight_.snapshots;
        experience_.counts["tanks"] += siege_.tanks_built;
        experience_.counts["ticks with a wreck"] += siege_.wrecks_seen;
        experience_.counts["secrets"] += sight_.secrets;
        experience_.counts["echoes"] += sight_.echoes;
        experience_.counts["ticks with a shield"] += rules_.shields_seen;
        experience_.counts["ticks with a rebound"] += rules_.rebounds_seen;
    }

    [[nodiscard]] Duration age() const { return session_.now() - began_; }

private:
    struct Person {
        SimulatedClient& peer;
        std::size_t number = 0;
        EventAudit::Reader reader;
        Instant spoke_at;
        std::uint64_t snapshots = 0;
        bool had_outage = false;
        bool reconnecting = false;
        std::optional<Instant> ended_at;

        [[nodiscard]] bool is_in() const { return !peer.frozen && peer.client.me() != nullptr; }
    };

    void count(const char* event) { ++experience_.counts[event]; }

    net::LinkConditions any_link() {
        const Duration delay = std::chrono::milliseconds(random_.below(150));
        net::LinkConditions link{delay, delay / 3, random_.below(20) / 100.0,
                                 random_.below(20) / 100.0};
        if (random_.chance(1, 4)) {
            link.bytes_per_second = random_.between(6000, 16'000);
            link.queue = std::chrono::milliseconds(random_.between(200, 10'000));
            count("thin links");
        }
        if (random_.chance(1, 4)) {
            link.largest_datagram = random_.between(int{net::base_datagram_bytes}, 1100);
            count("narrow paths");
        }
        return link;
    }

    void meddle() {
        std::vector<Person*> present;
        for (const SimulatedClient& peer : session_.guests) {
            if (Person& person = people_.at(&peer); person.is_in()) {
                present.push_back(&person);
            } else if (person.reconnecting && random_.chance(1, 10)) {
                person.peer.set_conditions(any_link());
            }
        }
        if (present.size() < 3 || (present.size() < 8 && random_.chance(1, 10))) {
            invite();
        } else if (random_.chance(1, 5)) {
            meddle_with_server();
        } else {
            meddle_with(*random_.pick(present));
        }
    }

    /// There are few names, so that people come back, and find themselves still there.
    void invite() {
        const int who = random_.below(12);
        const std::string name = fmt::format("Person {}", who);
        session_.reconnecting = random_.chance(2, 3);
        SimulatedClient& peer = session_.add({.name = name,
                                              .role = random_.pick(roles),
                                              .spectate = random_.chance(1, 6),
                                              .badge = any_wish()},
                                             harness::numbered_identity(100 + who));
        peer.bot.emplace(Skill::Hard, random_.next());
        peer.drift = random_.between(-50, 50) / 10'000.0;
        peer.frame = Duration(random_.between(10'000, 30'000));
        peer.set_conditions(any_link());
        people_.emplace(&peer, Person{peer, speakers_++, events_.reader_for(name)});
    }

    /// From few, so that they clash.
    BadgeWish any_wish() {
        return random_.chance(1, 4)
                   ? BadgeWish{}
                   : BadgeWish{hues.at(random_.below(2)), marks.at(random_.below(2))};
    }

    MatchSettings any_settings() {
        constexpr std::array teams{0, 0, 2, 3, 4};
        MatchSettings settings = session_.server.room().settings;
        // More often the default, whose scores RulesAudit has written out.
        settings.rules.mode =
            static_cast<ModeId>(random_.chance(1, 3) ? 0 : random_.below(int{mode_names.size()}));
        settings.rules.teams = random_.pick(teams);
        settings.rules.respawn = random_.chance(3, 4);
        settings.rules.pickups = random_.chance(1, 2);
        settings.set(modes::siege::start_tanks, random_.below(9));
        settings.set(modes::siege::build_seconds, random_.between(1, 2));
        settings.set(modes::siege::factory_health, 10);
        settings.set(modes::hunt::hide_seconds, 5);
        settings.set(modes::hunt::seek_seconds, 10 * random_.between(1, 3));
        settings.max_players = random_.between(4, 10);
        settings.bots = random_.below(4);
        settings.fill_to = random_.below(8);
        settings.difficulty = random_.pick(difficulties);
        settings.allow_spectators = random_.chance(1, 2);
        // The audit expects every line to be announced.
        settings.spectator_chat = true;
        settings.next_game_vote = random_.chance(3, 4);
        return settings;
    }

    /// It names whatever is in the world, seen or not and anyone's, and things that never were.
    Order any_order(const client::Client& client) {
        const Maze& maze = client.room().level.maze;
        Order order{.verb = static_cast<std::uint8_t>(random_.below(9)),
                    .cell = Cell{random_.below(maze.width() + 1), random_.below(maze.height() + 1)},
                    .target = static_cast<EntityId>(random_.below(100))};
        if (const sim::World* world = session_.server.world();
            world != nullptr && !world->entities.empty()) {
            order.target = random_.chance(3, 4) ? random_.pick(world->entities).id : order.target;
            for (int count = random_.below(int{Order::max_units}); count > 0; --count) {
                order.units.push_back(random_.pick(world->entities).id);
            }
        }
        return order;
    }

    /// In a maze, a seeker would seldom find anyone in so short a match.
    void fit_level_to_mode() {
        const bool hunt = name_of(session_.server.room().settings.rules.mode) == "hunt";
        const auto level = hunt ? std::optional(Level{open_room({6, 6})}) : std::nullopt;
        insist(session_.server.administer(protocol::ChooseLevel{level}).ok(),
               "a level was refused");
    }

    void meddle_with_server() {
        const auto administer = [&](const char* event, const protocol::AdminCommand& order) {
            if (session_.server.administer(order)) {
                count(event);
            }
        };
        const std::vector<protocol::Member>& members = session_.server.room().members;
        if (const int roll = random_.below(25); roll == 24) {
            administer("resets of wins", protocol::ResetWins{});
        } else if (roll < 12 || (roll < 21 && matches_ == 0)) {
            // So the first match is in the mode that the run was given.
            administer("starts", protocol::StartMatch{});
        } else if (roll < 21) {
            administer("changes of settings", protocol::ChangeSettings{any_settings()});
            fit_level_to_mode();
        } else if (roll < 23 && !members.empty()) {
            administer("kicks", protocol::Kick{random_.pick(members).id});
        } else {
            administer("early ends", protocol::EndMatch{});
        }
    }

    void interrupt(Person& person) {
        SimulatedClient& peer = person.peer;
        person.had_outage = true;
        if (random_.chance(1, 2)) {
            const Instant end = session_.now() + std::chrono::milliseconds(random_.below(3000));
            peer.up.stall_until(end);
            peer.down.stall_until(end);
            count("stalls");
        } else {
            (random_.chance(1, 2) ? peer.up : peer.down)
                .cut_until(session_.now() + std::chrono::seconds(random_.between(1, 18)));
            count("one-way cuts");
        }
    }

    void meddle_with(Person& person) {
        SimulatedClient& peer = person.peer;
        if (const int roll = random_.below(44); roll >= 40) {
            interrupt(person);
        } else if (roll == 0) {
            peer.client.leave();
            count("leaves");
        } else if (roll == 1) {
            peer.frozen = true;
            count("crashes");
        } else if (roll < 4) {
            peer.set_conditions({.loss = 1});
            person.had_outage = true;
            count("outages");
        } else if (roll < 6) {
            peer.address = peer.address.with_port(++last_port_);
            count("changes of address");
        } else if (const auto& ballot = peer.client.room().ballot; roll < 16 && ballot.open()) {
            peer.client.request(protocol::VoteNextGame{ballot.number, random_.below(3)});
        } else if (roll < 16) {
            peer.set_conditions(any_link());
        } else if (roll < 20) {
            peer.client.give_order(any_order(peer.client));
            count("orders");
        } else if (roll < 30) {
            const std::array<protocol::Request, 6> requests{
                protocol::ChooseBadge{any_wish()},
                protocol::SetPaused{random_.chance(3, 4)},
                protocol::ChooseRole{random_.pick(roles)},
                protocol::ChooseTeam{static_cast<Team>(random_.below(max_teams + 1))},
                protocol::SetReady{random_.chance(3, 4)},
                protocol::SetSpectating{random_.chance(1, 3)}};
            peer.client.request(random_.pick(requests));
        } else if (session_.now() - person.spoke_at > 3s) {
            // Slowly enough that even an outage's worth at once is within the limit.
            person.spoke_at = session_.now();
            peer.client.request(protocol::Say{events_.line_for(person.number)});
        }
    }

    void check_tick(server::TickOutput& output) {
        const protocol::Room& room = session_.server.room();
        matches_ += output.outcome ? 1 : 0;
        count_play(output);
        room_.check(output, session_.server, matches_);
        rules_.check(output, session_.server);
        siege_.check(session_.server);
        hunt_.check(output, session_.server);
        sight_.note(output, session_.server);
        events_.note(output);
        for (auto& [peer, person] : people_) {
            if (person.is_in()) {
                events_.compare(person.reader, peer->client.room(), room);
            }
        }
        for (const net::Datagram& datagram : output.datagrams) {
            insist(datagram.bytes.size() <= net::max_datagram_bytes, "a datagram is too large");
        }
        if (output.frame) {
            check_recording(std::move(*output.frame), output.outcome);
        }
    }

    /// By mode, so that none is only begun and ended.
    void count_play(const server::TickOutput& output) {
        const std::string_view mode = name_of(session_.server.room().match_rules.mode);
        const auto add = [&](std::string_view what, bool happened) {
            if (happened) {
                ++experience_.counts[fmt::format("{}: {}", mode, what)];
            }
        };
        add("matches", output.outcome.has_value());
        for (const protocol::RoomEvent& event : output.events) {
            add("hits", std::holds_alternative<Hit>(event));
            add("awards", std::holds_alternative<Award>(event));
        }
        if (const sim::World* world = session_.server.world()) {
            for (const sim::PickupPad& pad : world->pads) {
                add("pickups taken", pad.stocked_at == world->now + pickups::back_after);
            }
        }
    }

    void check_recording(replay::RecordedTick frame,
                         const std::optional<protocol::Outcome>& outcome) {
        std::ranges::copy(recorder_.add(std::move(frame)), std::back_inserter(recording_));
        if (outcome) {
            const auto playback = replay::Playback::open(std::exchange(recording_, {}));
            insist(playback && playback->summary().outcome == *outcome,
                   "a replay does not end as its match did");
            recorder_ = replay::Recorder({});
            count("replays");
        }
    }

    void check_frame(Person& person) {
        client::Client& client = person.peer.client;
        follow_reconnection(person);
        events_.follow(person.reader, client);
        const client::LinkHealth health = client.health();
        insist(health.malformed == 0, "a client could not read what it was sent");
        insist(health.stats.backlog_bytes <= net::max_backlog_bytes, "a backlog is too long");
        if (client.ending()) {
            check_ending(person, *client.ending());
        } else if (std::exchange(person.snapshots, health.snapshots) != health.snapshots &&
                   client.snapshot() != nullptr) {
            sight_.check(client);
            check_snapshot(client, *client.snapshot());
        }
    }

    void follow_reconnection(Person& person) {
        const client::Client& client = person.peer.client;
        const bool reconnecting = client.interruption().has_value();
        if (std::exchange(person.reconnecting, reconnecting) == reconnecting) {
            return;
        }
        if (reconnecting) {
            insist(person.had_outage || client.interruption()->reason,
                   "a sound connection was dropped");
            person.number = speakers_++;
            person.reader = events_.reader_for(person.reader.name);
        } else if (client.me() != nullptr) {
            count("reconnections");
        }
    }

    void check_snapshot(const client::Client& client, const protocol::Snapshot& snapshot) {
        const View& view = snapshot.view;
        experience_.match_numbers.insert(client.room().match_number);
        experience_.highest_tick = std::max(experience_.highest_tick, view.now);
        if (view.self) {
            insist(snapshot.backlog <= protocol::max_batch_commands, "too many commands wait");
            insist(Step(snapshot.applied) <= view.now + tuning::countdown,
                   "more commands were applied than time allows");
            experience_.lives.insert(view.self->life);
            experience_.highest_command = std::max(experience_.highest_command, snapshot.applied);
        }
    }

    /// A queue that outgrows its bound, at either end, ends the connection with `Overflow`.
    void check_ending(Person& person, const client::Ending& ending) {
        const bool timed_out = ending.cause == net::CloseCause::TimedOut;
        insist(timed_out ? person.had_outage
                         : ending.reason && ending.reason != protocol::DisconnectReason::Malformed,
               ending.text.c_str());
        if (!person.ended_at) {
            person.ended_at = session_.now();
            count(timed_out ? "time-outs" : "disconnects");
        }
        // Its player closes the window.
        person.peer.frozen = session_.now() - *person.ended_at > 1s;
    }

    /// Everyone is in or out, the server holds no member whose client has gone, and all that was
    /// sent has arrived.
    bool is_at_rest() {
        std::ptrdiff_t people_in = 0;
        for (const auto& [peer, person] : people_) {
            if (peer->frozen || peer->client.stage() == Stage::Ended) {
                continue;
            }
            if (!person.is_in() || !events_.is_up_to_date(person.reader) ||
                !events_.has_heard_out(person.number) ||
                peer->client.health().stats.backlog_bytes > 0) {
                return false;
            }
            ++people_in;
        }
        return people_in ==
               std::ranges::count(session_.server.room().members, false, &protocol::Member::bot);
    }

    Experience& experience_;
    Random random_;
    harness::SimulatedSession session_;
    Instant began_ = session_.now();
    /// Its order differs from run to run, so nothing that draws a number goes by it.
    std::map<const SimulatedClient*, Person> people_;
    std::uint16_t last_port_ = 1;
    /// Each connection numbers its own lines of chat.
    std::size_t speakers_ = 0;
    int matches_ = 0;

    RoomAudit room_;
    RulesAudit rules_;
    SiegeAudit siege_;
    HuntAudit hunt_;
    EventAudit events_;
    SightAudit sight_;
    replay::Recorder recorder_{{}};
    Bytes recording_;
};

} // namespace

Status run_simulation(const server::Config& config, std::uint64_t seed, int matches,
                      Experience& experience) {
    SimulationRun run(config, seed, experience);
    try {
        run.play(matches);
    } catch (const std::exception& breach) {
        return fail("after {:.3f} s: {}", in_seconds(run.age()), breach.what());
    }
    return {};
}

} // namespace mazewars::test
