// Bouncing shots on two screens, against the real Server over a slow link.
#include "client/duel.hpp"
#include "mazewars/rules/pickups.hpp"

#include <glm/geometric.hpp>

using namespace mazewars;
using namespace mazewars::test;

namespace {

/// Ada has a Bounce.
struct BankRange : Duel {
    BankRange() : Duel({.delay = 60ms}, {.pickups = true}) {
        auto& world = const_cast<sim::World&>(*session.server.world());
        world.pads = {{cell_at(world.players.at(0).self.body.position), Power::Bounce, {}}};
        session.run_for(1s);
    }

    void fire(int degrees) { tap_fire(ada, Angle::degrees(degrees)); }
};

} // namespace

TEST_CASE_METHOD(BankRange, "a bouncing shot is one unbroken tracer on every screen") {
    const SimulatedClient& watcher = GENERATE(true, false) ? ada : bo;
    const auto& tracers = watcher.client.interpolated()->tracers;
    fire(30);
    REQUIRE(session.run_until([&] { return !tracers.empty(); }));
    std::vector<Angle> headings;
    glm::vec2 last{};
    for (; !tracers.empty(); session.run_for(5ms)) {
        REQUIRE(tracers.size() == 1);
        last = tracers[0].position;
        if (headings.empty() || std::abs(turn_between(headings.back(), tracers[0].heading)) > 100) {
            headings.push_back(tracers[0].heading);
        }
    }
    CHECK(headings.size() == 4);
    // Half a corridor and then three whole ones, at 30 degrees.
    const Point ada_is = session.server.world()->players.at(0).self.body.position;
    CHECK(std::abs(last.x - ada_is.x.to_float()) == Approx(5.8).margin(0.5));
    session.run_for(300ms);
    CHECK(tracers.empty());
}

TEST_CASE_METHOD(BankRange, "a bank shot that hits on the shooter's screen counts") {
    fire(8);
    REQUIRE(session.run_until([&] {
        return std::ranges::any_of(ada.client.interpolated()->impacts, [&](const auto& impact) {
            return impact.victim == bo.client.me()->id;
        });
    }));
    session.run_for(500ms);
    CHECK(session.server.room().scores.of(ada.client.me()->id).hits == 1);
    CHECK(bo.client.interpolated()->tracers.empty());
}
