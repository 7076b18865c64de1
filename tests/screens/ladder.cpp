#include "mazewars/screens/ladder_screens.hpp"
#include "screens/cockpit.hpp"

using namespace mazewars;
using namespace mazewars::screens;
using test::ScreenDriver;

namespace {

ladder::Challenge challenge_called(const std::string& key) {
    return {.key = key, .name = key, .goal = {.lives = 3}, .grading = {{"hits", 2, 4, 6}}};
}

ladder::Attempt attempt_with(int hits, std::optional<std::int64_t> best) {
    ladder::Attempt attempt(challenge_called("one"), best);
    attempt.follow({.hits = hits, .times_hit = 3}, {}, {});
    return attempt;
}

} // namespace

TEST_CASE("the ladder opens at the first challenge with no medal, and shows a broken one's fault") {
    const ladder::Catalogue catalogue{{{challenge_called("one")},
                                       {challenge_called("two")},
                                       {{.key = "bad"}, true, "line 7: no"}}};
    const ladder::Progress progress{.highest = {{"one/hits", 5}},
                                    .medals = {{"one", ladder::Medal::Silver}}};
    LadderScreen screen(test::block_fonts, catalogue, progress);
    ScreenDriver driver(screen);
    driver.tap(Key::PadA);
    CHECK(driver.yielded<PlayChallenge>()->key == "two");
    driver.tap(Key::PadUp);
    CHECK(driver.shows("Your best: 5"));
    driver.click("Challenge/bad");
    CHECK(driver.shows("line 7: no"));
    driver.click("Lifetime figures");
    CHECK(driver.yielded<Open>()->page == Page::Lifetime);
}

TEST_CASE("after a medal the way is on, and without one it is to try again") {
    const bool medal = GENERATE(true, false);
    const ladder::Attempt attempt = attempt_with(medal ? 5 : 1, 3);
    AttemptScreen screen(test::block_fonts, attempt, "two");
    ScreenDriver driver(screen);
    CHECK(driver.shows(medal ? "Silver" : "No medal"));
    CHECK(driver.shows(medal ? "A new best. It was 3" : "Your best is 3"));
    driver.tap(Key::PadA);
    if (medal) {
        CHECK(driver.yielded<ShowChallenge>()->key == "two");
    } else {
        CHECK(driver.yielded<PlayChallenge>()->key == "one");
    }
    driver.tap(Key::PadB);
    CHECK(driver.yielded<Leave>() != nullptr);
}

TEST_CASE("a challenge shows its lives in play, and its menu offers nothing that would change it") {
    server::Config config = test::hosted();
    config.start_at_once = true;
    test::SimulatedSession session(config);
    test::SimulatedClient& host = test::join_as_host(session);
    test::await_play(session);
    const ladder::Attempt attempt(challenge_called("one"));
    test::MatchWindow window(session, host, &attempt);
    ScreenDriver& driver = window.driver;
    CHECK(driver.shows("Lives"));
    driver.tap(Key::Escape);
    for (const char* name : {"Role", "Spectate", "End match"}) {
        CHECK(driver.control(name) == nullptr);
    }
    driver.click("Start again");
    CHECK(driver.yielded<PlayChallenge>()->key == "one");
}
