// From what a client knows to what it plays.
#pragma once

#include "mazewars/audio/cue.hpp"
#include "mazewars/rules/scoring.hpp"
#include "mazewars/rules/view.hpp"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace mazewars::audio {

struct Listener {
    Point position;
    Angle heading;
    /// The player, or the one whom a spectator follows. Empty from above, where all is heard alike.
    std::optional<PlayerId> id;
};

/// What is on the screen in one frame.
struct Moment {
    const Maze& maze;
    /// The others as they are drawn. `self->body` is the predicted one, so that the listener's own
    /// shots, steps and abilities sound at once. The listener's shots may be in `shots` or not.
    const View& view;
    Listener listener;
    /// Those that became known since the last frame.
    std::span<const Hit> hits;
};

/// `sound` as it reaches the listener from `source`: quieter with distance, duller behind walls.
[[nodiscard]] Cue placed(Sound sound, Point source, const Listener& listener, const Maze& maze);

/// Turns the changes from frame to frame into cues: the countdown, shots, hits, footsteps and
/// abilities. Victory, defeat and chat are for the screen to cue. A disguised Cube makes no sound.
class Ear {
public:
    /// Call once a frame. The first frame is silent, as is one after a jump in time (a seek).
    [[nodiscard]] std::vector<Cue> hear(const Moment& moment);

private:
    /// How far each player has walked since a footstep, in cells.
    using Strides = std::array<Fixed, max_members>;

    std::optional<View> before_;
    Strides strides_{};
    Fixed own_stride_;
    /// When the next unseen footstep may sound.
    Tick next_footstep_{};
};

} // namespace mazewars::audio
