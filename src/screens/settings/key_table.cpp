#include "screens/settings/key_table.hpp"

#include "mazewars/hud/key_caption.hpp"
#include "mazewars/ui/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mazewars::screens {
namespace {

using hud::caption_of;
using profile::Action;

constexpr float key_heading_height = 30;
constexpr float key_row_height = 36;
/// Any button of a gamepad can be bound, so none is left to cancel with.
constexpr Duration gamepad_patience = 6s;

struct KeyColumns {
    ui::Rect label;
    ui::Rect keyboard;
    ui::Rect gamepad;

    explicit KeyColumns(ui::Rect row)
        : label(row.cut_left(row.w * 0.22F)), gamepad(row.cut_right(row.w * 0.26F, 18)) {
        keyboard = row;
    }
};

std::vector<ui::Key> keys_on(const profile::Bindings& bindings, Action action, bool gamepad) {
    std::vector<ui::Key> keys = bindings.keys(action);
    std::erase_if(keys, [&](ui::Key key) { return ui::on_gamepad(key) != gamepad; });
    return keys;
}

/// In the gamepad's own column, "Pad" goes without saying.
std::string slot_caption(Action action, ui::Key key, const ui::KeyboardLayout& layout) {
    if (!ui::on_gamepad(key)) {
        return caption_of(action, key, layout);
    }
    const std::string_view name = ui::name_of(key);
    const bool arrow = key >= ui::Key::PadUp && key <= ui::Key::PadRight;
    return fmt::format("{}{}", arrow ? "D-pad " : "", name.substr(name.find(' ') + 1));
}

/// What an action has on a gamepad whatever is bound.
std::string_view stick_for(Action action) {
    return action <= Action::StepRight                              ? "Left stick"
           : action <= Action::TurnRight || action >= Action::PanUp ? "Right stick"
                                                                    : "";
}

/// The title of the group that begins with this action, if one does.
std::optional<std::string_view> group_from(Action action) {
    switch (action) {
    case Action::Forward: return "Every mode";
    case Action::SwitchView: return "Siege";
    case Action::Select: return "Command view";
    default: return std::nullopt;
    }
}

} // namespace

float KeyTable::height() {
    const auto groups = std::ranges::count_if(
        profile::actions, [](Action action) { return group_from(action).has_value(); });
    return key_heading_height * static_cast<float>(groups) + key_row_height * profile::action_count;
}

void KeyTable::show(ui::Form& form, ui::Rect room) {
    for (const Action action : profile::actions) {
        if (const std::optional<std::string_view> title = group_from(action)) {
            const KeyColumns headings(room.cut_top(key_heading_height));
            const ui::TextStyle heading{ui::type::small, ui::colours::muted, ui::Align::Centre};
            form.list().text(headings.label, *title, {ui::type::small, ui::colours::accent});
            form.list().text(headings.keyboard, "Keyboard and mouse", heading);
            form.list().text(headings.gamepad, "Gamepad", heading);
        }
        const KeyColumns row(room.cut_top(key_row_height).inset(0, 3));
        const bool unbound = keys_on(*bindings_, action, false).empty();
        form.list().text(row.label, label_of(action),
                         {.colour = unbound ? ui::colours::warning : ui::colours::text});
        show_slots(form, row.keyboard, action, false);
        show_slots(form, row.gamepad, action, true);
    }
}

void KeyTable::show_slots(ui::Form& form, ui::Rect room, Action action, bool gamepad) {
    std::vector<ui::Key> keys = keys_on(*bindings_, action, gamepad);
    const std::size_t spare = profile::Bindings::max_keys - bindings_->keys(action).size();
    const std::size_t usual = gamepad ? 1 : 3;
    // A file edited by hand may give an action more than the usual.
    keys.resize(std::clamp(usual, keys.size(), keys.size() + spare), ui::Key::None);
    for (std::size_t place = 0; place < keys.size(); ++place) {
        const Slot slot{action, gamepad, keys[place]};
        const ui::Rect rect =
            room.column(static_cast<int>(place), static_cast<int>(keys.size()), 6);
        const std::string key = fmt::format("{} {}", gamepad ? "gamepad" : "key", place + 1);
        const ui::Touch touch = form.touch(rect, label_of(action), {.key = key});
        const bool empty = slot.key == ui::Key::None;
        const bool faint = empty && touch.light == 0;
        ui::control_face(form.list(), rect, touch, {.enabled = !faint});
        if (!empty) {
            form.list().text(rect.inset(4, 0), slot_caption(action, slot.key, form.input().layout),
                             {ui::type::small, ui::colours::text, ui::Align::Centre});
        } else if (!faint) {
            form.list().icon(rect.centred(18, 18), ui::icons::plus, ui::colours::accent);
        } else if (gamepad) {
            form.list().text(rect, stick_for(action),
                             {ui::type::small, ui::colours::disabled, ui::Align::Centre});
        }

        const ui::Input& input = form.input();
        const bool cleared =
            (touch.hovered && input.pressed(ui::Key::MouseRight)) ||
            (touch.outlined && (input.pressed(ui::Key::Delete) ||
                                input.pressed(ui::Key::Backspace) || input.pressed(ui::Key::PadX)));
        if (touch.activated) {
            form.cue(ui::UiSound::Accept);
            dialog_ = Listening{slot, form.now()};
        } else if (cleared && !empty) {
            form.cue(ui::UiSound::Adjust);
            rebind({{slot, ui::Key::None}});
        }
    }
}

void KeyTable::show_dialog(ui::Form& form) {
    if (const auto* listening = std::get_if<Listening>(&dialog_)) {
        listen(form, *listening);
    } else if (const auto* clash = std::get_if<Clash>(&dialog_)) {
        settle(form, *clash);
    } else if (std::holds_alternative<MenuNeedsKey>(dialog_) &&
               ui::ask(form, "The menu needs a key",
                       "Without one you could not leave a match. Give Menu another key first.",
                       {"OK"})) {
        dialog_ = {};
    }
}

void KeyTable::listen(ui::Form& form, Listening listening) {
    const Slot& slot = listening.slot;
    ui::dialog(form, label_of(slot.action), {480, 210}, [&](ui::Rect room) {
        const ui::Rect buttons = room.cut_bottom(ui::control_height, 10).cut_right(260);
        const Duration left = listening.since + gamepad_patience - form.now();
        // Escape must be able to go back to the menu, whose key it usually is.
        const bool escapes = slot.gamepad || slot.action != Action::Menu;
        form.list().text(room.cut_bottom(24),
                         slot.gamepad
                             ? fmt::format("Or wait {} s to cancel",
                                           std::chrono::ceil<std::chrono::seconds>(left).count())
                         : escapes ? "Escape cancels"
                                   : "",
                         {ui::type::small, ui::colours::muted, ui::Align::Centre});
        form.list().text(room,
                         slot.gamepad ? "Press a gamepad button" : "Press a key or a mouse button",
                         {ui::type::heading, ui::colours::text, ui::Align::Centre});
        form.requests().animating = slot.gamepad;

        const bool clear = ui::button(form, buttons.column(0, 2, ui::gap), "Clear",
                                      {.enabled = slot.key != ui::Key::None, .focusable = false});
        const bool cancel =
            ui::button(form, buttons.column(1, 2, ui::gap), "Cancel", {.focusable = false});
        const ui::Input& input = form.input();
        const bool goes_back =
            slot.gamepad ? input.pressed(ui::Key::Escape) : escapes || input.pressed(ui::Key::PadB);
        if (clear || cancel || (goes_back && form.back()) || (slot.gamepad && left <= 0s)) {
            dialog_ = {};
            if (clear) {
                rebind({{slot, ui::Key::None}});
            }
        } else if (const std::optional<ui::Press>& press = input.press;
                   form.in_front() && press && !press->repeat && profile::can_bind(press->key) &&
                   ui::on_gamepad(press->key) == slot.gamepad &&
                   (press->key != ui::Key::MouseLeft || !form.pointing_at(buttons))) {
            form.cue(ui::UiSound::Accept);
            choose(slot, *press);
        }
    });
}

void KeyTable::choose(const Slot& slot, const ui::Press& press) {
    const ui::Key wanted = key_to_bind(slot.action, press);
    const profile::InputContext context = context_of(slot.action);
    dialog_ = {};
    if (const auto owner = bindings_->owner_of(wanted, context); owner && owner != slot.action) {
        dialog_ = Clash{slot, wanted, {*owner, slot.gamepad, wanted}};
    } else if (const auto served = bindings_->action_for(press, context);
               served && served != slot.action) {
        // One key by its position and another by its letter, which this layout puts together.
        dialog_ = Clash{slot, wanted, {*served, slot.gamepad, key_to_bind(*served, press)}};
    } else {
        rebind({{slot, wanted}});
    }
}

void KeyTable::settle(ui::Form& form, Clash clash) {
    const bool can_swap = clash.slot.key != ui::Key::None;
    const ui::KeyboardLayout& layout = form.input().layout;
    const std::string pressed = caption_of(clash.slot.action, clash.wanted, layout);
    const std::string taken = caption_of(clash.rival.action, clash.rival.key, layout);
    std::string message = fmt::format("{} is bound to {}.", taken, label_of(clash.rival.action));
    if (pressed != taken) {
        message += fmt::format(" On this layout it is stored under the same name as {}.", pressed);
    }
    if (const auto other = bindings_->owner_of(clash.wanted, profile::InputContext::CommandView);
        other && other != clash.rival.action && applies_in(context_of(clash.slot.action), *other)) {
        message += fmt::format(" It would also be taken from {}.", label_of(*other));
    }
    ui::Names answers{"Move it here", "Cancel"};
    if (can_swap) {
        message += fmt::format(" Swapping gives that action {} instead.",
                               caption_of(clash.rival.action, clash.slot.key, layout));
        answers.insert(answers.begin(), "Swap");
    }
    if (const std::optional<int> answer = ui::ask(form, "Already in use", message, answers)) {
        dialog_ = {};
        if (const std::string& choice = answers.at(*answer); choice != "Cancel") {
            rebind({{clash.slot, clash.wanted},
                    {clash.rival, choice == "Swap" ? clash.slot.key : ui::Key::None}});
        }
    }
}

void KeyTable::rebind(std::initializer_list<std::pair<Slot, ui::Key>> changes) {
    profile::Bindings changed = *bindings_;
    for (const auto& [slot, key] : changes) {
        std::vector<ui::Key> keys = bindings_->keys(slot.action);
        if (slot.key == ui::Key::None) {
            keys.push_back(key);
        }
        std::replace(keys.begin(), keys.end(), slot.key, key);
        changed.assign(slot.action, keys);
    }
    if (keys_on(changed, Action::Menu, false).empty() &&
        !keys_on(*bindings_, Action::Menu, false).empty()) {
        dialog_ = MenuNeedsKey{};
    } else {
        *bindings_ = changed;
    }
}

} // namespace mazewars::screens
