#include "mazewars/hud/steering.hpp"

#include "mazewars/hud/palette.hpp"

#include <cmath>

namespace mazewars::hud {
namespace {

/// A turning key starts slowly, so that a tap can aim.
constexpr Duration key_reaches_full_turn = 180ms;
constexpr float key_first_turn = 0.3F;

std::int8_t push_of(int keys, float stick) {
    const int push = keys * Command::full + static_cast<int>(std::lround(stick * Command::full));
    return static_cast<std::int8_t>(std::clamp(push, -Command::full, Command::full));
}

} // namespace

bool Steering::active(profile::Action action, const ui::Input& input,
                      const profile::Bindings& bindings) const {
    return std::ranges::any_of(bindings.keys(action), [&](ui::Key key) {
        return input.pressed(key) || (input.held(key) && !stale_[static_cast<std::size_t>(key)]);
    });
}

Command Steering::steer(const ui::Input& input, const profile::Controls& controls, Angle heading,
                        Duration elapsed) {
    using enum profile::Action;
    stale_ &= input.down;
    const auto on = [&](profile::Action action) {
        return active(action, input, controls.bindings);
    };
    const auto axis = [&](profile::Action less, profile::Action more) {
        return static_cast<int>(on(more)) - static_cast<int>(on(less));
    };

    const int key_turn = axis(TurnLeft, TurnRight);
    key_turning_for_ = key_turn == 0 ? 0us : key_turning_for_ + elapsed;
    const float ramp = std::min(1.F, key_first_turn + seconds_of(key_turning_for_) /
                                                          seconds_of(key_reaches_full_turn));
    // Squared, so that the first half of the stick's travel is for aiming.
    const float stick = input.right_stick.x * std::abs(input.right_stick.x);
    const float degrees_per_second =
        static_cast<float>(key_turn) * ramp * key_degrees_per_second +
        stick * stick_degrees_per_second * profile::from_percent(controls.stick_sensitivity);
    const float degrees = degrees_per_second * seconds_of(elapsed) +
                          input.motion.x * degrees_per_mouse_count *
                              profile::from_percent(controls.mouse_sensitivity);
    const float units = std::fmod(degrees, 360.F) * Angle::turn / 360 + spare_units_;
    spare_units_ = units - std::round(units);

    return {.forward = push_of(axis(Back, Forward), -input.left_stick.y),
            .strafe = push_of(axis(StepLeft, StepRight), input.left_stick.x),
            .peek = static_cast<std::int8_t>(axis(PeekLeft, PeekRight)),
            .fire = on(Fire),
            .ability = on(Ability),
            .heading = heading + Angle::units(static_cast<int>(std::lround(units)))};
}

Command Steering::rest(const ui::Input& input, Angle heading) {
    stale_ = input.down;
    key_turning_for_ = {};
    return {.heading = heading};
}

} // namespace mazewars::hud
