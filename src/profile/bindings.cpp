#include "mazewars/profile/bindings.hpp"

#include <algorithm>

namespace mazewars::profile {
namespace {

struct ActionSpec {
    std::string_view name;
    std::string_view label;
    /// Padded with `Key::None`.
    std::array<Key, 4> default_keys;
};

constexpr std::array<ActionSpec, action_count> action_specs{{
    {"forward", "Walk forward", {Key::W, Key::Up}},
    {"back", "Walk back", {Key::S, Key::Down}},
    {"step_left", "Step left", {Key::A}},
    {"step_right", "Step right", {Key::D}},
    {"turn_left", "Turn left", {Key::Left}},
    {"turn_right", "Turn right", {Key::Right}},
    {"fire", "Fire", {Key::MouseLeft, Key::Space, Key::PadRightTrigger}},
    {"ability", "Ability", {Key::MouseRight, Key::LeftShift, Key::RightShift, Key::PadLeftTrigger}},
    {"peek_left", "Peek left", {Key::Q, Key::PadLeftShoulder}},
    {"peek_right", "Peek right", {Key::E, Key::PadRightShoulder}},
    {"use", "Use or drop", {Key::F, Key::PadX}},
    {"leaderboard", "Leaderboard", {Key::Tab, Key::PadBack}},
    {"map", "Large map", {Key::M, Key::PadY}},
    {"close_up", "Minimap close-up", {Key::V, Key::PadRightStick}},
    {"chat", "Chat", {Key::T, Key::Enter}},
    {"team_chat", "Team chat", {Key::Y}},
    {"network_graph", "Network graph", {Key::F3}},
    {"menu", "Menu", {Key::Escape, Key::PadStart}},
    {"full_screen", "Full screen", {Key::F11}},
    {"screenshot", "Screenshot", {Key::F12}},
    {"switch_view", "Switch view", {Key::C, Key::PadUp}},
    {"spawn_tank", "Spawn Tank", {Key::B, Key::PadRight}},
    {"cancel_tank", "Cancel a tank", {Key::N, Key::PadLeft}},
    {"follow", "Follow me", {Key::G, Key::PadDown}},
    {"send_tanks", "Send to crosshair", {Key::R, Key::PadA}},
    {"select", "Select or order", {Key::MouseLeft, Key::PadA}},
    {"deselect", "Deselect", {Key::MouseRight, Key::PadB}},
    {"select_all", "Select all", {Key::Q, Key::PadLeftShoulder}},
    {"select_factory", "Select factory", {Key::H, Key::PadRightStick}},
    {"attack_move", "Attack-move", {Key::A, Key::PadX}},
    {"stop", "Stop", {Key::S, Key::PadLeftStick}},
    {"set_rally", "Set rally point", {Key::R}},
    {"jump_to_alert", "Jump to alert", {Key::Space, Key::PadRightShoulder}},
    {"pan_up", "Pan up", {Key::Up}},
    {"pan_down", "Pan down", {Key::Down}},
    {"pan_left", "Pan left", {Key::Left}},
    {"pan_right", "Pan right", {Key::Right}},
}};

std::size_t place_of(Action action) {
    return static_cast<std::size_t>(action);
}

bool has(const std::vector<Key>& keys, Key key) {
    return std::find(keys.begin(), keys.end(), key) != keys.end();
}

/// The key that a US keyboard marks as the pressed one is marked. A layout with no Latin letters
/// falls back on positions, as its users expect of shortcuts.
Key marked_key(const Press& press) {
    const bool lettered = (press.letter >= U'a' && press.letter <= U'z') ||
                          (press.key >= Key::A && press.key <= Key::Z);
    return lettered ? us_key_marked(press.letter).value_or(press.key) : press.key;
}

} // namespace

std::string_view name_of(Action action) {
    return action_specs.at(place_of(action)).name;
}

std::string_view label_of(Action action) {
    return action_specs.at(place_of(action)).label;
}

Key key_to_bind(Action action, const Press& press) {
    return goes_by_position(action) ? press.key : marked_key(press);
}

bool can_bind(Key key) {
    return key != Key::None && key < Key::StickUp;
}

Bindings::Bindings() {
    for (const Action action : actions) {
        const auto& defaults = action_specs.at(place_of(action)).default_keys;
        assign(action, {defaults.begin(), defaults.end()});
    }
}

const std::vector<Key>& Bindings::keys(Action action) const {
    return keys_.at(place_of(action));
}

std::optional<Action> Bindings::owner_of(Key key, InputContext context) const {
    for (const Action action : actions) {
        if (applies_in(context, action) && has(keys(action), key)) {
            return action;
        }
    }
    return std::nullopt;
}

std::optional<Action> Bindings::action_for(const Press& press, InputContext context) const {
    for (const bool by_position : {true, false}) {
        for (const Action action : actions) {
            if (goes_by_position(action) == by_position && applies_in(context, action) &&
                has(keys(action), key_to_bind(action, press))) {
                return action;
            }
        }
    }
    return std::nullopt;
}

bool Bindings::pressed(Action action, const KeyState& state) const {
    return state.press && !state.press->repeat &&
           action_for(*state.press, context_of(action)) == action;
}

bool Bindings::held(Action action, const KeyState& state) const {
    const std::vector<Key>& bound = keys(action);
    return std::any_of(bound.begin(), bound.end(), [&](Key key) { return state.held(key); });
}

void Bindings::assign(Action action, const std::vector<Key>& keys) {
    std::vector<Key> kept;
    for (const Key key : keys) {
        if (can_bind(key) && !has(kept, key) && kept.size() < max_keys) {
            kept.push_back(key);
        }
    }
    for (const Action other : actions) {
        if (applies_in(context_of(action), other)) {
            std::erase_if(keys_.at(place_of(other)), [&](Key key) { return has(kept, key); });
        }
    }
    keys_.at(place_of(action)) = std::move(kept);
}

} // namespace mazewars::profile
