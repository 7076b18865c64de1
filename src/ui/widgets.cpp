// Buttons, and the controls that hold one value.
#include "mazewars/ui/widgets.hpp"

#include <fmt/format.h>

#include <cmath>

namespace mazewars::ui {
namespace {

Colour dimmed(Colour colour, float strength) {
    return colour.with_alpha(static_cast<std::uint8_t>(255 * strength));
}

Colour ink_for(const Touch& touch, const Options& options) {
    if (!options.enabled) {
        return colours::disabled;
    }
    return options.selected ? colours::accent : mix(colours::text, {255, 255, 255}, touch.light);
}

bool cued(Form& form, bool happened, UiSound cue) {
    if (happened) {
        form.cue(cue);
    }
    return happened;
}

/// A value between two buttons. Gives the step that the player asked for: -1, 0 or 1.
int spin_box(Form& form, Rect rect, const Touch& touch, const Options& options,
             std::string_view shown, Icon less, Icon more) {
    DrawList& list = form.list();
    control_face(list, rect, touch, options);
    const float side = std::min(rect.h, 30.F);
    const Rect left = rect.cut_left(side);
    const Rect right = rect.cut_right(side);
    const Vec pointer = form.input().pointer;
    for (const auto& [place, icon] : {std::pair{left, less}, std::pair{right, more}}) {
        // Without its buttons, a value that cannot be changed reads as a plain fact.
        if (options.enabled) {
            list.icon(place.centred(18, 18), icon,
                      touch.hovered && place.contains(pointer) ? colours::accent : colours::muted);
        }
    }
    const bool roomy = form.fonts().width(shown, type::strong) <= rect.w;
    list.text(roomy ? rect : rect.inset(-6, 0), shown,
              {roomy ? type::strong : type::small, options.enabled ? colours::text : colours::muted,
               Align::Centre});
    if (touch.hovered && touch.dragging) {
        return static_cast<int>(right.contains(pointer)) - static_cast<int>(left.contains(pointer));
    }
    return 0;
}

/// The time, wrapped so that a float holds it to the millisecond.
float stopwatch(const Form& form) {
    return static_cast<float>(in_seconds(form.now().time_since_epoch() % 1h));
}

/// Whether a button that is being held should act now: at first, then again and again.
bool repeats(Form& form, const Touch& touch) {
    float& last = form.remembered("repeated at");
    float& wait = form.remembered("repeats after");
    form.requests().animating = true;
    if (!touch.grabbed && std::abs(stopwatch(form) - last) < wait) {
        return false;
    }
    last = stopwatch(form);
    wait = touch.grabbed ? 0.4F : 0.06F;
    return true;
}

/// The number that the digits typed in quick succession make, if one was typed just now.
std::optional<int> typed_number(Form& form, std::string_view label, int most) {
    const std::optional<Press>& press = form.input().press;
    if (!press || press->letter < '0' || press->letter > '9') {
        return std::nullopt;
    }
    float& last = form.remembered(fmt::format("{} typed at", label), -10);
    float& number = form.remembered(fmt::format("{} typed", label));
    const bool goes_on = std::abs(stopwatch(form) - last) < 1.5F;
    last = stopwatch(form);
    number = (goes_on ? number * 10 : 0) + static_cast<float>(press->letter - '0');
    number = std::min(number, static_cast<float>(most));
    return static_cast<int>(number);
}

} // namespace

void control_face(DrawList& list, Rect rect, const Touch& touch, const Options& options) {
    if (!options.enabled && !options.selected) {
        list.fill(rect, dimmed(colours::well, 0.5F), corner_radius);
        list.outline(rect, dimmed(colours::line, 0.5F), corner_radius);
        return;
    }
    if (touch.outlined) {
        list.glow(rect, dimmed(colours::accent, 0.45F * touch.light), corner_radius, 9);
    }
    const float lit = options.selected || touch.dragging ? 1 : touch.light * 0.7F;
    const float edge =
        touch.outlined ? 1 : std::max(touch.light, options.selected ? 1.F : 0) * 0.6F;
    list.fill(rect, mix(colours::well, colours::lit, lit), corner_radius);
    list.outline(rect, mix(colours::line, colours::accent, edge), corner_radius);
}

Rect captioned(DrawList& list, Rect rect, std::string_view label, bool enabled) {
    if (!label.empty()) {
        const Rect caption = rect.cut_left(rect.w * 0.44F, gap);
        const bool roomy = list.fonts().width(label, type::body) <= caption.w;
        list.text(caption, label,
                  {roomy ? type::body : Font{Face::Text, 16.5F},
                   enabled ? colours::text : colours::muted});
    }
    return rect;
}

bool button(Form& form, Rect rect, std::string_view label, const Options& options) {
    const Touch touch = form.touch(rect, label, options);
    control_face(form.list(), rect, touch, options);
    const bool roomy = rect.h >= 30 && form.fonts().width(label, type::strong) <= rect.w - 12;
    form.list().text(rect.inset(4, 0), label,
                     {roomy ? type::strong : type::small, ink_for(touch, options), Align::Centre});
    return cued(form, touch.activated, UiSound::Accept);
}

bool primary_button(Form& form, Rect rect, std::string_view label, const Options& options) {
    if (!options.enabled) {
        return button(form, rect, label, options);
    }
    const Touch touch = form.touch(rect, label, options);
    DrawList& list = form.list();
    list.glow(rect, dimmed(colours::accent, 0.25F + 0.35F * touch.light), corner_radius, 14);
    list.fill(rect, mix(colours::accent, {255, 255, 255}, 0.35F * touch.light), corner_radius);
    if (touch.outlined) {
        list.outline(rect.inset(2), colours::night, corner_radius - 1);
    }
    list.text(rect.inset(6, 0), label, {{Face::Bold, 19}, colours::night, Align::Centre});
    return cued(form, touch.activated, UiSound::Accept);
}

bool icon_button(Form& form, Rect rect, Icon icon, std::string_view label, const Options& options) {
    Options explained = options;
    explained.tooltip = options.tooltip.empty() ? label : options.tooltip;
    const Touch touch = form.touch(rect, label, explained);
    control_face(form.list(), rect, touch, options);
    form.list().icon(rect.inset(std::min(rect.w, rect.h) * 0.19F), icon, ink_for(touch, options));
    return cued(form, touch.activated, UiSound::Accept);
}

bool toggle(Form& form, Rect rect, std::string_view label, bool& on, const Options& options) {
    const Touch touch = form.touch(rect, label, options);
    on = on != touch.activated;
    DrawList& list = form.list();
    const Rect track = rect.cut_right(46, gap).centred(46, 24);
    list.text(rect, label, {.colour = options.enabled ? colours::text : colours::muted});
    const Colour bright = options.enabled ? colours::accent : colours::disabled;
    if (touch.outlined) {
        list.glow(track, dimmed(colours::accent, 0.7F * touch.light), 12, 10);
    }
    list.fill(track, on ? mix(colours::well, bright, 0.3F) : colours::well, 12);
    list.outline(track, mix(on ? bright : colours::line, colours::text, touch.light * 0.6F), 12);
    list.disc({on ? track.right() - 12 : track.x + 12, track.centre().y}, 7.5F,
              on ? bright : colours::disabled);
    return cued(form, touch.activated, UiSound::Adjust);
}

bool choice(Form& form, Rect rect, std::string_view label, int& index, const Names& names,
            const Options& options) {
    const Rect value = captioned(form.list(), rect, label, options.enabled);
    const Touch touch = form.touch(rect, label, options, Keeps::LeftAndRight);
    const auto count = static_cast<int>(names.size());
    const std::string_view shown = index >= 0 && index < count ? names[index].c_str() : "";
    const int held = spin_box(form, value, touch, options, shown, icons::left, icons::right);
    int step = touch.nudge;
    if (touch.grabbed && value.contains(form.input().pointer)) {
        step = held < 0 ? -1 : 1;
    } else if (touch.accepted) {
        step = 1;
    }
    if (step == 0 || count < 2) {
        return false;
    }
    index = (std::clamp(index, 0, count - 1) + step + count) % count;
    return cued(form, true, UiSound::Adjust);
}

bool stepper(Form& form, Rect rect, std::string_view label, int& value, const Steps& steps,
             const Options& options) {
    const Rect place = captioned(form.list(), rect, label, options.enabled);
    const Touch touch = form.touch(rect, label, options, Keeps::LeftAndRight);
    const std::string shown = value == 0 && !steps.zero.empty()
                                  ? std::string(steps.zero)
                                  : fmt::format("{}{}", value, steps.unit);
    const int held = spin_box(form, place, touch, options, shown, icons::minus, icons::plus);
    const int step = held != 0 && repeats(form, touch) ? held : touch.nudge;
    std::optional<int> wanted =
        touch.focused ? typed_number(form, label, steps.high) : std::nullopt;
    if (step != 0) {
        // From a value between steps, go to the next whole step.
        const int past = (value % steps.step + steps.step) % steps.step;
        wanted = value - past + (step < 0 && past > 0 ? 0 : step * steps.step);
    }
    const int before = value;
    value = wanted ? std::clamp(*wanted, steps.low, std::max(steps.low, steps.high)) : value;
    return cued(form, value != before, UiSound::Adjust);
}

bool slider(Form& form, Rect rect, std::string_view label, float& value, Span span,
            std::string_view shown, const Options& options) {
    DrawList& list = form.list();
    Rect place = captioned(list, rect, label, options.enabled);
    const Rect figure = place.cut_right(std::min(64.F, place.w / 3));
    const Rect track = place.inset(10, 0).centred(place.w, 4);
    const Touch touch = form.touch({rect.x, rect.y, place.right() - rect.x, rect.h}, label, options,
                                   Keeps::LeftAndRight);

    const float before = value;
    const float pointer = form.input().pointer.x;
    float& on_track = form.remembered("slider grabbed");
    if (touch.grabbed) {
        on_track = pointer >= place.x ? 1 : 0;
    }
    if (const bool dragged = touch.dragging && on_track > 0; dragged || touch.nudge != 0) {
        const float wanted = dragged ? std::lerp(span.low, span.high, (pointer - track.x) / track.w)
                                     : value + static_cast<float>(touch.nudge) * span.step;
        const float steps = std::round((wanted - span.low) / span.step);
        value = std::clamp(span.low + steps * span.step, span.low, span.high);
    }

    const float along = std::clamp((value - span.low) / (span.high - span.low), 0.F, 1.F);
    const Colour bright = options.enabled ? colours::accent : colours::disabled;
    const Vec knob{track.x + track.w * along, track.centre().y};
    list.fill(track, colours::line, 2);
    list.fill({track.x, track.y, track.w * along, track.h}, bright, 2);
    list.disc(knob, 13, dimmed(bright, (touch.outlined ? 0.35F : 0.18F) * touch.light));
    list.disc(knob, 7, mix(bright, colours::text, touch.light));
    list.text(figure, shown,
              {type::figures, options.enabled ? colours::text : colours::muted, Align::Right});
    return cued(form, value != before, UiSound::Adjust);
}

bool tabs(Form& form, Rect rect, int& index, const Names& names) {
    const auto count = static_cast<int>(names.size());
    const int before = index;
    const Input& input = form.input();
    const bool cycling = input.modifiers.ctrl && input.pressed(Key::Tab);
    if (form.in_front() && count > 0) {
        if (input.pressed(Key::PadLeftShoulder) || (cycling && input.modifiers.shift)) {
            index = (index + count - 1) % count;
        } else if (input.pressed(Key::PadRightShoulder) || cycling) {
            index = (index + 1) % count;
        }
    }
    DrawList& list = form.list();
    list.fill({rect.x, rect.bottom() - 1, rect.w, 1}, colours::line);
    for (int i = 0; i < count; ++i) {
        Rect tab = rect.column(i, count);
        const Touch touch = form.touch(tab, names[i]);
        index = touch.activated ? i : index;
        list.fill(tab, dimmed(colours::accent, 0.1F * touch.light));
        if (touch.outlined) {
            list.outline(tab, colours::accent);
        }
        const Colour ink =
            i == index ? colours::accent : mix(colours::muted, colours::text, touch.light);
        list.text(tab.inset(4, 0), names[i], {type::strong, ink, Align::Centre});
        if (i == index) {
            const Rect bar = tab.cut_bottom(2);
            list.glow(bar, dimmed(colours::accent, 0.4F), 0, 8);
            list.fill(bar, colours::accent);
        }
    }
    return cued(form, index != before, UiSound::Move);
}

Touch list_row(Form& form, Rect rect, std::string_view label, const Options& options) {
    const Touch touch = form.touch(rect, label, options);
    DrawList& list = form.list();
    list.fill(rect, options.selected ? colours::lit : dimmed(colours::lit, touch.light),
              corner_radius);
    if (touch.outlined) {
        list.outline(rect, colours::accent, corner_radius);
    }
    if (options.selected) {
        list.fill({rect.x, rect.y + 4, 2, rect.h - 8}, colours::accent);
    }
    cued(form, touch.activated, UiSound::Accept);
    return touch;
}

} // namespace mazewars::ui
