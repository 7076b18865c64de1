// Chat in a match.
#pragma once

#include "mazewars/hud/chat_box.hpp"

#include <deque>
#include <span>

namespace mazewars::hud {

/// The newest lines, which fade.
class ChatFeed {
public:
    static constexpr std::size_t most_shown = 6;
    static constexpr Duration line_lasts = 9s;

    void hear(std::span<const protocol::RoomEvent> events, Instant now);
    void forget() { lines_.clear(); }
    void draw(ui::DrawList& list, ui::Vec bottom_left, Instant now) const;

private:
    struct Line {
        Instant at;
        protocol::ChatLine said;
    };

    std::deque<Line> lines_;
};

/// Where the player types, under all that was said.
class ChatPrompt {
public:
    /// `box` outlives it.
    explicit ChatPrompt(ChatBox& box) : box_(&box) {}

    void open(bool team_only);
    [[nodiscard]] bool is_open() const { return open_; }
    /// While it is open. Gives what the player has to say, once Enter has closed it.
    [[nodiscard]] std::optional<protocol::Say> type(ui::Form& form, ui::Vec bottom_left,
                                                    const protocol::Room& room, bool has_team);

private:
    ChatBox* box_;
    bool open_ = false;
    bool just_opened_ = false;
};

} // namespace mazewars::hud
