// The two visibility tests that interest management chooses between: a generous one for clients,
// and an exact one for bots. Each answers the same four questions.
#pragma once

#include "mazewars/maze/pvs.hpp"
#include "mazewars/sim/world.hpp"

#include <array>

namespace mazewars::sim {

/// A client's area of interest: the union of the potentially visible sets of every cell that their
/// eye can reach within the lookahead. It works in whole cells, so its answers change seldom. False
/// walls hide nothing from it, since they may vanish at any moment.
class InterestArea {
public:
    InterestArea(const World& world, PvsCache& pvs_cache, const Player& observer,
                 Duration lookahead);

    [[nodiscard]] bool sees(const Player& other) const;
    [[nodiscard]] bool sees(Cell false_wall) const;
    [[nodiscard]] bool sees(const Projectile& projectile) const;
    [[nodiscard]] bool sees(const Entity& entity) const;

private:
    [[nodiscard]] const Pvs& pvs_from(Cell viewpoint) const;
    [[nodiscard]] bool may_see(Cell cell) const;
    [[nodiscard]] bool may_see(Point point, Fixed margin) const;

    const World& world_;
    PvsCache& pvs_cache_;
    /// How far from an opponent of each role a cell in sight may be, for them to be sent.
    std::array<Fixed, roles.size()> margins_;
    /// The cells that the eye can reach: at most a square of seven by seven.
    std::array<Cell, 49> viewpoints_;
    std::size_t viewpoint_count_ = 0;
    /// The bounding box of all that may be seen from them.
    CellBox bounds_;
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
