#pragma once

#include "mazewars/profile/settings.hpp"
#include "mazewars/screens/member_list.hpp"

namespace mazewars::screens {

/// The menu over a match, which goes on behind it.
class MatchMenu {
public:
    /// `room` and `settings` outlive it.
    MatchMenu(const protocol::Room& room, Ignores ignores, const profile::Settings& settings)
        : room_(&room), settings_(&settings), members_(room, std::move(ignores)) {}

    void open();
    void close() { open_ = false; }
    [[nodiscard]] bool is_open() const { return open_; }

    /// At every update while it is open.
    void respond(ui::Form& form, const protocol::Member& me, Intents& intents);

private:
    /// What is asked about first, because it cannot be undone.
    enum class Question : std::uint8_t { None, EndMatch, Leave };

    void declare_choices(ui::Form& form, ui::Rect room, const protocol::Member& me,
                         Intents& intents);

    const protocol::Room* room_;
    const profile::Settings* settings_;
    MemberList members_;
    bool open_ = false;
    bool just_opened_ = false;
    Question question_ = Question::None;
};

} // namespace mazewars::screens
