// The rows of Join Game's lists.
#pragma once

#include "mazewars/protocol/status.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::screens {

inline constexpr float server_row_height = 52;

struct ServerRow {
    /// Tells it apart from the list's other rows.
    std::string key;
    std::string title;
    std::string detail;
    /// How the game is doing, if that is known; else `note` says why not.
    const protocol::Summary* game = nullptr;
    std::string_view note;
    std::optional<Duration> ping;
    bool compatible = true;
};

/// True when it is clicked. `panel` tells apart the rows of a server that is in two lists.
[[nodiscard]] bool server_row(ui::Form& form, ui::Rect rect, std::string_view panel,
                              const ServerRow& server);

void explain_empty_list(ui::DrawList& list, ui::Rect room, std::string_view why);

} // namespace mazewars::screens
