#include "mazewars/screens/confirmation.hpp"

#include "mazewars/ui/widgets.hpp"
#include "screens/room_controls.hpp"

namespace mazewars::screens {

void Confirmation::ask_to_leave(const protocol::Room& room, const protocol::Member& me,
                                Intents& intents) {
    if (me.host && people_in(room) > 1) {
        ask({"Close the game?", "You are the host: leaving ends it for everyone.", "Close the game",
             Leave{}, "Stay"});
    } else {
        intents.emplace_back(Leave{});
    }
}

bool Confirmation::update(ui::Form& form, Intents& intents) {
    if (!question_) {
        return false;
    }
    auto& [title, message, yes, intent, no] = *question_;
    const std::optional<int> answer = ui::ask(form, title, message, {yes, no});
    if (answer == 0) {
        intents.push_back(std::move(intent));
    }
    if (answer) {
        question_.reset();
    }
    return answer == 0;
}

} // namespace mazewars::screens
