// What the results and the lobby share between one match and the next.
#pragma once

#include "mazewars/client/last_match.hpp"
#include "mazewars/screens/intent.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::screens {

/// "2 of 5 ready", of the guests who play. Empty if there are none.
[[nodiscard]] std::string readiness(const protocol::Room& room);

/// Watch replay and Save replay, side by side, over a bar while the replay is on its way.
void replay_buttons(ui::Form& form, ui::Rect rect, const client::LastMatch& last, Intents& intents);

} // namespace mazewars::screens
