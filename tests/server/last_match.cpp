// What a server keeps of a match, and sends once it is over.
#include "mazewars/replay/memory_recording.hpp"
#include "mazewars/replay/playback.hpp"
#include "server/accolade_judge.hpp"
#include "support/session.hpp"

namespace mazewars::server {
namespace {

using protocol::Accolade;
using protocol::ReplayPiece;

/// A guest among bots, with recording off.
struct GuestAmongBots {
    GuestAmongBots() : session(settings()), guest(&test::join(session, {.name = "Ada"}).client) {
        test::start_match(session);
    }

    static Config settings() {
        Config config = test::hosted(test::room(20, 20));
        config.settings = {.rules = {.options = {{"win_score", 100}}}, .bots = 6};
        return config;
    }
    void await_end() {
        REQUIRE(session.run_until([&] { return guest->room().outcome.has_value(); }, 10min));
    }
    replay::Playback await_replay() {
        guest->request(protocol::FetchReplay{});
        REQUIRE(session.run_until([&] { return guest->last_match().whole->complete(); }));
        Result<replay::Playback> playback =
            replay::Playback::open(guest->last_match().whole->bytes());
        REQUIRE(playback.ok());
        return std::move(*playback);
    }

    test::SimulatedSession session;
    client::Client* guest;
};

TEST_CASE("a guest is sent a match's ending unasked, and all of it on request") {
    GuestAmongBots table;
    table.await_end();
    const client::LastMatch& last = table.guest->last_match();
    REQUIRE(table.session.run_until([&] { return last.ending.complete(); }, 1s));
    CHECK_FALSE(last.whole);
    CHECK_FALSE(last.accolades.empty());
    const replay::ReplayInfo ending = replay::Playback::open(last.ending.bytes())->summary();
    CHECK(ending.end - ending.start < replay::MemoryRecording::ending_lasts);
    CHECK(ending.outcome == table.guest->room().outcome);

    const replay::ReplayInfo whole = table.await_replay().summary();
    CHECK(whole.complete);
    CHECK(whole.start < Tick(0));
    CHECK(whole.outcome == ending.outcome);
    const std::chrono::sys_seconds date{1'800'000'000s};
    CHECK(replay::Playback::open(replay::dated(last.whole->bytes(), date))->summary().recorded_at ==
          date);
}

TEST_CASE("nothing of a running match is sent, but the one before it can still be fetched") {
    GuestAmongBots table;
    table.guest->request(protocol::FetchReplay{});
    table.session.run_for(3s);
    CHECK(table.guest->last_match().whole->bytes().empty());
    CHECK(table.guest->room().chat.back().text == "No match has ended here yet.");

    table.await_end();
    const protocol::Outcome first = *table.guest->room().outcome;
    test::start_match(table.session);
    CHECK(table.await_replay().summary().outcome == first);
    CHECK(table.guest->room().phase == protocol::Phase::Playing);
}

TEST_CASE("a download takes only the next piece of a file that was asked for") {
    constexpr auto whole = ReplayPiece::Of::WholeMatch;
    client::LastMatch last;
    CHECK_FALSE(last.add({whole, 4, 0, {1, 2}}));
    last.whole.emplace();
    CHECK_FALSE(last.add({whole, 1, 0, {1, 2}}));
    CHECK(last.add({whole, 4, 0, {1, 2}}));
    CHECK_FALSE(last.add({whole, 4, 3, {4}}));
    CHECK_FALSE(last.add({whole, 9, 2, {3, 4}}));
    CHECK(last.whole->percent() == 50);
    CHECK(last.add({whole, 4, 2, {3, 4}}));
    CHECK_FALSE(last.add({whole, 4, 4, {5}}));
    CHECK(last.whole->bytes() == Bytes{1, 2, 3, 4});
}

TEST_CASE("a recording that fills its memory plays up to there, and keeps its ending") {
    Config config = GuestAmongBots::settings();
    config.settings.record = true;
    test::SimulatedSession session(config);
    test::join_as_host(session);
    replay::MemoryRecording recording(4096);
    bool ended = false;
    session.on_tick = [&](TickOutput& output) {
        if (output.frame) {
            ended = output.frame->last;
            recording.add(std::move(*output.frame));
        }
    };
    test::start_match(session);
    REQUIRE(session.run_until([&] { return ended; }, 10min));
    const Bytes whole = recording.take_whole();
    CHECK(whole.size() <= 4096);
    CHECK_FALSE(replay::Playback::open(whole)->summary().complete);
    CHECK(replay::Playback::open(recording.take_ending())->summary().complete);
}

TEST_CASE("accolades name the best ambush and streak, and each reader's own nemesis") {
    protocol::Room room;
    AccoladeJudge judge;
    const auto announce = [&](const protocol::RoomEvent& event) {
        judge.follow(event, room);
        protocol::apply(room, event);
    };
    const auto hit = [&](PlayerId shooter, PlayerId victim, bool ambush = false) {
        announce(Hit{.shooter = shooter, .victim = victim, .ambush = ambush, .for_shooter = {10}});
    };
    constexpr PlayerId ann{0};
    constexpr PlayerId bob{1};
    constexpr PlayerId cat{2};
    for (const auto& [id, name] : {std::pair{ann, "Ann"}, {bob, "Bob"}, {cat, "Cat"}}) {
        announce(protocol::MemberJoined{{.id = id, .name = name}});
    }
    hit(ann, bob, true);
    hit(ann, bob);
    hit(ann, cat);
    hit(cat, ann, true);
    hit(ann, bob);
    room.outcome = protocol::standings(room);

    using enum Accolade::Kind;
    const Accolade ambush{BestAmbush, "Cat", 30, "Ann"};
    const Accolade streak{LongestStreak, "Ann", 3};
    CHECK(judge.accolades_for(bob, room).list == std::vector{ambush, streak, {Nemesis, "Ann", 3}});
    CHECK(judge.accolades_for(ann, room).list ==
          std::vector{ambush, streak, {FavouriteTarget, "Bob", 3}});
    for (int shell = 0; shell < 4; ++shell) {
        announce(Hit{.shooter = cat, .victim = bob, .shell = true});
    }
    announce(protocol::MemberLeft{bob});
    CHECK(judge.accolades_for(bob, room).list == std::vector{ambush, streak});
}

TEST_CASE("a match begins with a number in place of an automatic winning score") {
    const auto score_with = [](int bots, int teams) {
        Config config = test::dedicated();
        config.start_at_once = true;
        config.settings = {.rules = {.options = automatic_options(), .teams = teams}, .bots = bots};
        test::SimulatedSession session(config);
        session.run_for(100ms);
        CHECK(session.server.room().settings.rules.options.at("win_score") == 0);
        return session.server.room().match_rules.options.at("win_score");
    };
    CHECK(score_with(2, 0) == Approx(200).margin(50));
    CHECK(score_with(30, 2) > 5 * score_with(30, 0));
}

} // namespace
} // namespace mazewars::server
