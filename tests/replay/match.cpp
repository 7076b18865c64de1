// Real matches, recorded as a server records them.
#include "mazewars/replay/playback.hpp"
#include "mazewars/replay/recorder.hpp"
#include "support/session.hpp"

#include <map>

namespace mazewars::replay {
namespace {

struct RecordedMatch {
    Bytes bytes;
    protocol::Outcome outcome;
    /// What the server had, at one tick in ten.
    std::map<Tick, std::pair<View, Scores>> samples;
};

RecordedMatch record_bots(int bots, const MatchRules& rules) {
    server::Config config = test::dedicated();
    config.settings = {.rules = rules, .bots = bots, .record = true};
    config.seed = config.play_seed = 7;
    config.start_at_once = true;
    test::SimulatedSession session(config);
    Recorder recorder({});
    RecordedMatch match;
    bool ended = false;
    session.on_tick = [&](server::TickOutput& output) {
        if (output.frame) {
            RecordedTick& frame = *output.frame;
            if (const sim::World* world = session.server.world();
                world != nullptr && world->now.count() % 10 == 0) {
                match.samples[world->now] = {as_recorded(frame.view), session.server.room().scores};
            }
            const Bytes more = recorder.add(std::move(frame));
            match.bytes.insert(match.bytes.end(), more.begin(), more.end());
        }
        ended = output.outcome.has_value();
        match.outcome = output.outcome.value_or(match.outcome);
    };
    REQUIRE(session.run_until([&] { return ended; }, 11min));
    return match;
}

} // namespace

TEST_CASE("a replay gives the same result as its match, and the same state all the way") {
    const RecordedMatch match =
        record_bots(8, {.options = {{"win_score", 60}}, .teams = GENERATE(0, 2), .pickups = true});
    Playback playback = *Playback::open(match.bytes);
    CHECK(playback.summary().complete);
    CHECK(playback.summary().outcome == match.outcome);
    CHECK(match.outcome.players.front().tally.hits > 0);
    REQUIRE(match.samples.size() > 20);
    for (const auto& [tick, sample] : match.samples) {
        playback.go_to(tick);
        REQUIRE(playback.view() == sample.first);
        for (const protocol::Member& member : playback.room().members) {
            REQUIRE(playback.room().scores.of(member.id) == sample.second.of(member.id));
        }
    }
}

TEST_CASE("30 players take at most 300 kB a minute") {
    const RecordedMatch match =
        record_bots(30, {.options = {{"win_score", 100'000}}, .time_limit = 1min});
    CHECK(match.outcome.length == 1min);
    CHECK(match.bytes.size() <= 300'000);
}

} // namespace mazewars::replay
