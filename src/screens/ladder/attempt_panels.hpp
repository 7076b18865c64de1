// What a challenge adds to the match screen.
#pragma once

#include "mazewars/hud/hud_frame.hpp"
#include "mazewars/ladder/attempt.hpp"
#include "mazewars/screens/intent.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::screens {

/// 0 for the tutorial, which has none.
[[nodiscard]] float goal_panel_height(const ladder::Attempt& attempt);

/// The goal, the lives and the medals' progress.
void draw_goal_panel(ui::DrawList& list, const ladder::Attempt& attempt,
                     const hud::HudPalette& palette, ui::Vec bottom_left);
/// The same in one line, for a view from above, in whose corners a panel would hide a base.
void draw_goal_strip(ui::DrawList& list, const ladder::Attempt& attempt,
                     const hud::HudPalette& palette, ui::Vec top_left);

/// In place of the match's own menu, whose roles and teams would change the challenge. True for
/// Resume.
[[nodiscard]] bool declare_attempt_menu(ui::Form& form, ui::Rect room,
                                        const ladder::Attempt& attempt, Intents& intents);

} // namespace mazewars::screens
