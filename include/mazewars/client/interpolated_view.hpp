// A match as one frame shows it: between ticks, in floating point.
#pragma once

#include "mazewars/rules/mode_spec.hpp"
#include "mazewars/rules/view.hpp"

#include <glm/vec2.hpp>

#include <optional>
#include <vector>

namespace mazewars::client {

/// A moment on a match's clock, as finely as frames need.
using MatchTime = std::chrono::duration<double>;

[[nodiscard]] inline glm::vec2 to_vec(Point point) {
    return {point.x.to_float(), point.y.to_float()};
}

[[nodiscard]] inline Point to_point(glm::vec2 position) {
    return {{static_cast<std::int32_t>(position.x * Fixed::one)},
            {static_cast<std::int32_t>(position.y * Fixed::one)}};
}

/// Null if the View has no such avatar.
[[nodiscard]] const Avatar* find_avatar(const View& view, PlayerId id);

[[nodiscard]] bool has_false_wall(const View& view, Cell cell);

/// Where the player looks from.
struct Eye {
    /// Predicted, peek included, with corrections faded in.
    glm::vec2 position{};
    Angle heading;
    /// How far into a peek, from -1 (left) to 1.
    float lean = 0;
};

struct Tracer {
    PlayerId owner{};
    Subtick fired_at{};
    glm::vec2 position{};
    Angle heading;
    bool ambush = false;
    /// In cells.
    float flown = 0;
    /// As in `Shot`.
    bool shell = false;
    /// It will bounce, or has.
    bool bouncing = false;
};

/// Where a shot ended, for `lasts`.
struct Impact {
    static constexpr MatchTime lasts{0.6};

    PlayerId owner{};
    Subtick fired_at{};
    glm::vec2 position{};
    MatchTime age{};
    /// Whom it touched on this screen, if that is known. Only a Hit says that it counted.
    std::optional<PlayerId> victim;
    /// False if it ended on a player, an entity or a false wall, or burst.
    bool on_wall = true;
    /// As in `Shot`.
    bool shell = false;
    /// The entity at which it ended on this screen.
    std::optional<EntityId> struck;
};

struct InterpolatedView {
    /// The moment at which the others are shown. Negative in the countdown.
    MatchTime now{};
    /// Avatars are interpolated to `now`, `self->body` is the predicted one, and `shots` has every
    /// shot that has been drawn lately, the player's own included.
    View view;
    /// Empty for a spectator, and for a player who is out, whose `view` has no `self` either.
    std::optional<Eye> eye;
    std::vector<Tracer> tracers;
    std::vector<Impact> impacts;
};

/// What a spectator sees at `now`, which lies between two Views of everyone. It depends on nothing
/// else, so a replay can seek. Impacts last only while the Views still hold their shots.
[[nodiscard]] InterpolatedView interpolate(const View& earlier, const View& later, MatchTime now,
                                           const Maze& maze, ModeId mode = {});

} // namespace mazewars::client
