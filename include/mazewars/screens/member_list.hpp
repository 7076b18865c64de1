#pragma once

#include "mazewars/protocol/room.hpp"
#include "mazewars/screens/intent.hpp"
#include "mazewars/ui/form.hpp"

#include <functional>
#include <optional>

namespace mazewars::screens {

/// Whether the player has hidden the chat of the one with that name.
using Ignores = std::function<bool(const std::string&)>;

/// Everyone in the room, for the lobby and a match's menu. Choosing someone opens a dialog of what
/// can be done about them.
class MemberList {
public:
    /// `room` outlives it.
    MemberList(const protocol::Room& room, Ignores ignores)
        : room_(&room), ignores_(std::move(ignores)) {}

    void show(ui::Form& form, ui::Rect rect, const protocol::Member& me);
    /// Call it last in each update. Yields `Ignore` and requests to the server.
    void show_dialog(ui::Form& form, const protocol::Member& me, Intents& intents);

private:
    const protocol::Room* room_;
    Ignores ignores_;
    /// Whom the dialog is about. An id alone might pass to a newcomer while it is open.
    std::optional<protocol::Member> chosen_;
};

} // namespace mazewars::screens
