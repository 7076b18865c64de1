// What a player can do, and which keys and buttons do it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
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
    Leaderboard,
    Map,
    Chat,
    TeamChat,
    NetworkGraph,
    Menu,
    FullScreen,
    Screenshot,
};

inline constexpr std::size_t action_count = static_cast<std::size_t>(Action::Screenshot) + 1;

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

/// Moving and fighting go by where a key is, so that WASD keeps its shape on any layout. The other
/// actions go by the letter on the key.
[[nodiscard]] constexpr bool goes_by_position(Action action) {
    return action <= Action::PeekRight;
}

/// Inputs are keys, mouse buttons and gamepad controls, under the names that the ui module gives.
class Bindings {
public:
    static constexpr std::size_t max_inputs = 6;

    /// The default controls.
    Bindings();

    /// The first is the one to show in a hint. May be empty.
    [[nodiscard]] const std::vector<std::string>& inputs(Action action) const;
    [[nodiscard]] bool binds(Action action, std::string_view input) const;
    [[nodiscard]] std::optional<Action> action_of(std::string_view input) const;

    /// Gives `action` these inputs and no others, and takes them from whichever actions had them:
    /// an input does one thing. Repeats, and those past `max_inputs`, are dropped.
    void assign(Action action, const std::vector<std::string>& inputs);

    friend bool operator==(const Bindings&, const Bindings&) = default;

private:
    std::array<std::vector<std::string>, action_count> inputs_;
};

} // namespace mazewars::profile
