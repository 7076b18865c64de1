#include "mazewars/protocol/evening.hpp"

#include <algorithm>

namespace mazewars::protocol {

int NextGameBallot::votes_for(int game) const {
    return static_cast<int>(std::ranges::count(votes, game, &Vote::game));
}

std::optional<int> NextGameBallot::choice_of(PlayerId voter) const {
    const auto found = std::ranges::find(votes, voter, &Vote::voter);
    return found != votes.end() ? std::optional(found->game) : std::nullopt;
}

std::vector<int> NextGameBallot::leaders() const {
    std::vector<int> best{0};
    for (int game = 1; game < std::ssize(games); ++game) {
        const int lead = votes_for(game) - votes_for(best.front());
        if (lead > 0) {
            best = {game};
        } else if (lead == 0 && votes_for(game) > 0) {
            best.push_back(game);
        }
    }
    return best;
}

Maze ballot_picture(const Maze& maze) {
    constexpr int most = NextGame::max_picture_side;
    const int block = (std::max(maze.width(), maze.height()) + most - 1) / most;
    if (block <= 1) {
        return maze;
    }
    Maze picture((maze.width() + block - 1) / block, (maze.height() + block - 1) / block);
    for (const Cell cell : picture.cells()) {
        int floors = 0;
        for (const Cell within : CellRange{block, block}) {
            floors += maze.is_floor(Cell{cell.x * block, cell.y * block} + within) ? 1 : 0;
        }
        picture.set(cell, 2 * floors > block * block ? Tile::Floor : Tile::Wall);
    }
    return picture;
}

} // namespace mazewars::protocol
