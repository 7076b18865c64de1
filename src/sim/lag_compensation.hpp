// **Lag compensation.** The server rewinds the targets to what the shooter saw. A shot leaves at
// the moment that its shooter's screen showed (`Command::seen_at`), at most
// `MatchRules::max_rewind` ago, and is flown up to the present at once, against where each
// PoseHistory has the others at each moment.
#pragma once

#include "mazewars/sim/mode.hpp"

#include <optional>
#include <variant>

namespace mazewars::sim {

/// Adds the shot that a move of `shooter` has just fired, as of `moment` or as near to it as is
/// allowed.
void launch(World& world, Player& shooter, const Moved& moved, Subtick moment);

/// Adds a shell from one of `owner`'s entities. It leaves now, and so needs no rewind.
void launch_shell(World& world, const Player& owner, Point origin, Angle heading);

/// Adds the rebound of each shot that has reached its wall, as of when it did, so that a bounce is
/// rewound like the shot itself. False if there are none.
bool launch_rebounds(World& world);

struct Contact {
    Subtick at{};
    std::variant<PlayerId, EntityId> target;
};

/// The first thing that a shot touches between where it has been flown to and the present.
[[nodiscard]] std::optional<Contact> first_contact(const World& world, const Mode& mode,
                                                   const Projectile& projectile);

/// Marks every shot as flown to the present, and drops the shots and gunshots that are long over.
void retire_shots(World& world);

} // namespace mazewars::sim
