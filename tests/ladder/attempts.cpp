#include "mazewars/bench/challenge_bench.hpp"
#include "mazewars/ladder/catalogue.hpp"
#include "mazewars/ladder/tracker.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "support/scratch_folder.hpp"
#include "support/session.hpp"

#include <set>

using namespace mazewars;
using namespace mazewars::ladder;

namespace {

using Ending = Attempt::Ending;

const std::vector<ListedChallenge>& shipped() {
    static const std::vector<ListedChallenge> entries = [] {
        std::vector<ListedChallenge> all = list_challenges(test::ScratchFolder().path()).entries;
        all.erase(all.begin());
        return all;
    }();
    return entries;
}

/// A hard bot plays a duel through a real server, and a Tracker follows it.
struct TrackedDuel {
    static server::Config config() {
        server::Config duel = test::hosted(test::room(8, 8));
        duel.settings = {
            .rules = {.options = {{"win_score", 30}}}, .bots = 1, .bot_skill = Skill::Easy};
        duel.start_at_once = true;
        return duel;
    }

    explicit TrackedDuel(const std::optional<Challenge>& challenge = {}) {
        tracker.emplace(store, challenge);
        player.bot.emplace(Skill::Hard, 1);
        session.on_frame = [this](test::SimulatedClient& peer) {
            tracker->follow(peer.client, peer.client.take_events());
        };
    }

    const protocol::Outcome& play_out() {
        REQUIRE(
            session.run_until([this] { return player.client.room().outcome.has_value(); }, 3min));
        return *player.client.room().outcome;
    }

    test::ScratchFolder data;
    ProgressStore store{data.path()};
    std::optional<Tracker> tracker;
    test::SimulatedSession session{config()};
    test::SimulatedClient& player = test::join_as_host(session);
};

} // namespace

TEST_CASE("the ladder has a dozen challenges or more, over every mode and shipped level") {
    std::set<std::string> keys;
    std::set<ModeId> modes;
    std::set<std::string> levels;
    for (const ListedChallenge& listed : shipped()) {
        CAPTURE(listed.fault);
        CHECK(listed.fault.empty());
        REQUIRE(listed.challenge.level.has_value());
        levels.insert(listed.challenge.level->name);
        keys.insert(listed.challenge.key);
        modes.insert(listed.challenge.settings.rules.mode);
    }
    CHECK(keys.size() == shipped().size());
    CHECK(keys.size() >= 12);
    CHECK(modes.size() == mode_names.size());
    CHECK(levels.size() == list_folder(shipped_levels_folder()).files.size());
}

TEST_CASE("each challenge can be won, and can be lost") {
    const Challenge& challenge = GENERATE(from_range(shipped())).challenge;
    CAPTURE(challenge.key);
    // A hard bot earns a medal in each at least one time in three, so a few seeds are played. The
    // rest leave room for a change of balance.
    const auto comes_about = [&](std::optional<Skill> skill, bool medal) {
        for (std::uint64_t seed = 1; seed <= 60; ++seed) {
            if ((bench::attempt_challenge(challenge, skill, seed).medal() != Medal::None) ==
                medal) {
                return true;
            }
        }
        return false;
    };
    CHECK(comes_about(Skill::Hard, true));
    CHECK(comes_about(std::nullopt, false));
}

TEST_CASE("an attempt ends by its goal, its lives or its match") {
    protocol::Room room{.members = {{.id = PlayerId{0}}, {.id = PlayerId{1}}}};
    const auto ending = [&](const Goal& goal, const Scorecard& card) {
        Attempt attempt({.goal = goal, .grading = {{"hits", 1, 2, 3}}});
        attempt.follow(card, room, PlayerId{0});
        return attempt.ending();
    };
    const std::vector<Goal::Quota> two_ambushes{{"ambushes", 2}};
    CHECK(ending({.quotas = two_ambushes}, {.ambushes = 1}) == std::nullopt);
    CHECK(ending({.quotas = two_ambushes}, {.ambushes = 2}) == Ending::Passed);
    CHECK(ending({.win = true, .quotas = two_ambushes}, {.ambushes = 2}) == std::nullopt);
    CHECK(ending({.win = true, .lives = 2}, {.times_hit = 1}) == std::nullopt);
    CHECK(ending({.win = true, .lives = 2}, {.times_hit = 2}) == Ending::OutOfLives);
    CHECK(ending({.lives = 2}, {.times_hit = 2}) == Ending::Passed);
    CHECK(ending({.win = true}, {.out = true}) == Ending::Lost);

    room.outcome = {.winners = {solo_side(PlayerId{0})}};
    CHECK(ending({.win = true}, {}) == Ending::Passed);
    CHECK(ending({.win = true, .quotas = two_ambushes}, {}) == Ending::FellShort);
    room.outcome->ended_by = EndedBy::Admin;
    CHECK(ending({.win = true}, {}) == Ending::Lost);
    room.outcome = {.winners = {solo_side(PlayerId{1})}};
    CHECK(ending({.win = true}, {}) == Ending::Lost);
}

TEST_CASE("a pickup is counted once, however often it is seen, and only if it is the player's") {
    const PlayerId me{1};
    Scorecard card;
    for (const pickups::HeldPower& hold : {pickups::HeldPower{me, Power::Shield, 30s},
                                           {me, Power::Shield, 30s},
                                           {me, Power::Shield, 9s, true},
                                           {PlayerId{2}, Power::Radar, 30s},
                                           {me, Power::Shield, 50s},
                                           {me, Power::Radar, 40s}}) {
        card.watch({.now = 25s, .entities = {pickups::entity_of(hold)}}, me);
    }
    CHECK(card.pickups == 3);
}

TEST_CASE("a tank's shell is no hit of its owner's, but its victim has been hit") {
    const Hit hit{.shooter = PlayerId{1}, .victim = PlayerId{2}, .shell = true};
    Scorecard owner;
    Scorecard victim;
    owner.take(hit, hit.shooter);
    victim.take(hit, hit.victim);
    CHECK((owner.hits == 0 && owner.streak == 0));
    CHECK(victim.times_hit == 1);
}

TEST_CASE("a player who is level with another has not beaten them") {
    protocol::Room room{.members = {{.id = PlayerId{0}}, {.id = PlayerId{1}}, {.id = PlayerId{2}}}};
    room.scores.of(PlayerId{2}).score = -5;
    CHECK(figure_of("players_beaten", {}, room, PlayerId{0}) == 1);
    CHECK(figure_of("lead", {}, room, PlayerId{2}) == -5);
}

TEST_CASE("lifetime figures are the server's own count of each match") {
    TrackedDuel duel;
    const protocol::Outcome outcome = duel.play_out();
    const protocol::Member me = *duel.player.client.me();
    const Tally& tally = duel.session.server.room().scores.of(me.id);
    const Progress& progress = duel.store.progress();
    CHECK(progress.total("matches") == 1);
    CHECK(progress.total("deathmatch/wins") == (outcome.won(me.side()) ? 1 : 0));
    CHECK(progress.total("hits") == tally.hits);
    CHECK(progress.total("times_hit") == tally.times_hit);
    CHECK(std::abs(progress.total("shots") - tally.shots) <= 1);
    CHECK(std::chrono::abs(std::chrono::seconds(progress.total("seconds")) - outcome.length) <= 1s);

    // Of a match that is left, the time counts, and the match does not.
    const std::int64_t seconds = progress.total("seconds");
    test::start_match(duel.session);
    duel.session.run_for(2s);
    duel.tracker.reset();
    CHECK(progress.total("seconds") == seconds + 2);
    CHECK(progress.total("matches") == 1);
}

TEST_CASE("an attempt that reaches its goal stops the match, and its medal and best are kept") {
    const Challenge challenge{
        .key = "one", .goal = {.quotas = {{"hits", 1}}}, .grading = {{"seconds", {}, 170, 160}}};
    TrackedDuel duel(challenge);
    CHECK(duel.play_out().ended_by == EndedBy::Admin);
    const Attempt& attempt = *duel.tracker->attempt();
    CHECK(attempt.set_a_best());
    CHECK(duel.store.progress().medal_in(challenge) == Medal::Gold);
    CHECK(duel.store.progress().best_in(challenge) == attempt.figure());
    CHECK(duel.store.progress().total("one/attempts") == 1);
}
