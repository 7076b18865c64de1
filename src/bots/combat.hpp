// Aiming and footwork.
#pragma once

#include "bots/memory.hpp"

namespace mazewars::bots {

/// The state of a bot's hand and feet in a fight.
class Fighter {
public:
    /// Turns to where the shot will meet the target, give or take its error, and fires if the way
    /// is clear.
    [[nodiscard]] MoveIntent aim(const Situation& situation, const Target& target);

    /// The way to walk: toward its favourite range, weaving.
    [[nodiscard]] Point footwork(const Situation& situation, const Target& target);

private:
    /// How far its hand is off, in Angle units, and until when.
    int error_ = 0;
    Tick error_until_ = Tick::min();
    /// 1 to the right, -1 to the left or 0, and until when.
    int weave_ = 0;
    Tick weave_until_ = Tick::min();
    bool closing_ = true;
    /// The first and the latest tick of the present fight.
    Tick engaged_at_{};
    Tick fought_at_ = Tick::min();
};

/// The way to walk to get clear of the shots that would hit, if any would.
[[nodiscard]] std::optional<Point> dodge(const Situation& situation,
                                         std::span<const Incoming> shots);

} // namespace mazewars::bots
