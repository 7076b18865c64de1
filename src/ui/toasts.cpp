#include "mazewars/ui/toasts.hpp"

namespace mazewars::ui {

void Toasts::add(std::string text, Tone tone, Instant now) {
    std::erase_if(toasts_, [&](const Toast& old) { return old.until <= now || old.text == text; });
    if (toasts_.size() == most) {
        toasts_.erase(toasts_.begin());
    }
    const Duration to_read = 50ms * static_cast<int>(std::min<std::size_t>(text.size(), 200));
    toasts_.push_back(
        {std::move(text), tone, now + to_read + (tone == Tone::Trouble ? 4s : 1500ms)});
}

void Toasts::draw(DrawList& list, Instant now) const {
    constexpr float widest = 620;
    float top = 14;
    for (const Toast& toast : toasts_) {
        const auto strength =
            static_cast<float>(std::min(1.0, in_seconds(toast.until - now) / 0.3));
        if (strength <= 0) {
            continue;
        }
        const auto faded = [strength](Colour colour) {
            return mix(colour.with_alpha(0), colour, strength);
        };
        const auto lines = wrapped(list.fonts(), toast.text, type::body, widest);
        const float width =
            lines.size() == 1 ? list.fonts().width(lines[0], type::body) + 1 : widest;
        const float height = static_cast<float>(lines.size()) * type::body.line_height() + 18;
        const Rect box{list.window().centre().x - (width + 58) / 2, top, width + 58, height};
        const bool trouble = toast.tone == Tone::Trouble;
        const Colour edge = trouble ? colours::warning : colours::accent;
        list.glow(box, faded(edge.with_alpha(70)), corner_radius, 14);
        list.fill(box, faded(colours::night), corner_radius);
        list.outline(box, faded(edge), corner_radius);
        Rect room = box.inset(14, 9);
        list.icon(room.cut_left(20, 10), trouble ? icons::alert : icons::check, faded(edge));
        list.paragraph(room, toast.text, {.colour = faded(colours::text)});
        top += height + gap;
    }
}

} // namespace mazewars::ui
