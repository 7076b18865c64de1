#include "mazewars/bench/pickup_bench.hpp"
#include "support/catch.hpp"

using namespace mazewars;

TEST_CASE("bots that go for pickups take each kind, use them, and beat bots that do not") {
    const bench::PickupFigures figures = bench::weigh_pickups(9, 1);
    for (const int taken : figures.taken_by_seekers) {
        CHECK(taken > figures.taken_by_others / 2);
    }
    CHECK(figures.shields_broken > 0);
    CHECK(figures.hits_off_walls > 0);
    CHECK(2 * figures.won_by_seekers > figures.matches);
}
