// The things that a mode puts in the maze, and what players may ask of them. The engine sends,
// hides, interpolates and records every kind alike; only the mode knows what the numbers mean.
#pragma once

#include "mazewars/base/angle.hpp"
#include "mazewars/maze/maze.hpp"
#include "mazewars/rules/player.hpp"

#include <optional>
#include <vector>

namespace mazewars {

/// The mode assigns them.
enum class EntityId : std::uint16_t {};

struct EntityIdRange {
    std::size_t first = 0;
    std::size_t count = 0;

    [[nodiscard]] constexpr bool contains(EntityId id) const {
        return static_cast<std::size_t>(id) - first < count;
    }
};

/// No mode may use these. In a View they are the pickups: see pickups.hpp.
inline constexpr EntityIdRange engine_ids{0x8000, 1024};

/// A world has no more than this many.
inline constexpr std::size_t max_entities = 4096;

struct Entity {
    EntityId id{};
    /// A place in `ModeSpec::entity_kinds`; beyond them for one of the engine's.
    std::uint8_t kind = 0;
    Side side = Side::None;
    /// Inside the maze. A move of over half a cell in a tick is drawn as a jump.
    Point position;
    Angle heading;
    std::uint8_t state = 0;
    std::uint8_t counter = 0;
    /// A player who has to do with it, such as a flag's carrier.
    std::optional<PlayerId> player;

    friend bool operator==(const Entity&, const Entity&) = default;
};

/// A reliable request to the mode. Nothing in it can be trusted.
struct Order {
    static constexpr std::size_t max_units = 64;

    std::uint8_t verb = 0;
    std::vector<EntityId> units;
    std::optional<Cell> cell;
    std::optional<EntityId> target;

    friend bool operator==(const Order&, const Order&) = default;
};

} // namespace mazewars
