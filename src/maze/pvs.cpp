// A PVS is computed by the precise permissive field of view algorithm. Each quadrant is swept
// outward a diagonal at a time, keeping the beams of lines that no wall has cut off yet. A wall
// narrows a beam or splits it.
#include "mazewars/maze/pvs.hpp"

#include <algorithm>
#include <utility>

namespace mazewars {
namespace {

/// A line through two corners of the grid, in a quadrant's own axes.
struct Edge {
    Cell near;
    Cell far;

    /// Positive if `corner` is on the steep side of the line, and negative on the shallow side.
    [[nodiscard]] int side_of(Cell corner) const {
        return (far.x - near.x) * (corner.y - near.y) - (far.y - near.y) * (corner.x - near.x);
    }
};

/// A wall's corner that has narrowed a beam, and the place of the one before it on that side.
struct Bump {
    Cell corner;
    int earlier = -1;
};

struct Beam {
    Edge shallow;
    Edge steep;
    int shallow_bump = -1;
    int steep_bump = -1;

    /// Whether it has closed to a line that only grazes the cell that it comes from.
    [[nodiscard]] bool closed() const {
        return shallow.side_of(steep.near) == 0 && shallow.side_of(steep.far) == 0 &&
               (shallow.side_of({0, 1}) == 0 || shallow.side_of({1, 0}) == 0);
    }
};

class QuadrantSweep {
public:
    /// Adds to `seen` what is visible from `from` toward `signs`, which are 1 or -1.
    void run(const Maze& maze, Cell from, Cell signs, int range, std::vector<Cell>& seen) {
        beams_.assign(1, {.shallow = {{0, 1}, {range + 1, 0}}, .steep = {{1, 0}, {0, range + 1}}});
        bumps_.clear();
        for (int diagonal = 1; diagonal <= 2 * range && !beams_.empty(); ++diagonal) {
            std::size_t beam = 0;
            for (int y = std::max(0, diagonal - range); y <= std::min(diagonal, range); ++y) {
                const Cell square{diagonal - y, y};
                while (beam < beams_.size() && beams_[beam].steep.side_of(low(square)) >= 0) {
                    ++beam;
                }
                if (beam == beams_.size()) {
                    break;
                }
                if (beams_[beam].shallow.side_of(high(square)) <= 0) {
                    continue;
                }
                const Cell cell = from + Cell{square.x * signs.x, square.y * signs.y};
                if (maze.is_floor(cell)) {
                    seen.push_back(cell);
                } else {
                    block(beam, square);
                }
            }
        }
    }

private:
    /// A square's corners furthest to the shallow and to the steep side.
    static Cell low(Cell square) { return {square.x + 1, square.y}; }
    static Cell high(Cell square) { return {square.x, square.y + 1}; }

    /// Replaces a beam by what passes on either side of a wall.
    void block(std::size_t place, Cell square) {
        Beam below = beams_[place];
        Beam above = below;
        const bool passes_below = below.shallow.side_of(low(square)) > 0;
        const bool passes_above = above.steep.side_of(high(square)) < 0;
        auto next = beams_.erase(beams_.begin() + static_cast<std::ptrdiff_t>(place));
        if (passes_above) {
            above.shallow_bump = narrow(above.shallow, high(square), above.shallow_bump);
            pivot(above.shallow, above.steep_bump, -1);
            next = above.closed() ? next : beams_.insert(next, above);
        }
        if (passes_below) {
            below.steep_bump = narrow(below.steep, low(square), below.steep_bump);
            pivot(below.steep, below.shallow_bump, 1);
            if (!below.closed()) {
                beams_.insert(next, below);
            }
        }
    }

    int narrow(Edge& edge, Cell corner, int earlier) {
        edge.far = corner;
        bumps_.push_back({corner, earlier});
        return static_cast<int>(bumps_.size()) - 1;
    }

    /// Swings an edge's near end clear of the other side's bumps, which must not be on its `wrong`
    /// side.
    void pivot(Edge& edge, int bump, int wrong) const {
        for (; bump >= 0; bump = bumps_[bump].earlier) {
            if (edge.side_of(bumps_[bump].corner) * wrong > 0) {
                edge.near = bumps_[bump].corner;
            }
        }
    }

    /// From shallow to steep.
    std::vector<Beam> beams_;
    std::vector<Bump> bumps_;
};

} // namespace

CellSet::CellSet(const CellBox& bounds)
    : bounds_(bounds), row_words_(bounds.high.x / 64 - bounds.low.x / 64 + 1),
      words_(place_of(bounds.high) + 1) {}

void CellSet::add(const CellSet& other) {
    const auto [low, high] = other.bounds_;
    auto word = other.words_.begin();
    for (int y = low.y; y <= high.y; ++y) {
        for (std::size_t place = place_of({low.x, y}); place <= place_of({high.x, y}); ++place) {
            words_[place] |= *word++;
        }
    }
}

Pvs::Pvs(const Maze& maze, Cell from, int range) : from_(from) {
    std::vector<Cell> cells{from};
    QuadrantSweep sweep;
    for (const Cell signs : {Cell{1, 1}, Cell{-1, 1}, Cell{-1, -1}, Cell{1, -1}}) {
        sweep.run(maze, from, signs, range, cells);
    }
    CellBox bounds{from, from};
    for (const Cell cell : cells) {
        bounds = bounds.with({cell, cell});
    }
    cells_ = CellSet(bounds);
    for (const Cell cell : cells) {
        // Two quadrants share each axis.
        size_ += cells_.contains(cell) ? 0 : 1;
        cells_.add(cell);
    }
}

const Pvs& PvsCache::work_out(const Maze& maze, Cell cell) {
    constexpr std::size_t most_kept = 6000;
    places_.resize(maze.area());
    std::size_t place = sets_.size();
    if (place < most_kept) {
        sets_.emplace_back(maze, cell, range_);
    } else {
        place = std::exchange(oldest_, (oldest_ + 1) % most_kept);
        places_[maze.index(sets_[place].from())] = 0;
        sets_[place] = Pvs(maze, cell, range_);
    }
    places_[maze.index(cell)] = static_cast<std::uint16_t>(place + 1);
    return sets_[place];
}

} // namespace mazewars
