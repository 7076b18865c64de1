// The two kinds of sight that `perceive` chooses between. Each answers the same three questions.
#pragma once

#include "mazewars/sim/world.hpp"

#include <array>

namespace mazewars::sim {

/// What a player might see from anywhere that their eye can be within a short time. It works in
/// whole cells, so its answers change seldom, and it looks through false walls, which may vanish.
class InterestArea {
public:
    InterestArea(const World& world, const Player& observer, Duration lookahead);

    [[nodiscard]] bool sees(const Player& other) const;
    [[nodiscard]] bool sees(Cell false_wall) const;
    /// Once it does, it does until the shot is gone.
    [[nodiscard]] bool sees(const Projectile& projectile) const;

private:
    [[nodiscard]] const Pvs& pvs_from(Cell viewpoint) const;
    [[nodiscard]] bool may_see(Cell cell) const;
    [[nodiscard]] bool may_see(Point point, Fixed margin) const;

    const World& world_;
    PlayerId observer_;
    /// How far from an opponent of each role a cell in sight may be, for them to be told.
    std::array<Fixed, roles.size()> margins_;
    /// The cells that the eye can reach: at most a square of seven by seven.
    std::array<Cell, 49> viewpoints_;
    std::size_t viewpoint_count_ = 0;
    /// Round all that they overlook.
    CellBox bounds_;
};

/// What is on a player's screen at this moment.
class LineOfSight {
public:
    LineOfSight(const World& world, const Player& observer);

    [[nodiscard]] bool sees(const Player& other) const;
    [[nodiscard]] bool sees(Cell false_wall) const;
    [[nodiscard]] bool sees(const Projectile& projectile) const;

private:
    [[nodiscard]] bool faces(Point point, Fixed width) const;
    [[nodiscard]] bool unobstructed(Point point) const;

    const World& world_;
    Point eye_;
    Point ahead_;
    const Pvs& pvs_;
};

} // namespace mazewars::sim
