#include "mazewars/ui/form.hpp"

#include <cmath>
#include <limits>

namespace mazewars::ui {
namespace {

constexpr Duration tooltip_delay = 450ms;
/// Longer than the halves of a double click are apart, even across a slow frame.
constexpr Duration click_remembered = 2s;
constexpr float seconds_to_light = 0.1F;

Vec heading_of(const Input& input) {
    return input.modifiers.alt ? Vec{} : input.arrow();
}

bool accepts(const Input& input, Keeps keeps) {
    return input.pressed(Key::Enter) || input.pressed(Key::KeypadEnter) ||
           input.pressed(Key::PadA) || (keeps != Keeps::Typing && input.pressed(Key::Space));
}

bool takes_focus(const Control& control) {
    return control.enabled && control.focusable;
}

/// The nearest control that way, much preferring those in line with `from`.
const Control* neighbour(const std::vector<Control>& controls, const Control& from, Vec heading) {
    const auto upright = [heading](Rect r) {
        return heading.x == 0 ? r : Rect{r.y, r.x, r.h, r.w};
    };
    const Rect here = upright(from.rect);
    const Control* best = nullptr;
    float least = std::numeric_limits<float>::max();
    for (const Control& control : controls) {
        const Rect there = upright(control.rect);
        const float ahead =
            heading.x + heading.y > 0 ? there.y - here.bottom() : here.y - there.bottom();
        const float aside = std::max({0.F, there.x - here.right() + 1, here.x - there.right() + 1});
        const float cost =
            ahead + (aside > 0 ? 400 + 2 * aside : 0) + std::abs(there.x - here.x) / 100;
        if (&control != &from && takes_focus(control) && ahead > -2 && cost < least) {
            least = cost;
            best = &control;
        }
    }
    return best;
}

/// The next control in the order of declaration, round and round.
const Control* successor(const std::vector<Control>& controls, const Control* from, int step) {
    const auto count = static_cast<int>(controls.size());
    const int start = from != nullptr ? static_cast<int>(from - controls.data())
                      : step > 0      ? -1
                                      : 0;
    for (int i = 1; i <= count; ++i) {
        if (const Control& next = controls[(start + i * step + count) % count]; takes_focus(next)) {
            return &next;
        }
    }
    return nullptr;
}

} // namespace

void Form::begin(const Input& input, Instant now) {
    input_ = &input;
    elapsed_ = std::clamp(static_cast<float>(in_seconds(now - now_)), 0.F, 0.05F);
    now_ = now;
    list_.start(input.size, input.scale);
    requests_ = {};
    declared_.clear();
    tooltip_.reset();
    deepest_layer_ = 0;
    press_taken_ = false;
    focus_moved_ = false;
    focus_at_begin_ = focus_;

    pointed_at_.clear();
    for (const Control& control : reachable_) {
        if (control.visible.contains(input.pointer)) {
            pointed_at_ = control.name;
        }
    }
    filter_double_click();
    if (input_->pressed(Key::MouseLeft)) {
        grabbed_ = pointed_at_;
        focus_.clear();
        focus_shown_ = false;
    }
    navigate();
}

bool Form::lands_on_something_new(const Press& press) const {
    const bool saw_first_half =
        last_click_.count + 1 == press.clicks && now_ - last_click_.at < click_remembered;
    return !saw_first_half || last_click_.layer != front_layer_ ||
           (!pointed_at_.empty() &&
            std::ranges::count(last_click_.reachable, pointed_at_, &Control::name) == 0);
}

void Form::filter_double_click() {
    bool refused = filtered_ && input_->held(Key::MouseLeft);
    if (input_->pressed(Key::MouseLeft)) {
        const Press& press = *input_->press;
        refused = press.clicks > 1 && lands_on_something_new(press);
        // A control is spared a third click too. Elsewhere that one counts, since it may be a shot.
        if (!refused || pointed_at_.empty()) {
            last_click_ = {now_, press.clicks, front_layer_, reachable_};
        }
    }
    filtered_ = refused ? std::optional(*input_) : std::nullopt;
    if (filtered_) {
        filtered_->down.reset(static_cast<std::size_t>(Key::MouseLeft));
        if (filtered_->pressed(Key::MouseLeft)) {
            filtered_->press.reset();
        }
        input_ = &*filtered_;
    }
}

void Form::navigate() {
    const Control* from = focused_control();
    const Vec heading = heading_of(*input_);
    const Control* to = nullptr;
    if (input_->repeated(Key::Tab) && !input_->modifiers.ctrl && !input_->modifiers.alt) {
        to = successor(reachable_, from, input_->modifiers.shift ? -1 : 1);
    } else if (input_->pressed(Key::PadLeftTrigger) || input_->pressed(Key::PadRightTrigger)) {
        to = successor(reachable_, from, input_->pressed(Key::PadLeftTrigger) ? -1 : 1);
    } else if (heading == Vec{}) {
        return;
    } else if (from == nullptr) {
        to = successor(reachable_, nullptr, 1);
    } else if (heading.x != 0 && from->keeps != Keeps::Nothing &&
               (from->keeps != Keeps::Typing || !on_gamepad(input_->press->key))) {
        focus_shown_ = true;
    } else if (from->keeps != Keeps::Typing || input_->composition.empty()) {
        to = neighbour(reachable_, *from, heading);
        focus_shown_ = true;
    }
    if (to != nullptr && to != from) {
        focus(to->name);
        focus_shown_ = true;
        focus_moved_ = true;
        press_taken_ = true;
        cue(UiSound::Move);
    }
}

Touch Form::touch(Rect rect, std::string_view label, const Options& options, Keeps keeps) {
    std::string name(label);
    if (!options.key.empty()) {
        name.append("/").append(options.key);
    }
    const bool pointed =
        name == pointed_at_ && pointing_at(rect) && (grabbed_.empty() || grabbed_ == name);
    Touch touch;
    if (in_front() && options.enabled) {
        touch.hovered = pointed;
        touch.grabbed = pointed && input_->pressed(Key::MouseLeft);
        touch.dragging = grabbed_ == name && input_->held(Key::MouseLeft);
        touch.activated = pointed && grabbed_ == name && input_->released(Key::MouseLeft);
        if (touch.grabbed && options.focusable) {
            focus(name);
        }
        touch.focused = focus_ == name;
    }
    // A focus that cannot be seen takes no keys; a text field always shows its own.
    touch.outlined = touch.focused && (focus_shown_ || keeps == Keeps::Typing);
    if (touch.outlined && !press_taken_) {
        touch.nudge = keeps == Keeps::LeftAndRight ? static_cast<int>(heading_of(*input_).x) : 0;
        press_taken_ = accepts(*input_, keeps);
        touch.accepted = press_taken_;
        touch.activated = touch.activated || touch.accepted;
    }
    touch.light = ease_light(name, touch.hovered || touch.outlined);
    if (!options.tooltip.empty() && (pointed || (touch.outlined && !tooltip_))) {
        tooltip_ = {name, std::string(options.tooltip), rect};
    }
    declared_.push_back({std::move(name), rect, overlap(rect, list_.clip()), options.enabled,
                         options.focusable, keeps, layer_});
    return touch;
}

float Form::ease_light(const std::string& name, bool on) {
    const auto found = lights_.find(name);
    const float before = found == lights_.end() ? 0 : found->second;
    const float light =
        std::clamp(before + (on ? elapsed_ : -elapsed_) / seconds_to_light, 0.F, 1.F);
    if (light > 0) {
        lights_[name] = light;
    } else if (found != lights_.end()) {
        lights_.erase(found);
    }
    requests_.animating = requests_.animating || light != (on ? 1.F : 0.F);
    return light;
}

void Form::end() {
    std::erase_if(declared_, [this](const Control& c) { return c.layer != deepest_layer_; });
    std::swap(declared_, reachable_);
    follow_layers();
    // The focus may be given to a control that first appears in the next update.
    updates_without_focus_ = focused_control() != nullptr ? 0 : updates_without_focus_ + 1;
    if (updates_without_focus_ > 1) {
        clear_focus();
    }
    if (!input_->held(Key::MouseLeft)) {
        grabbed_.clear();
    }
    draw_tooltip();
    input_ = nullptr;
}

void Form::follow_layers() {
    for (; front_layer_ < deepest_layer_; ++front_layer_) {
        covered_focus_.emplace_back(focus_, focus_shown_);
        focus_shown_ = true;
    }
    for (; front_layer_ > deepest_layer_; --front_layer_) {
        if (focused_control() == nullptr) {
            std::tie(focus_, focus_shown_) = covered_focus_.back();
        }
        covered_focus_.pop_back();
    }
}

void Form::draw_tooltip() {
    if (!tooltip_ || tooltip_->owner != resting_on_ || input_->press) {
        resting_on_ = tooltip_ ? tooltip_->owner : "";
        resting_since_ = now_;
    }
    if (!tooltip_ || now_ - resting_since_ < tooltip_delay) {
        return;
    }
    const std::vector<std::string_view> lines = wrapped(fonts(), tooltip_->text, type::small, 340);
    Vec size{0, static_cast<float>(lines.size()) * type::small.line_height() + 12};
    for (const std::string_view line : lines) {
        size.x = std::max(size.x, fonts().width(line, type::small) + 21);
    }
    const Rect beside = tooltip_->beside;
    const bool below = beside.bottom() + size.y + 10 < window().h;
    const Rect tip{std::max(4.F, std::min(beside.centre().x - size.x / 2, window().w - size.x - 4)),
                   below ? beside.bottom() + 6 : beside.y - size.y - 6, size.x, size.y};
    list_.fill(tip, colours::night, corner_radius);
    list_.outline(tip, colours::muted, corner_radius);
    list_.paragraph(tip.inset(10, 6), tooltip_->text, {.font = type::small});
}

const Control* Form::focused_control() const {
    const auto found = std::ranges::find(reachable_, focus_, &Control::name);
    return found == reachable_.end() ? nullptr : &*found;
}

bool Form::pointing_at(Rect rect) const {
    return in_front() && overlap(rect, list_.clip()).contains(input_->pointer);
}

bool Form::typing() const {
    const Control* control = focused_control();
    return control != nullptr && control->keeps == Keeps::Typing;
}

bool Form::back() {
    // Escape in the middle of a composition is meant for the input method.
    if (press_taken_ || !in_front() || !input_->composition.empty() ||
        !(input_->pressed(Key::Escape) || input_->pressed(Key::PadB))) {
        return false;
    }
    press_taken_ = true;
    cue(UiSound::Back);
    return true;
}

void Form::focus(std::string_view name) {
    focus_ = name;
    updates_without_focus_ = 0;
}

void Form::suggest_focus(std::string_view name) {
    if (in_front() && (focus_.empty() || (updates_without_focus_ > 0 && layer_ > 0))) {
        focus(name);
    }
}

void Form::modal(const std::function<void()>& contents) {
    const int outer = layer_;
    layer_ = ++deepest_layer_;
    tooltip_.reset();
    contents();
    layer_ = outer;
}

float& Form::remembered(std::string_view name, float initial) {
    return remembered_.try_emplace(std::string(name), initial).first->second;
}

bool Form::has_declared(std::string_view name) const {
    return std::ranges::find(declared_, name, &Control::name) != declared_.end();
}

std::optional<Rect> Form::newly_focused(std::size_t declared_from) const {
    for (std::size_t i = declared_from; focus_moved_ && i < declared_.size(); ++i) {
        if (declared_[i].name == focus_) {
            return declared_[i].rect;
        }
    }
    return std::nullopt;
}

} // namespace mazewars::ui
