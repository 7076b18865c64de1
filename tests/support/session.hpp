// Helpers that set up a harness::SimulatedSession.
#pragma once

#include "mazewars/base/log.hpp"
#include "mazewars/harness/simulated_session.hpp"
#include "mazewars/sim/world.hpp"
#include "support/catch.hpp"
#include "support/sketch.hpp"

#include <algorithm>

namespace mazewars::test {

using harness::SimulatedClient;
using harness::SimulatedSession;

inline const Bytes host_token{1, 2, 3, 4, 5, 6, 7, 8};

/// A server for a host, on the given maze.
inline server::Config hosted(Maze maze = room(12, 12)) {
    log::set_level(log::Severity::Off);
    return {.levels = {{.maze = std::move(maze), .name = "Test"}}, .host_token = host_token};
}

/// A server with no host, on generated mazes.
inline server::Config dedicated() {
    log::set_level(log::Severity::Off);
    return {};
}

/// Runs until the client has joined or has been refused.
inline SimulatedClient& settled(SimulatedSession& session, SimulatedClient& peer) {
    REQUIRE(session.run_until([&] { return peer.client.stage() >= client::Stage::Joined; }));
    return peer;
}

// GCC suspects the result of referring to an argument. It refers to one of the session's clients.
#pragma GCC diagnostic push
#if __GNUC__ >= 13
#pragma GCC diagnostic ignored "-Wdangling-reference"
#endif
inline SimulatedClient& join(SimulatedSession& session, protocol::Hello hello,
                             const std::optional<net::Identity>& identity = {}) {
    SimulatedClient& peer = settled(session, session.add(std::move(hello), identity));
    REQUIRE(peer.client.stage() == client::Stage::Joined);
    return peer;
}
#pragma GCC diagnostic pop

inline SimulatedClient& join_as_host(SimulatedSession& session, Role role = Role::Sphere) {
    return join(session, {.name = "Host", .role = role, .host_token = host_token});
}

/// Runs until everyone who is in sees a match whose countdown is over.
inline void await_play(SimulatedSession& session) {
    REQUIRE(session.run_until([&] {
        return std::ranges::all_of(session.guests, [&](const SimulatedClient& peer) {
            const bool up_to_date =
                peer.client.room().match_number == session.server.room().match_number;
            const client::InterpolatedView* interpolated = peer.client.interpolated();
            return peer.frozen || peer.client.stage() == client::Stage::Ended ||
                   (up_to_date && interpolated != nullptr &&
                    interpolated->now > client::MatchTime{});
        });
    }));
}

inline void start_match(SimulatedSession& session) {
    REQUIRE(session.server.administer(protocol::StartMatch{}).ok());
    session.run_for(50ms);
    await_play(session);
}

} // namespace mazewars::test
