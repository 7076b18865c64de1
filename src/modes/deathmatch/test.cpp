#include "support/catch.hpp"
#include "support/sketch.hpp"
#include "support/stage.hpp"

namespace mazewars::modes::deathmatch {
namespace {

using test::ann;
using test::bob;
using test::cat;

/// Ann and Bob face each other, and Cat stands aside.
struct Duel : test::Stage {
    explicit Duel(const MatchRules& rules) : Stage(test::room(30, 12), rules) {
        place(ann, centre_of({2, 2}), 0);
        place(bob, centre_of({6, 2}), 180);
        place(cat, centre_of({2, 8}));
        run(Tick(1));
    }
};

TEST_CASE("a hit gives the shooter 10 and costs the victim 5, and the first to the score wins") {
    const int win = GENERATE(10, 11);
    Duel duel({.options = {{"win_score", win}}});
    duel.fire({ann});
    duel.run(1s);
    CHECK(duel.score(ann) == 10);
    CHECK(duel.score(bob) == -5);
    CHECK((duel.simulation.ended_by() == EndedBy::Goal) == (win == 10));
    CHECK(duel.simulation.winners() == Winners{solo_side(ann)});
}

TEST_CASE("a deathmatch in which nobody scores is a draw, even for one who is alone") {
    Duel duel({.time_limit = 2s});
    duel.run(2s);
    CHECK(duel.simulation.ended_by() == EndedBy::Time);
    CHECK(duel.simulation.winners().empty());
    duel.simulation.remove_player(bob);
    duel.simulation.remove_player(cat);
    CHECK(duel.simulation.winners().empty());
}

TEST_CASE("two who are level in score, in times hit and in when they got there draw") {
    Duel duel({});
    duel.fire({ann, bob});
    duel.run(1s);
    REQUIRE((duel.score(ann) == 5 && duel.score(bob) == 5));
    CHECK(duel.simulation.winners().empty());
}

TEST_CASE("deathmatch takes no orders, and says so") {
    Duel duel({});
    CHECK_THAT(duel.simulation.give_order(ann, {}).error().message, mentions("no orders"));
}

} // namespace
} // namespace mazewars::modes::deathmatch
