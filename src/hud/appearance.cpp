#include "mazewars/hud/appearance.hpp"

#include "mazewars/render/palette.hpp"

namespace mazewars::hud {
namespace {

/// In the order of `roles`.
constexpr auto role_cards = std::to_array<RoleCard>({
    {.icon = ui::icons::sphere,
     .shape = render::AvatarShape::Sphere,
     .round = true,
     .summary = "Shrinks to run fast and silent, but cannot fire meanwhile.",
     .ability = "Hold to shrink",
     .advice = "Small, fast and silent, but unable to fire",
     .seen = &profile::HintsSeen::sphere},
    {.icon = ui::icons::cube,
     .shape = render::AvatarShape::Cube,
     .round = false,
     .summary = "Poses as a wall, to ambush with a shot of double speed.",
     .ability = "Turn into a wall",
     .advice = "Keep still, then fire: an ambush flies twice as fast",
     .seen = &profile::HintsSeen::cube},
});
static_assert(role_cards.size() == roles.size());

} // namespace

const RoleCard& card_of(Role role) {
    return role_cards.at(static_cast<std::size_t>(role));
}

Badge badge_of(PlayerId id, const protocol::Room& room) {
    const protocol::Member* member = room.member(id);
    return member != nullptr ? member->badge : badge_by_id(id);
}

Colour member_colour(Hue own, Team team) {
    static_assert(hues.size() == render::player_colours);
    return team == Team::None ? render::player_colour(static_cast<int>(own))
                              : render::team_colour(team);
}

Colour member_colour(PlayerId id, Team team, const protocol::Room& room) {
    return member_colour(badge_of(id, room).colour, team);
}

} // namespace mazewars::hud
