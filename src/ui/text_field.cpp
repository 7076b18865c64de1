#include "mazewars/ui/text_field.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/ui/widgets.hpp"

#include <cctype>
#include <cmath>

namespace mazewars::ui {
namespace {

bool in_word(char byte) {
    const auto value = static_cast<unsigned char>(byte);
    return value >= 0x80 || std::isalnum(value) != 0;
}

/// A field's text as it is shown, and where its carets stand.
class FieldLine {
public:
    FieldLine(const Fonts& fonts, const TextField& field, bool password)
        : fonts_(&fonts), text_(field.text()), password_(password) {}

    [[nodiscard]] std::string shown(std::size_t from, std::size_t to) const {
        const std::string_view part = text_.substr(from, to - from);
        return password_ ? as_dots(part) : std::string(part);
    }

    [[nodiscard]] float x_of(std::size_t offset) const {
        return offset == 0 ? 0 : fonts_->width(shown(0, offset), type::body);
    }

    [[nodiscard]] std::size_t offset_at(float x) const {
        const std::vector<std::size_t> stops = character_boundaries(text_);
        const auto after = std::partition_point(stops.begin(), stops.end() - 1,
                                                [&](std::size_t stop) { return x_of(stop) < x; });
        const bool nearer_before = after != stops.begin() && x - x_of(after[-1]) < x_of(*after) - x;
        return nearer_before ? after[-1] : *after;
    }

private:
    const Fonts* fonts_;
    std::string_view text_;
    bool password_;
};

void take_keys(Form& form, TextField& field, bool password) {
    const Input& input = form.input();
    if (!input.press || !input.composition.empty()) {
        return;
    }
    constexpr Modifiers ctrl{.ctrl = true};
    const bool cut =
        input.shortcut('x', ctrl) || (input.pressed(Key::Delete) && input.modifiers.shift);
    const bool copy =
        input.shortcut('c', ctrl) || (input.pressed(Key::Insert) && input.modifiers.ctrl);
    if (cut || copy) {
        if (!password && !field.selection().empty()) {
            form.requests().copy = field.selection();
            if (cut) {
                field.insert({});
            }
        }
    } else if (!input.clipboard.empty()) {
        field.insert(trimmed(input.clipboard));
    } else {
        field.edit(*input.press, input.modifiers);
    }
}

void take_pointer(const Input& input, const Touch& touch, TextField& field, std::size_t offset) {
    if (!touch.grabbed) {
        field.move_to(offset, true);
    } else if (input.press->clicks == 1) {
        field.move_to(offset, input.modifiers.shift);
    } else if (input.press->clicks == 2) {
        field.select_word_at(offset);
    } else {
        field.select_all();
    }
}

/// Opens the on-screen keyboard, and follows what is typed there. True once that is entered.
bool take_spelling(Form& form, std::string_view label, const Touch& touch, TextField& field,
                   bool password) {
    std::optional<Spelling>& spelling = form.spelling();
    if (touch.accepted && form.input().pressed(Key::PadA)) {
        spelling = {std::string(label), field.text(), field.max_bytes(), password};
        form.cue(UiSound::Accept);
    }
    if (!spelling || spelling->field != label) {
        return false;
    }
    field.set(spelling->text);
    const Spelling::Stage stage = spelling->stage;
    if (stage != Spelling::Stage::Typing) {
        spelling.reset();
    }
    return stage == Spelling::Stage::Entered;
}

/// Draws the focused field's text, slid by `slide` so that the caret stays in `room`.
void draw_editing(Form& form, Rect room, const TextField& field, bool password, float& slide) {
    DrawList& list = form.list();
    const FieldLine line(form.fonts(), field, password);
    const std::string& composition = form.input().composition;
    const float composed = composition.empty() ? 0 : form.fonts().width(composition, type::body);
    const float caret = line.x_of(field.caret());
    const float overflow = line.x_of(field.text().size()) + composed + 2 - room.w;
    slide = std::max(std::min(slide, caret), caret + composed + 2 - room.w);
    slide = std::max(0.F, std::min(slide, overflow));

    const Rect band = room.centred(room.w, 22).moved({-slide, 0});
    const float y = room.centre().y;
    if (composition.empty()) {
        const float anchor = line.x_of(field.anchor());
        list.fill({band.x + std::min(caret, anchor), band.y, std::abs(caret - anchor), band.h},
                  colours::accent.with_alpha(90));
        list.text_at({band.x, y}, line.shown(0, field.text().size()), {type::body.typed()});
    } else {
        list.text_at({band.x, y}, line.shown(0, field.caret()));
        list.text_at({band.x + caret, y}, composition, {.colour = colours::accent});
        list.fill({band.x + caret, band.bottom(), composed, 1}, colours::accent);
        list.text_at({band.x + caret + composed, y},
                     line.shown(field.caret(), field.text().size()));
    }

    // The caret is solid while the player is busy, and blinks from the moment they stop.
    float& blink_start = form.remembered("caret blink");
    const auto phase = static_cast<float>(in_seconds(form.now().time_since_epoch() % 1s));
    if (form.input().press || !form.input().text.empty()) {
        blink_start = phase;
    }
    form.requests().caret = Rect{band.x + caret + composed, band.y, 1.5F, band.h};
    if (std::fmod(phase - blink_start + 1, 1.F) < 0.6F) {
        list.fill(*form.requests().caret, colours::accent);
    }
}

} // namespace

std::string as_dots(std::string_view password) {
    return from_code_points(std::u32string(character_boundaries(password).size() - 1, U'•'));
}

TextField::TextField(std::string_view text, std::size_t max_bytes) : max_bytes_(max_bytes) {
    set(text);
}

std::string_view TextField::selection() const {
    const auto [from, to] = std::minmax(caret_, anchor_);
    return std::string_view(text_).substr(from, to - from);
}

void TextField::set(std::string_view text) {
    text_ = truncated(printable(text), max_bytes_);
    before_edit_ = text_;
    move_to(text_.size(), false);
}

void TextField::insert(std::string_view text) {
    if (!in_edit_) {
        before_edit_ = text_;
    }
    const std::size_t from = std::min(caret_, anchor_);
    text_.erase(from, selection().size());
    const std::string clean = printable(text);
    const std::string_view fitting = truncated(clean, max_bytes_ - text_.size());
    text_.insert(from, fitting);
    move_to(from + fitting.size(), false);
    in_edit_ = true;
}

void TextField::move_to(std::size_t offset, bool selecting) {
    const std::vector<std::size_t> stops = character_boundaries(text_);
    caret_ = *std::lower_bound(stops.begin(), stops.end() - 1, offset);
    anchor_ = selecting ? anchor_ : caret_;
    in_edit_ = false;
}

void TextField::select_all() {
    move_to(0, false);
    move_to(text_.size(), true);
}

void TextField::select_word_at(std::size_t offset) {
    std::size_t from = std::min(offset, text_.size());
    std::size_t to = from;
    for (; from > 0 && in_word(text_[from - 1]); --from) {
    }
    for (; to < text_.size() && in_word(text_[to]); ++to) {
    }
    move_to(from, false);
    move_to(to, true);
}

std::size_t TextField::step(int direction, bool by_word) const {
    const std::vector<std::size_t> stops = character_boundaries(text_);
    auto stop = std::lower_bound(stops.begin(), stops.end() - 1, caret_);
    const auto end = direction < 0 ? stops.begin() : stops.end() - 1;
    const auto word_ahead = [&] { return in_word(text_[direction < 0 ? stop[-1] : *stop]); };
    if (!by_word) {
        return stop == end ? *stop : stop[direction];
    }
    for (const bool word : {false, true}) {
        while (stop != end && word_ahead() == word) {
            stop += direction;
        }
    }
    return *stop;
}

void TextField::edit(const Press& press, Modifiers modifiers) {
    const int direction = press.key == Key::Left || press.key == Key::Backspace ? -1 : 1;
    const bool by_word = modifiers.ctrl || modifiers.alt;
    // AltGr arrives as Ctrl with Alt on Windows, and types letters.
    const char32_t command = modifiers.ctrl && !modifiers.alt ? press.letter : 0;
    if (press.key == Key::Left || press.key == Key::Right) {
        const auto [from, to] = std::pair<std::size_t, std::size_t>(std::minmax(caret_, anchor_));
        const bool collapses = from != to && !modifiers.shift;
        move_to(collapses ? (direction < 0 ? from : to) : step(direction, by_word),
                modifiers.shift);
    } else if (press.key == Key::Home || press.key == Key::End) {
        move_to(press.key == Key::Home ? 0 : text_.size(), modifiers.shift);
    } else if (press.key == Key::Backspace || press.key == Key::Delete) {
        caret_ = caret_ == anchor_ ? step(direction, by_word) : caret_;
        insert({});
    } else if (command == 'a') {
        select_all();
    } else if (command == 'z' || command == 'y') {
        std::swap(text_, before_edit_);
        move_to(text_.size(), false);
    }
}

FieldEvents text_field(Form& form, Rect rect, std::string_view label, TextField& field,
                       const FieldOptions& options) {
    DrawList& list = form.list();
    const Input& input = form.input();
    const Rect box = options.captioned ? captioned(list, rect, label, options.enabled) : rect;
    const Rect room = box.inset(10, 0);
    const std::size_t declared = form.declared();
    const Touch touch = form.touch(rect, label, {.enabled = options.enabled}, Keeps::Typing);
    float& slide = form.remembered(std::string(label) + " slide");

    const std::string before = field.text();
    // Text comes before the press that ends an update, even if that press takes the focus away.
    if (!input.text.empty() && form.was_focused(label)) {
        field.insert(input.text);
    }
    if (form.newly_focused(declared)) {
        field.select_all();
    } else if (touch.grabbed || (touch.dragging && !input.trail.empty())) {
        const FieldLine line(form.fonts(), field, options.password);
        take_pointer(input, touch, field, line.offset_at(input.pointer.x - room.x + slide));
    } else if (touch.focused) {
        take_keys(form, field, options.password);
    }

    const bool entered = take_spelling(form, label, touch, field, options.password) ||
                         (touch.accepted && !input.pressed(Key::PadA) && input.composition.empty());

    control_face(list, box, {.outlined = touch.outlined, .light = touch.light},
                 {.enabled = options.enabled});
    list.fill(box.inset(1.5F), colours::night.with_alpha(options.enabled ? 200 : 0),
              corner_radius - 1);
    if (options.wrong) {
        list.outline(box, colours::danger, corner_radius);
    }
    list.push_clip(room.inset(-2, 0));
    if (field.text().empty() && (!touch.focused || input.composition.empty())) {
        list.text(room, options.placeholder, {.colour = colours::disabled});
    }
    if (touch.focused) {
        draw_editing(form, room, field, options.password, slide);
    } else {
        slide = 0;
        list.text(room,
                  FieldLine(form.fonts(), field, options.password).shown(0, field.text().size()),
                  {type::body.typed(), options.enabled ? colours::text : colours::muted});
    }
    list.pop_clip();
    return {.changed = field.text() != before, .submitted = entered, .focused = touch.focused};
}

} // namespace mazewars::ui
