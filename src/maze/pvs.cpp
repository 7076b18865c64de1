// A PVS is computed by the precise permissive field of view algorithm. Each quadrant is swept
// outward a row at a time, keeping the beams of lines that no wall has cut off yet. A wall narrows
// a beam or splits it.
#include "mazewars/maze/pvs.hpp"

#include <algorithm>
#include <bit>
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

/// Floor cells side by side, from `first` to `last`.
struct SeenRun {
    int y = 0;
    int first = 0;
    int last = 0;
};

class QuadrantSweep {
public:
    QuadrantSweep(const Maze& maze, Cell from, int range)
        : maze_(maze), from_(from), range_(range) {}

    /// Adds to `seen` what is visible toward `signs`, which are 1 or -1.
    void run(Cell signs, std::vector<SeenRun>& seen) {
        signs_ = signs;
        next_.assign(1, {.shallow = {{0, 1}, {range_ + 1, 0}}, .steep = {{1, 0}, {0, range_ + 1}}});
        bumps_.clear();
        for (int y = 0; y <= range_ && !next_.empty(); ++y) {
            beams_.swap(next_);
            next_.clear();
            for (const Beam& beam : beams_) {
                cross_row(beam, y, seen);
            }
        }
    }

private:
    /// A square's corners furthest to the shallow and to the steep side.
    static Cell low(Cell square) { return {square.x + 1, square.y}; }
    static Cell high(Cell square) { return {square.x, square.y + 1}; }

    /// The first square of a row whose low corner is inside the steep edge.
    static int first_in(const Beam& beam, int y) {
        const auto [run, rise] = beam.steep.far - beam.steep.near;
        return run <= 0 ? beam.steep.near.x - (run < 0 && y > 0 ? 1 : 0)
                        : beam.steep.near.x + run * (y - beam.steep.near.y) / rise;
    }

    /// The last whose high corner is inside the shallow edge.
    [[nodiscard]] int last_in(const Beam& beam, int y) const {
        const auto [run, rise] = beam.shallow.far - beam.shallow.near;
        if (rise <= 0) {
            return range_;
        }
        const int reach = (run * (y + 1 - beam.shallow.near.y) + rise - 1) / rise;
        return std::min(range_, beam.shallow.near.x + reach - 1);
    }

    /// Notes the floor that a beam meets in a row, and keeps for the next what passes the walls.
    void cross_row(Beam beam, int y, std::vector<SeenRun>& seen) {
        const int row = from_.y + y * signs_.y;
        const auto column = [&](int x) { return from_.x + x * signs_.x; };
        const int last = last_in(beam, y);
        int x = first_in(beam, y);
        if (x > range_) {
            return;
        }
        for (; x <= last; ++x) {
            const int first = x;
            while (x <= last && maze_.is_floor({column(x), row})) {
                ++x;
            }
            if (x > first) {
                const auto [left, right] = std::minmax({column(first), column(x - 1)});
                seen.push_back({row, left, right});
            }
            if (x <= last && !split(beam, {x, y})) {
                return;
            }
        }
        next_.push_back(beam);
    }

    /// Keeps what passes on a wall's steep side, and narrows `beam` to what passes on its shallow
    /// side. False if nothing does.
    bool split(Beam& beam, Cell square) {
        if (beam.steep.side_of(high(square)) < 0) {
            Beam above = beam;
            above.shallow_bump = narrow(above.shallow, high(square), above.shallow_bump);
            pivot(above.shallow, above.steep_bump, -1);
            if (!above.closed()) {
                next_.push_back(above);
            }
        }
        // A wall in the first row leaves the shallow edge lying along the second row's low corners.
        const int side = beam.shallow.side_of(low(square));
        if (side < 0 || (side == 0 && (square.y > 1 || low(square).x >= beam.shallow.far.x))) {
            return false;
        }
        beam.steep_bump = narrow(beam.steep, low(square), beam.steep_bump);
        pivot(beam.steep, beam.shallow_bump, 1);
        return !beam.closed();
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

    const Maze& maze_;
    Cell from_;
    int range_;
    Cell signs_;
    /// Those that enter this row, and those that leave it.
    std::vector<Beam> beams_;
    std::vector<Beam> next_;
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

void CellSet::add_row(int y, int first, int last) {
    for (int x = first; x <= last; x = (x | 63) + 1) {
        words_[place_of({x, y})] |= UINT64_MAX >> (63 - std::min(last - x, 63)) << (x % 64);
    }
}

int CellSet::size() const {
    int cells = 0;
    for (const std::uint64_t word : words_) {
        cells += std::popcount(word);
    }
    return cells;
}

Pvs::Pvs(const Maze& maze, Cell from, int range) : from_(from) {
    std::vector<SeenRun> runs{{from.y, from.x, from.x}};
    QuadrantSweep sweep(maze, from, range);
    for (const Cell signs : {Cell{1, 1}, Cell{-1, 1}, Cell{-1, -1}, Cell{1, -1}}) {
        sweep.run(signs, runs);
    }
    CellBox bounds{from, from};
    for (const auto& [y, first, last] : runs) {
        bounds = bounds.with({{first, y}, {last, y}});
    }
    cells_ = CellSet(bounds);
    for (const auto& [y, first, last] : runs) {
        cells_.add_row(y, first, last);
    }
    size_ = cells_.size();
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
