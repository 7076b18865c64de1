#pragma once

#include "mazewars/audio/cue.hpp"
#include "mazewars/protocol/room.hpp"

#include <array>
#include <string>
#include <vector>

namespace mazewars::hud {

/// What is said to a shooter of a hit that was more than a hit.
struct Callout {
    std::string words;
    /// Empty if it is only to be read.
    std::optional<audio::Sound> sound;
};

/// Keeps everyone's streaks and grudges, so that they last through a change of view.
class Callouts {
public:
    static constexpr int least_streak = 3;

    /// For each of the match's events, in order. Gives a Hit's callouts, the rarest first. Only a
    /// player's own shots earn them, but a shell ends a streak too.
    std::vector<Callout> take(const protocol::RoomEvent& event);

private:
    struct Record {
        /// Hits given since one was taken.
        int streak = 0;
        /// Who hit them last, until that is paid back.
        std::optional<PlayerId> grudge;
    };

    std::array<Record, max_members> records_{};
};

} // namespace mazewars::hud
