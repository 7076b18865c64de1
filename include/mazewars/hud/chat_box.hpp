// Chat, as the lobby and a match both show it.
#pragma once

#include "mazewars/protocol/messages.hpp"
#include "mazewars/protocol/words.hpp"
#include "mazewars/ui/text_field.hpp"

#include <deque>
#include <optional>

namespace mazewars::hud {

/// The room that it takes when wrapped to `width`.
[[nodiscard]] ui::Vec chat_line_size(const ui::Fonts& fonts, const protocol::ChatLine& line,
                                     float width);
/// Wrapped to the width of `rect`, from its top.
void draw_chat_line(ui::DrawList& list, ui::Rect rect, const protocol::ChatLine& line,
                    std::uint8_t opacity = 255);

/// The lobby and the match share one, so that a half-typed line outlasts either.
class ChatBox {
public:
    /// The text field's, for `Form::focus`.
    static constexpr std::string_view label = "Chat";

    /// All that was said, scrolled to the newest line.
    void log(ui::Form& form, ui::Rect rect, const std::deque<protocol::ChatLine>& chat);

    /// Gives the line, which may be empty, when Enter is pressed.
    std::optional<protocol::Say> field(ui::Form& form, ui::Rect rect);
    void clear() { typed_.set({}); }

    [[nodiscard]] bool team_only() const { return team_only_; }
    void address(bool team_only) { team_only_ = team_only; }

private:
    ui::TextField typed_{{}, protocol::max_chat_bytes};
    bool team_only_ = false;
    /// The heights of these lines at this width, since wrapping them all takes a while.
    std::deque<protocol::ChatLine> measured_;
    ui::Vec measured_at_;
    std::vector<float> heights_;
};

} // namespace mazewars::hud
