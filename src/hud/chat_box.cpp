#include "mazewars/hud/chat_box.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/ui/widgets.hpp"

#include <numeric>

namespace mazewars::hud {
namespace {

constexpr ui::Font chat_font{ui::Face::Bold, 16};

std::string speaker_of(const protocol::ChatLine& line) {
    return line.name.empty() ? "" : line.name + (line.team_only ? " (team): " : ": ");
}

} // namespace

ui::Vec chat_line_size(const ui::Fonts& fonts, const protocol::ChatLine& line, float width) {
    const std::string whole = speaker_of(line) + line.text;
    ui::Vec size;
    for (const std::string_view row : ui::wrapped(fonts, whole, chat_font, width)) {
        size = {std::max(size.x, fonts.width(row, chat_font)), size.y + chat_font.line_height()};
    }
    return size;
}

void draw_chat_line(ui::DrawList& list, ui::Rect rect, const protocol::ChatLine& line,
                    std::uint8_t opacity) {
    const std::string speaker = speaker_of(line);
    const std::string whole = speaker + line.text;
    const bool official = line.name == protocol::ChatLine::official;
    const Colour name_colour =
        official ? ui::colours::warning : member_colour(line.colour, line.team);
    const ui::TextStyle name_style{
        .font = chat_font, .colour = name_colour.with_alpha(opacity), .shadow = true};
    ui::TextStyle text_style = name_style;
    text_style.font = speaker.empty() ? chat_font : chat_font.typed();
    text_style.colour = (official          ? name_colour
                         : speaker.empty() ? ui::colours::muted
                                           : ui::colours::text)
                            .with_alpha(opacity);

    float y = rect.y + chat_font.line_height() / 2;
    for (const std::string_view row : ui::wrapped(list.fonts(), whole, chat_font, rect.w)) {
        const auto start = static_cast<std::size_t>(row.data() - whole.data());
        const std::size_t named =
            std::min(row.size(), speaker.size() - std::min(start, speaker.size()));
        const float indent = list.text_at({rect.x, y}, row.substr(0, named), name_style);
        list.text_at({rect.x + indent, y}, row.substr(named), text_style);
        y += chat_font.line_height();
    }
}

void ChatBox::log(ui::Form& form, ui::Rect rect, const std::deque<protocol::ChatLine>& chat) {
    const float width = rect.w - ui::padding;
    if (const ui::Vec at{width, form.list().scale()}; at != measured_at_ || chat != measured_) {
        measured_at_ = at;
        measured_ = chat;
        heights_.clear();
        for (const protocol::ChatLine& line : chat) {
            heights_.push_back(chat_line_size(form.fonts(), line, width).y + 2);
        }
    }
    const auto lines = [&](ui::Rect all) {
        float y = all.y;
        for (std::size_t i = 0; i < chat.size(); y += heights_[i++]) {
            if (y < rect.bottom() && y + heights_[i] > rect.y) {
                draw_chat_line(form.list(), {all.x, y, width, heights_[i]}, chat[i]);
            }
        }
    };
    const float height = std::accumulate(heights_.begin(), heights_.end(), 0.F);
    ui::scroll_area(form, rect, "Chat log", height, lines, ui::Follow::End);
}

std::optional<protocol::Say> ChatBox::field(ui::Form& form, ui::Rect rect) {
    const ui::FieldOptions options{
        .placeholder = team_only_ ? "Say to your team" : "Say to everyone", .captioned = false};
    if (!ui::text_field(form, rect, label, typed_, options).submitted) {
        return std::nullopt;
    }
    protocol::Say say{protocol::clean_line(typed_.text(), protocol::max_chat_bytes), team_only_};
    clear();
    return say;
}

} // namespace mazewars::hud
