#pragma once

#include "mazewars/profile/settings.hpp"
#include "mazewars/rules/command.hpp"
#include "mazewars/ui/input.hpp"

namespace mazewars::hud {

/// Turns keys, the mouse and a gamepad into what the player's body is to do.
class Steering {
public:
    /// At 100% sensitivity.
    static constexpr float degrees_per_mouse_count = 0.11F;
    static constexpr float key_degrees_per_second = 200;
    static constexpr float stick_degrees_per_second = 260;

    /// `heading` is where the player faces now; `elapsed` is the time since the last update.
    [[nodiscard]] Command steer(const ui::Input& input, const profile::Controls& controls,
                                Angle heading, Duration elapsed);

    /// Stands still, while chat or a menu has the keys. What is held meanwhile counts as let go
    /// until it is pressed again.
    [[nodiscard]] Command rest(const ui::Input& input, Angle heading);

private:
    [[nodiscard]] bool active(profile::Action action, const ui::Input& input,
                              const profile::Bindings& bindings) const;

    std::bitset<ui::key_count> stale_;
    Duration key_turning_for_{};
    /// What is left of a turn too fine for an Angle.
    float spare_units_ = 0;
};

} // namespace mazewars::hud
