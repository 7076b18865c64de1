// What the tests of several modes share.
#pragma once

#include "mazewars/replay/playback.hpp"
#include "support/session.hpp"

namespace mazewars::test {

inline MatchRules rules_of(std::string_view mode, MatchRules rules = {}) {
    rules.mode = mode_named(mode).value();
    return rules;
}

/// Two long corridors, each with a base at its far end and out of sight of the other.
inline Maze horseshoe() {
    return sketch({"####################", //
                   "#B.................#", //
                   "##################.#", //
                   "##################.#", //
                   "##################.#", //
                   "#B.................#", //
                   "####################"});
}

/// From now on the session's replay is added to `recording`. Its settings must ask for one.
inline void record(SimulatedSession& session, Bytes& recording) {
    const auto recorder = std::make_shared<replay::Recorder>(replay::Recorder({}));
    session.on_tick = [recorder, &recording](server::TickOutput& output) {
        if (output.frame) {
            std::ranges::copy(recorder->add(*output.frame), std::back_inserter(recording));
        }
    };
}

} // namespace mazewars::test
