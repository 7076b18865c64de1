// What the lobby, a match's menu and the results have in common.
#pragma once

#include "mazewars/client/last_match.hpp"
#include "mazewars/screens/intent.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::screens {

/// The members who are not bots.
[[nodiscard]] int people_in(const protocol::Room& room);

/// "Deathmatch: Hit the others. The first to the winning score wins."
[[nodiscard]] std::string rules_in_brief(ModeId mode);

/// "2 of 5 ready", of the guests who play. Empty if there are none.
[[nodiscard]] std::string readiness(const protocol::Room& room);

/// A button for each team, in its colour. Gives the one that was clicked, unless `me` is in it.
[[nodiscard]] std::optional<Team> team_buttons(ui::Form& form, ui::Rect rect, int teams,
                                               const protocol::Member& me);

/// Watch replay and Save replay, side by side, over a bar while the replay is on its way.
void replay_buttons(ui::Form& form, ui::Rect rect, const client::LastMatch& last, Intents& intents);

} // namespace mazewars::screens
