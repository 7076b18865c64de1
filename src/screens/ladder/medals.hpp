// Medals and figures, as the ladder's screens show them.
#pragma once

#include "mazewars/hud/phrases.hpp"
#include "mazewars/ladder/attempt.hpp"
#include "mazewars/ui/draw_list.hpp"

namespace mazewars::screens {

[[nodiscard]] Colour colour_of(ladder::Medal medal);

/// A medal has one, two or three stars, so that it is not told by colour alone. None is a ring.
void draw_medal(ui::DrawList& list, ui::Vec centre, float radius, ladder::Medal medal,
                float opacity = 1);
/// The same for what was earned in `challenge`, which in the tutorial is a tick.
void draw_reward(ui::DrawList& list, ui::Vec centre, float radius,
                 const ladder::Challenge& challenge, ladder::Medal medal);

/// "Times hit", for "times_hit".
[[nodiscard]] std::string figure_label(std::string_view figure);
/// "12", or of seconds "1:05".
[[nodiscard]] std::string figure_text(std::string_view figure, std::int64_t value);

/// "Win the match  ·  3 lives".
[[nodiscard]] std::string goal_text(const ladder::Challenge& challenge);

/// "Time for each medal, at most".
[[nodiscard]] std::string marks_heading(const ladder::Grading& grading);

/// The three medals side by side with what each takes. Those above `lit` are dim.
void draw_marks(ui::DrawList& list, ui::Rect row, const ladder::Grading& grading, ladder::Medal lit,
                Colour ink = ui::colours::text);

/// `attempt` has an ending.
[[nodiscard]] hud::Verdict verdict_of(const ladder::Attempt& attempt);

} // namespace mazewars::screens
