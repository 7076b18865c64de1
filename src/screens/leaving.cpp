#include "screens/leaving.hpp"

#include "mazewars/ui/widgets.hpp"

#include <algorithm>

namespace mazewars::screens {

bool ask_to_leave(ui::Form& form, const protocol::Room& room, PlayerId me, Intents& intents) {
    const protocol::Member* member = room.member(me);
    const auto other_person = [me](const protocol::Member& one) {
        return !one.bot && one.id != me;
    };
    const bool ends_game =
        member != nullptr && member->host && std::ranges::any_of(room.members, other_person);
    const std::optional<int> answer =
        ends_game
            ? ui::ask(form, "Close the game?", "You are the host: leaving ends it for everyone.",
                      {"Close the game", "Stay"})
            : 0;
    if (answer == 0) {
        intents.emplace_back(Leave{});
    }
    return answer.has_value();
}

} // namespace mazewars::screens
