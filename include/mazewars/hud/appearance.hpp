// How roles and members are shown, in menus and matches alike.
#pragma once

#include "mazewars/profile/settings.hpp"
#include "mazewars/protocol/room.hpp"
#include "mazewars/render/scene.hpp"
#include "mazewars/ui/icons.hpp"

namespace mazewars::hud {

/// All that screens say and show of a role, but for its meter in `hud/gauges.cpp`.
struct RoleCard {
    ui::Icon icon;
    render::AvatarShape shape;
    /// Its mark on maps and in tables is a disc; otherwise a square.
    bool round;
    /// For one who is choosing.
    std::string_view summary;
    /// In a first match: what the ability's key does, a line more, and where that is noted.
    std::string_view ability;
    std::string_view advice;
    bool profile::HintsSeen::* seen;
};

[[nodiscard]] const RoleCard& card_of(Role role);

/// Also for someone who has left.
[[nodiscard]] Badge badge_of(PlayerId id, const protocol::Room& room);

/// The team's colour, or else the player's own.
[[nodiscard]] Colour member_colour(Hue own, Team team);
[[nodiscard]] Colour member_colour(PlayerId id, Team team, const protocol::Room& room);

} // namespace mazewars::hud
