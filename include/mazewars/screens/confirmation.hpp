#pragma once

#include "mazewars/screens/intent.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::screens {

/// Holds back an intent that cannot be undone, until the player has agreed to it in a dialog.
class Confirmation {
public:
    struct Question {
        std::string title;
        std::string message;
        /// The button that yields the intent.
        std::string yes;
        Intent intent;
        std::string no = "Cancel";
    };

    void ask(Question question) { question_ = std::move(question); }
    /// Yields `Leave` at once, unless that would end the game for others.
    void ask_to_leave(const protocol::Room& room, const protocol::Member& me, Intents& intents);

    /// Call it last, at every update. True if it has just yielded the intent.
    bool update(ui::Form& form, Intents& intents);

private:
    std::optional<Question> question_;
};

} // namespace mazewars::screens
