#include "mazewars/protocol/bits.hpp"
#include "replay/format.hpp"
#include "replay/script.hpp"
#include "support/catch.hpp"

#include <set>

namespace mazewars::replay {
namespace {

const Path fixture = "tests/fixtures/match-1.replay";
const Path newest_fixture = "tests/fixtures/match-3.replay";

Bytes first_bytes(const Bytes& bytes, std::size_t count) {
    return {bytes.data(), bytes.data() + count};
}

/// Shots aside, of which format 1 has more than the script tells.
void check_same_room(protocol::Room played, const protocol::Room& live) {
    for (int id = 0; id < max_members; ++id) {
        played.scores.of(PlayerId(id)).shots = live.scores.of(PlayerId(id)).shots;
    }
    played.scores.of(Team::None).shots = live.scores.of(Team::None).shots;
    CHECK(played.scores == live.scores);
    CHECK(played.members == live.members);
    CHECK(played.chat == live.chat);
    CHECK(played.level == live.level);
    CHECK(played.settings == live.settings);
    CHECK(played.match_rules == live.match_rules);
    CHECK(played.outcome == live.outcome);
}

void check_at(Playback& playback, const std::vector<RecordedTick>& frames, std::size_t place) {
    CAPTURE(place);
    protocol::Room live;
    for (std::size_t earlier = 0; earlier <= place; ++earlier) {
        for (const protocol::RoomEvent& event : frames[earlier].events) {
            protocol::apply(live, event);
        }
    }
    playback.go_to(frames[place].view.now);
    CHECK(playback.view() == as_recorded(frames[place].view));
    CHECK(playback.next_view() == as_recorded(frames[std::min(place + 1, frames.size() - 1)].view));
    check_same_room(playback.room(), live);
}

/// The same file with some bytes of its chunks changed, and their checksums made to agree.
Bytes forged(const Bytes& honest, Random& random) {
    ByteView rest = honest;
    Bytes bytes;
    put_header(bytes, *take_header(rest));
    while (const std::optional<Chunk> chunk = take_chunk(rest)) {
        Bytes events(chunk->events.begin(), chunk->events.end());
        Bytes views(chunk->views.begin(), chunk->views.end());
        random.pick(random.chance(1, 3) ? events : views) ^=
            static_cast<std::uint8_t>(random.next());
        put_chunk(bytes, {chunk->ticks, events, views});
    }
    return bytes;
}

bool is_sound(const View& view) {
    return std::is_sorted(view.avatars.begin(), view.avatars.end(),
                          [](const Avatar& a, const Avatar& b) { return a.id < b.id; }) &&
           std::all_of(view.avatars.begin(), view.avatars.end(), [](const Avatar& avatar) {
               return index_of(avatar.id) < max_members && avatar.form <= BodyForm::Disguised &&
                      avatar.position.x >= 0_fx && avatar.position.x < 512_fx;
           });
}

} // namespace

TEST_CASE("each format plays as it was recorded") {
    const int format = GENERATE(1, 2, 3);
    const std::vector<RecordedTick> frames =
        std::array{test::scripted_match, test::second_scripted_match, test::third_scripted_match}
            .at(format - 1)();
    Result<Playback> playback =
        Playback::load(fmt::format("tests/fixtures/match-{}.replay", format));
    REQUIRE(playback.ok());
    const ReplayInfo& summary = playback->summary();
    CHECK(summary.complete);
    CHECK(summary.recorded_at == test::script_date);
    CHECK(summary.start == Tick(-90));
    CHECK(summary.end == Tick(109));
    CHECK(summary.outcome == std::get<protocol::MatchEnded>(frames.back().events.back()).outcome);
    for (std::size_t place = 0; place < frames.size(); ++place) {
        check_at(*playback, frames, place);
    }
}

TEST_CASE("the bytes of a recording change only with the format's version") {
    STATIC_REQUIRE(format_version == 3);
    CHECK(test::recording_of(test::third_scripted_match()) ==
          *read_file(newest_fixture, max_replay_bytes));
}

TEST_CASE("a replay of format 1 in which nobody scored keeps the winner that it had") {
    const Playback playback = *Playback::load("tests/fixtures/match-1-scoreless.replay");
    const protocol::Outcome& outcome = playback.summary().outcome;
    REQUIRE(outcome.players.size() == 2);
    CHECK((outcome.players[0].tally.score == 0 && outcome.players[1].tally.score == 0));
    CHECK(winner_of(outcome) == outcome.players[0].member.name);
}

TEST_CASE("a replay of a mode that this version lacks is refused by name") {
    const Bytes honest = *read_file(newest_fixture, max_replay_bytes);
    ByteView rest = honest;
    Bytes bytes;
    put_header(bytes, *take_header(rest));
    // One event: the beginning of match 0, in the mode "go".
    protocol::BitWriter events;
    const auto put = [&](std::uint32_t value, int width) { events.bits(value, width); };
    const auto put_count = [&](std::uint32_t count) { code_small(events, count, 0); };
    put_count(1);
    put(8, 5);
    put(0, 8);
    put_count(2);
    put('g', 8);
    put('o', 8);
    put_chunk(bytes, {1, events.finish(), {}});
    CHECK_THAT(Playback::open(bytes).error().message, mentions("the mode \"go\""));
}

TEST_CASE("recording moves nobody by more than a player could see") {
    const Avatar avatar{.position = {3.3_fx, 511.999_fx}, .heading = Angle::units(65'535)};
    const Avatar recorded = as_recorded({.avatars = {avatar}}).avatars.at(0);
    CHECK(within(recorded.position, avatar.position, 0.005_fx));
    CHECK(recorded.heading == Angle{});
}

TEST_CASE("a seek to anywhere gives what playing up to there would") {
    std::vector<RecordedTick> frames = test::second_scripted_match();
    if (GENERATE(false, true)) {
        // Enough events that a seek starts from part way through.
        frames[70].events.assign(1100, protocol::ChatLine{"Ada", std::string(1000, 'a')});
        frames[71].events = frames[70].events;
    }
    Playback playback = *Playback::open(test::recording_of(frames));
    for (const std::size_t place : {199, 0, 150, 119, 120, 59, 59, 60, 180, 179, 1}) {
        check_at(playback, frames, place);
    }
    playback.go_to(Tick::max());
    CHECK(playback.view().now == Tick(109));
    playback.go_to(Tick::min());
    CHECK(playback.view().now == Tick(-90));
}

TEST_CASE("playing on tells each event once, and a jump tells none") {
    Playback playback = *Playback::load(fixture);
    CHECK(playback.go_to(Tick(28)).empty());
    const std::vector<protocol::RoomEvent> events = playback.go_to(Tick(29));
    REQUIRE(events.size() == 1);
    CHECK(std::get<Hit>(events[0]).ambush);
    CHECK(playback.go_to(Tick(29)).empty());
    CHECK(playback.go_to(Tick(31)).size() == 2);
    CHECK(playback.go_to(Tick(29)).empty());
}

TEST_CASE("a match that is ended between two ticks keeps its result") {
    std::vector<RecordedTick> frames = test::scripted_match();
    const RecordedTick ending = frames.back();
    frames.resize(GENERATE(1, 60, 61));
    frames.push_back({ending.events, frames.back().view, false, true});
    const Result<Playback> playback = Playback::open(test::recording_of(frames));
    REQUIRE(playback.ok());
    CHECK(playback->summary().complete);
    CHECK(playback->summary().end == frames.back().view.now);
}

TEST_CASE("a tick that was never recorded shows the one before") {
    std::vector<RecordedTick> frames = test::scripted_match();
    frames.erase(frames.begin() + 10, frames.begin() + 80);
    Playback playback = *Playback::open(test::recording_of(frames));
    playback.go_to(Tick(-11));
    CHECK(playback.view().avatars == as_recorded(frames[9].view).avatars);
    CHECK(playback.next_view() == as_recorded(frames[10].view));
}

TEST_CASE("a file cut anywhere plays up to its last whole chunk, with the standings there") {
    const Bytes whole = *read_file(fixture, max_replay_bytes);
    std::set<std::int64_t> ends;
    for (std::size_t size = 0; size < whole.size(); ++size) {
        const Result<Playback> playback = Playback::open(first_bytes(whole, size));
        if (!playback) {
            REQUIRE(ends.empty());
            REQUIRE_THAT(playback.error().message, mentions("cut short"));
            continue;
        }
        REQUIRE_FALSE(playback->summary().complete);
        ends.insert(playback->summary().end.count());
    }
    CHECK(ends == std::set<std::int64_t>{-31, 29, 89});

    const protocol::Outcome outcome =
        Playback::open(first_bytes(whole, whole.size() - 1))->summary().outcome;
    std::set<Subtick> adas_shots;
    for (const RecordedTick& frame : test::scripted_match()) {
        for (const Shot& shot : frame.view.shots) {
            if (shot.owner == PlayerId{0} && frame.view.now <= Tick(89)) {
                adas_shots.insert(shot.fired_at);
            }
        }
    }
    CHECK(outcome.map == "Two Rings");
    CHECK(outcome.length == Tick(89));
    REQUIRE(outcome.players.size() == 2);
    CHECK(outcome.players[1].tally ==
          Tally{0, 1, static_cast<int>(adas_shots.size()), Tick(29), -5});
    CHECK_FALSE(adas_shots.empty());
}

TEST_CASE("damage ends a replay where it lies") {
    Bytes bytes = *read_file(fixture, max_replay_bytes);
    bytes[bytes.size() / 2] ^= 1;
    const Result<Playback> playback = Playback::open(bytes);
    REQUIRE(playback.ok());
    CHECK_FALSE(playback->summary().complete);
    CHECK(playback->summary().end < Tick(89));
}

TEST_CASE("what is no replay, or a newer one, is refused with the reason") {
    CHECK_THAT(Playback::load("CMakeLists.txt").error().message,
               mentions("CMakeLists.txt: this is not a Maze Wars replay"));
    Bytes newer = *read_file(fixture, max_replay_bytes);
    newer[16] = 4;
    CHECK_THAT(Playback::open(newer).error().message, mentions("format 4, from a newer version"));
    std::vector<RecordedTick> mazeless = test::scripted_match();
    mazeless[0].events.clear();
    CHECK_THAT(Playback::open(test::recording_of(mazeless)).error().message, mentions("no maze"));
}

TEST_CASE("forged chunks give only values that are in range") {
    const Bytes honest = *read_file(fixture, max_replay_bytes);
    Random random(5);
    int opened = 0;
    for (int round = 0; round < 400; ++round) {
        Result<Playback> playback = Playback::open(forged(honest, random));
        if (!playback) {
            continue;
        }
        ++opened;
        for (Tick tick = playback->summary().start; tick <= playback->summary().end;
             tick += Tick(7)) {
            playback->go_to(tick);
            REQUIRE((playback->view().now == tick && is_sound(playback->view())));
        }
    }
    CHECK(opened > 200);
}

TEST_CASE("a name that would act on a terminal comes back harmless") {
    std::vector<RecordedTick> frames = test::scripted_match();
    std::get<protocol::MemberJoined>(frames[0].events.back()).member.name = "\x1b[2J\xff";
    CHECK(Playback::open(test::recording_of(frames))->room().members.at(1).name ==
          "\ufffd[2J\ufffd");
}

} // namespace mazewars::replay
