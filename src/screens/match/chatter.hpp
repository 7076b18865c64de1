#pragma once

#include "mazewars/screens/chat_box.hpp"

#include <span>

namespace mazewars::screens::hud {

/// Chat in a match: the newest lines, which fade; and while the player types, all of them.
class Chatter {
public:
    static constexpr std::size_t most_shown = 6;
    static constexpr Duration line_lasts = 9s;

    void hear(std::span<const protocol::News> news, Instant now);
    void forget() { lines_.clear(); }

    void open(bool team_only);
    [[nodiscard]] bool is_open() const { return open_; }

    /// While it is open. Gives what the player has to say, once Enter has closed it.
    [[nodiscard]] std::optional<protocol::Say> type(ui::Form& form, ui::Vec bottom_left,
                                                    const protocol::Room& room, bool has_team);
    /// While it is closed.
    void draw(ui::DrawList& list, ui::Vec bottom_left, Instant now) const;

private:
    struct Line {
        Instant at;
        protocol::ChatLine said;
    };

    std::deque<Line> lines_;
    ChatBox box_;
    bool open_ = false;
    bool just_opened_ = false;
    bool team_only_ = false;
};

} // namespace mazewars::screens::hud
