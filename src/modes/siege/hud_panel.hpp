// A commander's factory and army: with buttons in the command view, and in brief in first person.
#pragma once

#include "hud_selection.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::modes::siege {

struct PanelContents {
    const hud::HudFrame& frame;
    const Battlefield& field;
    const Holdings& own;
    const Selection& selection;
    /// The order that waits for a click to say where.
    std::optional<profile::Action> armed;
};

struct PanelClick {
    /// A button does what its key does.
    std::optional<profile::Action> action;
    std::optional<EntityId> tank;
};

inline constexpr ui::Icon tank_icon{
    "M2 14 21 14 19 19 4 19 Z M6 14 7 8.5 13 8.5 15 14 M14 10.5 23 9.5"};
inline constexpr float command_panel_height = 268;

[[nodiscard]] PanelClick declare_command_panel(ui::Form& form, ui::Rect rect,
                                               const PanelContents& contents);

/// In the top of `column`. Gives its height.
float draw_army_status(ui::DrawList& list, ui::Rect column, const PanelContents& contents);

} // namespace mazewars::modes::siege
