#include "bots/input_limits.hpp"

#include <algorithm>

namespace mazewars::bots {
namespace {

/// A shot is aimed briskly. Otherwise the turn eases off as it nears its end, as a hand's does.
Angle turned(Angle heading, const MoveIntent& intent, int speed) {
    const int left = turn_between(heading, intent.look);
    return heading + Angle::units(std::clamp(intent.fire ? left : left / 4, -speed, speed));
}

/// Sets the keys that come closest to walking along `way` at full speed.
void press_toward(Command& command, Point way) {
    const Point ahead = direction(command.heading);
    const int forward = dot(way, ahead).raw;
    const int strafe = dot(way, right_of(ahead)).raw;
    const std::int64_t most = std::max(std::abs(forward), std::abs(strafe));
    if (most == 0) {
        return;
    }
    const auto share = [&](std::int64_t part) {
        return static_cast<std::int8_t>((part * 2 * Command::full + (part < 0 ? -most : most)) /
                                        (2 * most));
    };
    command.forward = share(forward);
    command.strafe = share(strafe);
}

} // namespace

std::array<Command, steps_per_tick> commands_for(const MoveIntent& intent, Angle heading,
                                                 const Talent& talent) {
    std::array<Command, steps_per_tick> commands;
    for (Command& command : commands) {
        heading = turned(heading, intent, talent.turn_speed);
        command.heading = heading;
        command.fire = intent.fire && heading == intent.look;
        command.ability = intent.ability;
        press_toward(command, intent.walk);
    }
    return commands;
}

} // namespace mazewars::bots
