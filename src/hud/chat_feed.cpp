#include "mazewars/hud/chat_feed.hpp"

#include "mazewars/hud/gauges.hpp"

#include <utility>

namespace mazewars::hud {
namespace {

/// As wide as it can be and stay clear of the ability meter.
float chat_width(ui::Rect window, float left) {
    return std::min(440.F, window.centre().x - ability_size.x / 2 - ui::gap - left);
}

} // namespace

void ChatFeed::hear(std::span<const protocol::RoomEvent> events, Instant now) {
    for (const protocol::RoomEvent& item : events) {
        if (const auto* line = std::get_if<protocol::ChatLine>(&item)) {
            lines_.push_back({now, *line});
        }
    }
    while (!lines_.empty() && (lines_.size() > most_shown || now - lines_[0].at > line_lasts)) {
        lines_.pop_front();
    }
}

void ChatPrompt::open(bool team_only) {
    open_ = true;
    just_opened_ = true;
    box_->address(team_only);
}

std::optional<protocol::Say> ChatPrompt::type(ui::Form& form, ui::Vec bottom_left,
                                              const protocol::Room& room, bool has_team) {
    constexpr float most_log_height = 190;
    const float width = chat_width(form.window(), bottom_left.x);
    float log_height = 0;
    for (auto line = room.chat.rbegin(); line != room.chat.rend() && log_height < most_log_height;
         ++line) {
        log_height += chat_line_size(form.fonts(), *line, width - 2 * ui::padding).y + 2;
    }
    const float height = 68 + (log_height > 0 ? std::min(log_height, most_log_height) + 7 : 0);
    const ui::Rect plate{bottom_left.x, bottom_left.y - height, width, height};
    draw_plate(form.list(), plate, {.plate = ui::colours::panel});
    ui::Rect inside = plate.inset(8);
    const bool team_only = has_team && box_->team_only() != form.input().pressed(ui::Key::Tab);
    box_->address(team_only);
    const char* audience =
        team_only ? "To your team. Tab: to everyone" : "To everyone. Tab: to your team";
    form.list().text(inside.cut_bottom(16, 4), has_team ? audience : "Enter sends, Esc closes",
                     {{ui::Face::Bold, 13}, team_only ? ui::colours::accent : ui::colours::muted});

    if (form.in_front()) {
        form.focus(ChatBox::label);
    }
    std::optional<protocol::Say> say =
        box_->field(form, inside.cut_bottom(ui::control_height - 4, 6));
    box_->log(form, inside, room.chat);
    // The Enter that opened it is not also the one that sends.
    if (std::exchange(just_opened_, false) || !(say || form.back())) {
        return std::nullopt;
    }
    open_ = false;
    box_->clear();
    form.clear_focus();
    return say && !say->text.empty() ? say : std::nullopt;
}

void ChatFeed::draw(ui::DrawList& list, ui::Vec bottom_left, Instant now) const {
    constexpr float pad = 8;
    const float width = chat_width(list.window(), bottom_left.x) - 2 * pad;
    float bottom = bottom_left.y;
    for (auto line = lines_.rbegin(); line != lines_.rend(); ++line) {
        const ui::Vec size = chat_line_size(list.fonts(), line->said, width);
        const ui::Rect plate{bottom_left.x, bottom - size.y - 4, size.x + 2 * pad, size.y + 4};
        if (plate.y < list.window().centre().y && line != lines_.rbegin()) {
            break;
        }
        const float opacity = presence(now - line->at, line_lasts);
        list.fill(plate, faded(ui::colours::night, 0.85F * opacity), ui::corner_radius);
        draw_chat_line(list, {plate.x + pad, plate.y + 2, width, size.y}, line->said,
                       faded({}, opacity).a);
        bottom = plate.y - 2;
    }
}

} // namespace mazewars::hud
