#pragma once

#include "support/session.hpp"

namespace mazewars::test {

/// Ada and Bo face each other down a corridor, a second into a match.
struct Duel {
    explicit Duel(const net::LinkConditions& conditions, const MatchRules& rules = {})
        : session(corridor(rules), conditions), ada(join(session, {.name = "Ada"})),
          bo(join(session, {.name = "Bo"})) {
        start_match(session);
        session.run_for(1s);
    }

    static server::Config corridor(const MatchRules& rules) {
        server::Config config = hosted(sketch({"##########", "#S......S#", "##########"}));
        config.settings.rules = rules;
        return config;
    }

    /// One tap, too short for any command to see it held.
    static void tap_fire(SimulatedClient& peer, Angle turn = {}) {
        peer.client.steer({.fire = true, .heading = peer.client.heading() + turn});
        peer.client.steer({.heading = peer.client.heading()});
    }

    [[nodiscard]] Tally tally(const SimulatedClient& peer) const {
        return session.server.room().scores.of(peer.client.me()->id);
    }

    SimulatedSession session;
    SimulatedClient& ada;
    SimulatedClient& bo;
};

} // namespace mazewars::test
