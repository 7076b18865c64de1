// What a player can do, and which keys and buttons do it.
#pragma once

#include "mazewars/base/key.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace mazewars::profile {

enum class Action : std::uint8_t {
    Forward,
    Back,
    StepLeft,
    StepRight,
    TurnLeft,
    TurnRight,
    Fire,
    Ability,
    PeekLeft,
    PeekRight,
    /// Whatever the mode makes of it.
    Use,
    Leaderboard,
    Map,
    CloseUp,
    Chat,
    TeamChat,
    NetworkGraph,
    Menu,
    FullScreen,
    Screenshot,
    // For a mode with an army.
    SwitchView,
    SpawnTank,
    CancelTank,
    Follow,
    SendTanks,
    // In its command view.
    Select,
    Deselect,
    SelectAll,
    SelectFactory,
    AttackMove,
    Stop,
    SetRally,
    JumpToAlert,
    PanUp,
    PanDown,
    PanLeft,
    PanRight,
};

inline constexpr std::size_t action_count = static_cast<std::size_t>(Action::PanRight) + 1;

inline constexpr auto actions = [] {
    std::array<Action, action_count> all{};
    for (std::size_t place = 0; place < action_count; ++place) {
        all[place] = static_cast<Action>(place);
    }
    return all;
}();

/// As in the settings file: "step_left".
[[nodiscard]] std::string_view name_of(Action action);
/// As players read it: "Step left".
[[nodiscard]] std::string_view label_of(Action action);

/// Actions that are held go by where a key is, so that WASD keeps its shape on any layout. The
/// others are shortcuts, and go by the letter on the key.
[[nodiscard]] constexpr bool goes_by_position(Action action) {
    return action <= Action::Leaderboard || action >= Action::PanUp;
}

/// The view in which an action can be taken. A key may do one thing in each.
enum class InputContext : std::uint8_t { FirstPerson, CommandView, Both };

[[nodiscard]] constexpr InputContext context_of(Action action) {
    return action <= Action::Use || action == Action::CloseUp || action == Action::SendTanks
               ? InputContext::FirstPerson
           : action >= Action::Select ? InputContext::CommandView
                                      : InputContext::Both;
}

/// Whether the action can be taken in that context, or in a part of it.
[[nodiscard]] constexpr bool applies_in(InputContext context, Action action) {
    return context == InputContext::Both || context_of(action) == InputContext::Both ||
           context_of(action) == context;
}

/// The key to store when the player makes `press` to choose one for `action`.
[[nodiscard]] Key key_to_bind(Action action, const Press& press);

/// False for the left stick, which always walks.
[[nodiscard]] bool can_bind(Key key);

class Bindings {
public:
    static constexpr std::size_t max_keys = 6;

    /// The default controls.
    Bindings();

    /// The first is the one to show in a hint. May be empty.
    [[nodiscard]] const std::vector<Key>& keys(Action action) const;
    [[nodiscard]] std::optional<Action> owner_of(Key key,
                                                 InputContext context = InputContext::Both) const;

    /// What a press does. Where a layout puts a shortcut's letter on a key that is bound by
    /// position, the position wins.
    [[nodiscard]] std::optional<Action>
    action_for(const Press& press, InputContext context = InputContext::FirstPerson) const;
    /// Pressed in this update, and not by key repeat.
    [[nodiscard]] bool pressed(Action action, const KeyState& state) const;
    /// For the actions that go by position.
    [[nodiscard]] bool held(Action action, const KeyState& state) const;

    /// Gives `action` these keys and no others, and takes them from whichever actions had them in
    /// the same view. Repeats, and those past `max_keys`, are dropped.
    void assign(Action action, const std::vector<Key>& keys);

    friend bool operator==(const Bindings&, const Bindings&) = default;

private:
    std::array<std::vector<Key>, action_count> keys_;
};

} // namespace mazewars::profile
