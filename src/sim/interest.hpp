// The two visibility tests that interest management chooses between: a generous one for clients,
// and an exact one for bots. Each answers the same four questions.
#pragma once

#include "mazewars/maze/pvs.hpp"
#include "mazewars/sim/world.hpp"

#include <array>
#include <span>

namespace mazewars::sim {

/// A client's area of interest: the union of the potentially visible sets of every cell that their
/// eye can reach within the lookahead. It works in whole cells, so its answers change seldom. False
/// walls hide nothing from it, since they may vanish at any moment.
///
/// A PVS is worked out only when those in the cache do not show a thing, from the player's own cell
/// outward, and within the player's share of a budget for the tick. So under load the margin takes
/// a few ticks to reach its width. Nothing hidden is ever sent to save work.
class InterestArea {
public:
    InterestArea(const World& world, PvsCache& pvs_cache, const Player& observer,
                 Duration lookahead);

    [[nodiscard]] bool sees(const Player& other) const;
    [[nodiscard]] bool sees(Cell false_wall) const;
    [[nodiscard]] bool sees(const Projectile& projectile) const;
    [[nodiscard]] bool sees(const Entity& entity) const;

private:
    [[nodiscard]] std::span<const Cell> viewpoints() const {
        return std::span(viewpoints_).first(viewpoint_count_);
    }
    /// False if no PVS that could reach `place` is missing, or the budget is spent.
    bool work_out_another(const CellBox& place) const;
    /// Whether `test`, which looks only within `place`, holds with as many PVSs as can be had.
    template <typename Test>
    [[nodiscard]] bool passes(const CellBox& place, Test test) const;
    [[nodiscard]] bool in_a_known_pvs(Cell cell) const;
    [[nodiscard]] bool may_see(Point point, Fixed margin) const;

    const World& world_;
    PvsCache& pvs_cache_;
    mutable int budget_;
    /// How far from an opponent of each role a cell in sight may be, for them to be sent.
    std::array<Fixed, roles.size()> margins_;
    /// The cells that the eye can reach: at most a square of seven by seven.
    std::array<Cell, 49> viewpoints_;
    std::size_t viewpoint_count_ = 0;
    /// The bounding box of all that may be seen from them.
    CellBox bounds_;
    /// The cache had the PVS of each.
    bool complete_ = true;
};

/// What is on a player's screen at this moment.
class LineOfSight {
public:
    LineOfSight(const World& world, PvsCache& pvs_cache, const Player& observer);

    [[nodiscard]] bool sees(const Player& other) const;
    [[nodiscard]] bool sees(Cell false_wall) const;
    [[nodiscard]] bool sees(const Projectile& projectile) const;
    [[nodiscard]] bool sees(const Entity& entity) const;

private:
    [[nodiscard]] bool faces(Point point, Fixed width) const;
    [[nodiscard]] bool unobstructed(Point point) const;

    const World& world_;
    Point eye_;
    Point ahead_;
    const Pvs& pvs_;
};

} // namespace mazewars::sim
