// What a commander has, and which of it they have selected. The server is told neither.
#pragma once

#include "mazewars/hud/hud_frame.hpp"
#include "siege.hpp"

#include <array>
#include <span>

namespace mazewars::modes::siege {

using UnitIds = std::vector<EntityId>;

/// One player's part of a battlefield.
struct Holdings {
    PlayerId player{};
    Side side = Side::None;
    std::vector<Unit> tanks;
    std::optional<Unit> factory;
    Production production;
    /// Their side's.
    int beacons = 0;
};

[[nodiscard]] Holdings holdings_of(const protocol::Member& member, const Battlefield& field);

[[nodiscard]] UnitIds ids_of(std::span<const Unit> units);

/// A tank or a factory; null if there is none.
[[nodiscard]] const Unit* standing_unit(const Battlefield& field, EntityId id);

/// The tank or the factory that is drawn at `point`, or within `slack` cells of it. A tank that
/// stands in a factory comes first.
[[nodiscard]] std::optional<EntityId> unit_under(const Battlefield& field, glm::vec2 point,
                                                 float slack);

/// Those that touch the box with these opposite corners.
[[nodiscard]] UnitIds tanks_within(std::span<const Unit> tanks, glm::vec2 corner,
                                   glm::vec2 opposite);

/// Some of the player's tanks; or one other thing, such as their factory or an enemy to look at.
class Selection {
public:
    static constexpr int groups = 9;

    /// In order of id.
    [[nodiscard]] const UnitIds& ids() const { return ids_; }
    [[nodiscard]] bool has(EntityId id) const { return std::ranges::binary_search(ids_, id); }
    /// Those of `own` tanks that are selected.
    [[nodiscard]] std::vector<Unit> among(std::span<const Unit> own) const;

    void set(UnitIds ids);
    /// Drops what has been destroyed or has gone into the fog, from the groups too.
    void prune(const Battlefield& field);

    /// `group` is from 0. A tank may be in several.
    void store(int group, UnitIds tanks) { groups_.at(group) = std::move(tanks); }
    [[nodiscard]] const UnitIds& group(int group) const { return groups_.at(group); }
    /// The first that has it.
    [[nodiscard]] std::optional<int> group_of(EntityId id) const;

private:
    UnitIds ids_;
    std::array<UnitIds, groups> groups_;
};

} // namespace mazewars::modes::siege
