#include "support/session.hpp"

using namespace mazewars;
using namespace mazewars::test;

namespace {

void ask_pause(SimulatedSession& session, SimulatedClient& peer, bool paused) {
    peer.client.request(protocol::SetPaused{paused});
    REQUIRE(session.run_until([&] { return peer.client.paused() == paused; }));
}

} // namespace

TEST_CASE("a pause stops the match in every mode, outlasts a time-out, and is not recorded") {
    server::Config config = hosted(room(24, 24));
    config.settings = {.bots = 3, .record = true};
    config.settings.rules.mode = static_cast<ModeId>(GENERATE(range(0, int{mode_names.size()})));
    SimulatedSession session(config);
    std::vector<Tick> recorded;
    session.on_tick = [&](server::TickOutput& output) {
        if (output.frame) {
            recorded.push_back(output.frame->view.now);
        }
    };
    SimulatedClient& host = join_as_host(session);
    start_match(session);
    ask_pause(session, host, true);
    const Tick stopped_at = session.server.world()->now;
    session.run_for(100ms);
    const client::MatchTime shown = host.client.interpolated()->now;
    session.run_for(3 * net::idle_timeout);
    REQUIRE(host.client.stage() == client::Stage::Joined);
    CHECK(session.server.world()->now == stopped_at);
    CHECK(host.client.interpolated()->now == shown);

    ask_pause(session, host, false);
    session.run_for(1s);
    CHECK(recorded.back() >= stopped_at + 1s);
    CHECK(std::ranges::adjacent_find(recorded, [](Tick a, Tick b) { return b != a + Tick(1); }) ==
          recorded.end());
}

TEST_CASE("nothing jumps or is corrected when a player who was walking resumes") {
    SimulatedSession session(hosted(room(40, 40)), {.delay = GENERATE(0ms, 50ms)});
    SimulatedClient& host = join_as_host(session);
    start_match(session);
    session.run_for(2s);
    client::InterpolatedView last = *host.client.interpolated();
    client::MatchTime longest_step{};
    float longest_stride = 0;
    session.on_frame = [&](SimulatedClient& peer) {
        const client::InterpolatedView& view = *peer.client.interpolated();
        longest_step = std::max(longest_step, std::chrono::abs(view.now - last.now));
        const glm::vec2 stride = view.eye->position - last.eye->position;
        longest_stride = std::max(longest_stride, std::hypot(stride.x, stride.y));
        last = view;
    };
    host.client.steer({.forward = Command::full, .heading = host.client.heading()});
    for (const Duration length : {Duration(70ms), Duration(1s), Duration(20s)}) {
        session.run_for(500ms);
        ask_pause(session, host, true);
        session.run_for(length);
        ask_pause(session, host, false);
    }
    session.run_for(500ms);
    CHECK(host.client.health().corrections == 0);
    // A frame is 16.7 ms, in which a player walks 0.05 cells.
    CHECK(longest_step < 19ms);
    CHECK(longest_stride == Approx(0.05).margin(0.006));
}

TEST_CASE("whoever joins ends a pause, and nobody can pause in company") {
    server::Config config = hosted();
    config.settings.allow_spectators = true;
    SimulatedSession session(config);
    SimulatedClient& host = join_as_host(session);
    start_match(session);
    ask_pause(session, host, true);
    const SimulatedClient& ada = join(session, {.name = "Ada", .spectate = GENERATE(false, true)});
    host.client.request(protocol::SetPaused{true});
    const Tick joined_at = session.server.world()->now;
    session.run_for(1s);
    CHECK(session.server.world()->now == joined_at + 1s);
    CHECK_FALSE((host.client.paused() || ada.client.paused()));
}

TEST_CASE("a paused match can be ended, and the next one runs") {
    SimulatedSession session(hosted());
    SimulatedClient& host = join_as_host(session);
    start_match(session);
    ask_pause(session, host, true);
    host.client.administer(protocol::EndMatch{});
    REQUIRE(session.run_until([&] { return host.client.room().outcome.has_value(); }));
    start_match(session);
    CHECK_FALSE(host.client.paused());
}
