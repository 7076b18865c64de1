#pragma once

#include "mazewars/audio/ear.hpp"
#include "mazewars/client/interpolated_view.hpp"
#include "mazewars/hud/palette.hpp"
#include "mazewars/profile/settings.hpp"
#include "mazewars/ui/keyboard_layout.hpp"

#include <optional>

namespace mazewars::hud {

class ModeHud;

/// The one whose eyes a frame looks through: the player, or whoever a spectator follows.
struct Subject {
    PlayerId id{};
    Team team = Team::None;
    Role role = Role::Sphere;
    BodyForm form = BodyForm::Plain;
    bool in_grace = false;
    glm::vec2 eye{};
    Angle heading;
};

/// All that one frame of a match is drawn from, live or replayed.
struct HudFrame {
    const protocol::Room* room = nullptr;
    const profile::Settings* settings = nullptr;
    const ModeHud* mode = nullptr;
    client::InterpolatedView interpolated;
    protocol::Outcome standings;
    /// Empty in the view from above.
    std::optional<Subject> subject;
    /// Who plays at this screen, in either view and also once they are out. Empty for a spectator.
    std::optional<PlayerId> player;
    /// The part of the maze that the view from above shows, in cells. Empty until it is placed.
    ui::Rect overhead;
    HudPalette palette;
    /// The clock that animations run on. A replay's stops when it is paused.
    Instant now;
    Duration elapsed{};
    /// As in `ui::Input`, so that hints name the keys that the player has in hand.
    bool on_gamepad = false;
    ui::KeyboardLayout layout;

    [[nodiscard]] const Maze& maze() const { return room->level.maze; }
    [[nodiscard]] const profile::Video& video() const { return settings->video; }
    [[nodiscard]] const profile::Bindings& bindings() const { return settings->controls.bindings; }
    /// Null for a spectator.
    [[nodiscard]] const Self* self() const {
        return interpolated.view.self ? &*interpolated.view.self : nullptr;
    }
    [[nodiscard]] std::optional<PlayerId> subject_id() const {
        return subject ? std::optional(subject->id) : std::nullopt;
    }
    /// Null for nobody, and for someone who has left.
    [[nodiscard]] const protocol::Member* member(std::optional<PlayerId> id) const {
        return id ? room->member(*id) : nullptr;
    }
    /// Whom the HUD calls "you": the player, or else whoever a spectator follows. May be null.
    [[nodiscard]] const protocol::Member* viewer() const {
        return member(player ? player : subject_id());
    }
    /// Whose row of a leaderboard is marked.
    [[nodiscard]] std::optional<PlayerId> marked_id() const {
        return subject ? subject_id() : player;
    }
};

/// Empty if the View does not show that player.
[[nodiscard]] std::optional<Subject> subject_in(const client::InterpolatedView& interpolated,
                                                const protocol::Room& room, PlayerId id);

/// Whether the View shows `id` in a role that makes them the subject's team-mate.
[[nodiscard]] bool allied_by_role(const HudFrame& frame, PlayerId id);

/// Whether a hit was taken between two frames. Rising begins a grace too, and is no hit.
[[nodiscard]] inline bool was_hit(const Self& before, const Self& after) {
    return !before.body.down && after.safe_until > before.safe_until;
}

/// The subject, or else whoever looks down from above.
[[nodiscard]] audio::AudioListener listener_in(const HudFrame& frame);

/// The key to show for `action`: the first on the device in hand, else the first of all.
[[nodiscard]] std::string key_text(const HudFrame& frame, profile::Action action);

/// Where the HUD's corners are: the window, but on a very wide one no further out than eyes reach.
[[nodiscard]] inline ui::Rect hud_area(ui::Rect window) {
    return window.centred(window.h * 2.4F, window.h).inset(margin);
}

} // namespace mazewars::hud
