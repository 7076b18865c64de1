// The widgets that hold others: panels, scrolling areas and dialogs.
#include "mazewars/ui/widgets.hpp"

#include <cmath>

namespace mazewars::ui {
namespace {

constexpr float title_height = 26;
constexpr float title_room = title_height + 10;
constexpr float scroll_bar_room = 14;
constexpr float units_per_notch = 54;
constexpr float units_per_push = 10;

/// Draws the bar, and gives the offset that dragging it has made of `offset`.
float scroll_bar(Form& form, Rect track, std::string_view name, float offset, float range) {
    const Touch touch = form.touch(track, "Scroll", {.key = name, .focusable = false});
    const float length =
        std::min(track.h - 1, std::max(28.F, track.h * track.h / (track.h + range)));
    const float travel = track.h - length;
    const float pointer = form.input().pointer.y - track.y;
    float& grip = form.remembered("scroll grip");
    if (touch.grabbed) {
        grip = pointer - offset / range * travel;
        grip = grip < 0 || grip > length ? length / 2 : grip;
    }
    if (touch.dragging) {
        offset = std::clamp((pointer - grip) / travel, 0.F, 1.F) * range;
    }
    const Rect rail = track.cut_right(5);
    form.list().fill(rail, colours::well, 2);
    form.list().fill({rail.x, rail.y + offset / range * travel, rail.w, length},
                     mix(colours::disabled, colours::accent, touch.dragging ? 1 : touch.light), 2);
    return offset;
}

} // namespace

Rect panel(DrawList& list, Rect rect, std::string_view title) {
    list.fill(rect, colours::panel);
    list.outline(rect, colours::line);
    constexpr float arm = 12;
    const Colour corner = mix(colours::line, colours::accent, 0.8F);
    for (const bool left : {true, false}) {
        for (const bool top : {true, false}) {
            list.push_clip(
                {left ? rect.x : rect.right() - arm, top ? rect.y : rect.bottom() - arm, arm, arm});
            list.outline(rect, corner, 0, 1.5F);
            list.pop_clip();
        }
    }
    Rect room = rect.inset(padding, padding - 2);
    if (!title.empty()) {
        list.text(room.cut_top(title_height, title_room - title_height), title,
                  {.font = {Face::Bold, 20}, .colour = colours::accent});
    }
    return room;
}

void scroll_area(Form& form, Rect rect, std::string_view name, float height,
                 const std::function<void(Rect)>& contents, Follow follow) {
    const float range = std::max(0.F, height - rect.h);
    float& offset = form.remembered(std::string(name) + " offset");
    float& last_range = form.remembered(std::string(name) + " range");
    if (follow == Follow::End && offset >= last_range - 1) {
        offset = range;
    }
    last_range = range;
    if (form.pointing_at(rect)) {
        offset -= form.input().wheel.y * units_per_notch;
    }
    // For those with no pointer, in lists whose rows take no focus.
    if (const Input& input = form.input(); form.in_front() && range > 0) {
        const int pages = static_cast<int>(input.repeated(Key::PageDown)) -
                          static_cast<int>(input.repeated(Key::PageUp));
        offset += static_cast<float>(pages) * rect.h * 0.8F + input.right_stick.y * units_per_push;
        form.requests().animating = form.requests().animating || input.right_stick.y != 0;
    }
    offset = std::clamp(offset, 0.F, range);
    Rect view = rect;
    if (range > 0.5F && rect.h > 1) {
        offset = scroll_bar(form, view.cut_right(scroll_bar_room), name, offset, range);
    }

    const std::size_t before = form.declared();
    // A little wider than the view, so that the glow of a focused control is not cut off.
    form.list().push_clip(view.inset(-6, 0));
    contents({view.x, view.y - offset, view.w, height});
    form.list().pop_clip();
    if (const std::optional<Rect> focus = form.newly_focused(before)) {
        offset += std::max(0.F, focus->bottom() - view.bottom()) - std::max(0.F, view.y - focus->y);
        form.requests().animating = true;
    }
}

void scroll_list(Form& form, Rect rect, std::string_view name, int count, float row_height,
                 const std::function<void(int, Rect)>& row) {
    scroll_area(form, rect, name, static_cast<float>(count) * row_height, [&](Rect all) {
        const int first = std::max(0, static_cast<int>((rect.y - all.y) / row_height) - 1);
        const int last =
            std::min(count, static_cast<int>((rect.bottom() - all.y) / row_height) + 2);
        for (int i = first; i < last; ++i) {
            row(i, {all.x, all.y + static_cast<float>(i) * row_height, all.w, row_height});
        }
    });
}

void dialog(Form& form, std::string_view title, Vec size,
            const std::function<void(Rect)>& contents) {
    form.modal([&] {
        DrawList& list = form.list();
        const Rect place = form.window().inset(12).centred(size.x, size.y);
        list.fill(form.window(), colours::night.with_alpha(176));
        list.glow(place, colours::accent.with_alpha(48), 0, 26);
        list.fill(place, colours::night);
        contents(panel(list, place, title));
    });
}

Answer yes_or_cancel(Form& form, Rect& room, std::string_view yes, bool enabled) {
    const Rect row = room.cut_bottom(control_height, 12).cut_right(260);
    form.suggest_focus(yes);
    const bool agreed = primary_button(form, row.column(0, 2, gap), yes, {.enabled = enabled});
    const bool cancelled = button(form, row.column(1, 2, gap), "Cancel") || form.back();
    return agreed ? Answer::Yes : cancelled ? Answer::No : Answer::NotYet;
}

std::optional<int> ask(Form& form, std::string_view title, std::string_view message,
                       const Names& answers) {
    const auto count = static_cast<int>(answers.size());
    float button_width = 120;
    for (const std::string& answer : answers) {
        button_width = std::max(button_width, form.fonts().width(answer, type::strong) + 40);
    }
    const float row_width = static_cast<float>(count) * (button_width + gap) - gap;
    const float width = std::max(500.F, row_width);
    const auto lines = static_cast<float>(wrapped(form.fonts(), message, type::body, width).size());
    const float height =
        title_room + lines * type::body.line_height() + control_height + 3 * padding;

    std::optional<int> answer;
    dialog(form, title, {width + 2 * padding, height}, [&](Rect room) {
        const Rect row = room.cut_bottom(control_height).cut_right(row_width);
        form.list().paragraph(room, message);
        form.suggest_focus(answers.front());
        for (int i = 0; i < count; ++i) {
            if ((i == 0 ? primary_button : button)(form, row.column(i, count, gap), answers[i],
                                                   {})) {
                answer = i;
            }
        }
        if (form.back()) {
            answer = count - 1;
        }
    });
    return answer;
}

} // namespace mazewars::ui
