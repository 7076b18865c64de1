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

struct AudioListener {
    Point position;
    Angle heading;
    /// The player, or the one whom a spectator follows. With neither this nor a `span`, the whole
    /// maze is heard alike.
    std::optional<PlayerId> id;
    /// Above zero, the listener looks down on `position`, and sees this many cells to each side.
    float span = 0;
};

/// What is on the screen in one frame.
struct Moment {
    const Maze& maze;
    /// As it is drawn: with the predicted body and the listener's own shots, which so sound at
    /// once.
    const View& view;
    AudioListener listener;
    /// Those that became known since the last frame.
    std::span<const Hit> hits;
};

/// `sound` as it reaches the listener from `source`: quieter with distance, duller behind walls.
/// From above, what is on the screen is heard from its side of it, and the rest fades away.
[[nodiscard]] Cue placed(Sound sound, Point source, const AudioListener& listener,
                         const Maze& maze);

/// Turns the changes from frame to frame into cues: the countdown, shots, hits, footsteps and
/// abilities. Victory, defeat and chat are for the screen to cue, and shells for the mode. A
/// disguised Cube makes no sound.
class Ear {
public:
    /// The loudest are kept.
    static constexpr std::size_t max_cues_per_frame = 12;

    /// Call once a frame. A frame after a jump in time, such as a seek, is silent.
    [[nodiscard]] std::vector<Cue> hear(const Moment& moment);

private:
    /// A shot may be learned of twice, by its blip and by sight, and must sound once.
    struct Gunshot {
        Tick at{};
        Cell cell;
        bool seen = false;
    };

    void hear_gunfire(const Moment& moment, std::vector<Cue>& cues);
    void hear_players(const Moment& moment, std::vector<Cue>& cues);
    [[nodiscard]] bool is_news(Gunshot gunshot);

    std::optional<View> before_;
    std::vector<Gunshot> unmatched_;
    /// How far each player has walked since a footstep.
    std::array<Fixed, max_members> strides_{};
    Fixed own_stride_;
};

} // namespace mazewars::audio
