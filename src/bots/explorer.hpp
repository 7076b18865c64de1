// Where a bot has looked lately, and so where it should look next.
#pragma once

#include "bots/situation.hpp"

#include <vector>

namespace mazewars::bots {

class Explorer {
public:
    explicit Explorer(const Maze& maze);

    /// Notes the corridors that can be seen from the bot's cell.
    void look_around(const Situation& situation);

    /// A floor cell not far off that has gone long unseen; by choice, one that lies ahead.
    [[nodiscard]] Cell next_goal(const Situation& situation) const;

private:
    [[nodiscard]] std::size_t patch_of(Cell cell) const;

    int patch_side_;
    int patches_across_;
    /// For each small square of cells, the second of the match at which it was last seen, wrapped.
    std::vector<std::uint16_t> seen_at_;
    Cell last_cell_{-1, -1};
};

} // namespace mazewars::bots
