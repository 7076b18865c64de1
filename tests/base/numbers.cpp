#include "mazewars/base/angle.hpp"
#include "mazewars/base/random.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

using namespace mazewars;

TEST_CASE("a product rounds toward zero, so that no direction is faster than its opposite") {
    const Fixed tiny{3};
    CHECK((tiny * 0.5_fx).raw == 1);
    CHECK((-tiny * 0.5_fx).raw == -1);
    CHECK(1.5_fx * 2.5_fx == 3.75_fx);
    CHECK(3_fx / 0.5_fx == 6_fx);
}

TEST_CASE("the floor of a negative number is the whole below it") {
    CHECK((-0.25_fx).floor() == -1);
    CHECK((0.99_fx).floor() == 0);
}

TEST_CASE("lengths are exact across the largest maze") {
    CHECK(length({3_fx, 4_fx}) == 5_fx);
    CHECK(length({384_fx, -512_fx}) == 640_fx);
    CHECK(within({}, {384_fx, 512_fx}, 640_fx));
    CHECK_FALSE(within({}, {384_fx, 512_fx}, 640_fx - Fixed{1}));
}

TEST_CASE("the integer sine and cosine are within three units of the true ones at every angle") {
    double worst = 0;
    for (int units = 0; units < Angle::turn; ++units) {
        const Point unit = direction(Angle::units(units));
        const double radians = units * 2 * std::numbers::pi / Angle::turn;
        worst = std::max({worst, std::abs(unit.x.raw - std::cos(radians) * Fixed::one),
                          std::abs(unit.y.raw - std::sin(radians) * Fixed::one)});
    }
    CHECK(worst < 3);
    CHECK(direction(Angle::degrees(90)) == Point{0_fx, 1_fx});
    CHECK(direction(Angle::degrees(180)) == Point{-1_fx, 0_fx});
    CHECK(Angle::degrees(360 * 100'000 + 90) == Angle::degrees(90));
}

TEST_CASE("a bearing undoes a direction") {
    int worst = 0;
    for (int units = 0; units < Angle::turn; units += 7) {
        const Angle angle = Angle::units(units);
        worst = std::max(worst, std::abs(turn_between(angle, bearing(direction(angle) * 100))));
    }
    CHECK(worst <= 2);
    CHECK(bearing({}) == Angle{});
}

TEST_CASE("a turn goes the shorter way round") {
    CHECK(turn_between(Angle::units(-10), Angle::units(10)) == 20);
    CHECK(turn_between(Angle::units(10), Angle::units(-10)) == -20);
}

TEST_CASE("a seed gives SplitMix64's published numbers") {
    Random random(1234567);
    CHECK(random.next() == 6457827717110365317ULL);
    CHECK(random.next() == 3203168211198807973ULL);
}

TEST_CASE("a range gives both of its ends and nothing else") {
    Random random(1);
    std::set<int> seen;
    for (int draw = 0; draw < 200; ++draw) {
        seen.insert(random.between(-2, 2));
    }
    CHECK(seen == std::set{-2, -1, 0, 1, 2});
}

TEST_CASE("a shuffle changes the order and keeps the items") {
    std::vector<int> ordered(20);
    std::iota(ordered.begin(), ordered.end(), 0);
    std::vector<int> shuffled = ordered;
    Random(1).shuffle(shuffled);
    CHECK(shuffled != ordered);
    CHECK(std::ranges::is_permutation(shuffled, ordered));
}
