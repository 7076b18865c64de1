#include "bots/input_limits.hpp"

#include <algorithm>

namespace mazewars::bots {
namespace {

/// A shot is aimed briskly. Otherwise the turn eases off as it nears its end, as a hand's does.
Angle turned(Angle heading, const MoveIntent& intent, int speed) {
    const int left = turn_between(heading, intent.look);
    return heading + Angle::units(std::clamp(intent.fire ? left : left / 4, -speed, speed));
}

/// Sets the keys that come closest to walking along `way` at `pace`, of `Command::full`.
void press_toward(Command& command, Point way, int pace) {
    const Point ahead = direction(command.heading);
    const int forward = dot(way, ahead).raw;
    const int strafe = dot(way, right_of(ahead)).raw;
    const std::int64_t most = std::max(std::abs(forward), std::abs(strafe));
    if (most == 0) {
        return;
    }
    const auto share = [&](std::int64_t part) {
        return static_cast<std::int8_t>((part * 2 * pace + (part < 0 ? -most : most)) / (2 * most));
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
        command.peek = static_cast<std::int8_t>(intent.peek);
        press_toward(command, intent.walk, intent.creep ? 1 : Command::full);
    }
    return commands;
}

} // namespace mazewars::bots
