#pragma once

#include "mazewars/ladder/attempt.hpp"
#include "mazewars/profile/settings.hpp"
#include "mazewars/screens/ban_list.hpp"
#include "mazewars/screens/confirmation.hpp"
#include "mazewars/screens/member_list.hpp"

#include <span>

namespace mazewars::screens {

/// The menu over a match.
class MatchMenu {
public:
    /// `room` and `settings` outlive it, as does any `attempt`.
    MatchMenu(const protocol::Room& room, Ignores ignores, ListBans list_bans,
              const profile::Settings& settings, const ladder::Attempt* attempt)
        : room_(&room), settings_(&settings), attempt_(attempt), members_(room, std::move(ignores)),
          bans_(std::move(list_bans)) {}

    void open();
    void close() { open_ = false; }
    [[nodiscard]] bool is_open() const { return open_; }

    /// Follows a switch that was asked for here. The menu closes once it is made, and shows the
    /// reason if it is refused.
    void hear(std::span<const protocol::RoomEvent> events, const protocol::Member& me);

    /// At every update while it is open.
    void respond(ui::Form& form, const protocol::Member& me, bool paused, Intents& intents);

private:
    void declare_choices(ui::Form& form, ui::Rect room, const protocol::Member& me,
                         Intents& intents);
    void declare_admin_row(ui::Form& form, ui::Rect rect, bool paused, Intents& intents);
    void declare_watching(ui::Form& form, ui::Rect rect, const protocol::Member& me,
                          Intents& intents);
    void await_switch(const protocol::Member& me);

    const protocol::Room* room_;
    const profile::Settings* settings_;
    const ladder::Attempt* attempt_;
    MemberList members_;
    BanList bans_;
    bool open_ = false;
    bool just_opened_ = false;
    Confirmation confirmation_;
    /// Apart from the other, since agreeing to it asks for a switch.
    Confirmation to_watch_;
    /// The player as they were, while a switch awaits its answer.
    std::optional<protocol::Member> before_switch_;
    std::string refusal_;
};

} // namespace mazewars::screens
