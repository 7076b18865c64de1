#pragma once

#include "mazewars/protocol/room.hpp"
#include "mazewars/screens/intent.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::screens {

/// Yields `Leave`: at once, or for a host with guests once they have confirmed it. Call it last, at
/// every update until it gives true, which means that the matter is settled either way.
[[nodiscard]] bool ask_to_leave(ui::Form& form, const protocol::Room& room, PlayerId me,
                                Intents& intents);

} // namespace mazewars::screens
