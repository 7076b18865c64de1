// A maze is planned on a lattice (rooms, a spanning tree, doors, loops), has its dead ends brought
// to the difficulty's aim (linked on, or added as alcoves) and is then painted by zone.
//
// Two draws from `Random` never share an expression whose order of evaluation is unspecified.
#include "mazewars/maze/generator.hpp"

#include "maze/lattice.hpp"

#include <algorithm>
#include <numeric>

namespace mazewars {
namespace {

/// Dead ends and alcoves are counted per thousand floor cells.
struct Style {
    int fewest_dead_ends;
    int aimed_dead_ends;
    int most_dead_ends;
    int alcoves;
    /// In a hundred steps, how often the tree sprouts elsewhere instead of growing at its tip.
    int branching;
    /// In a hundred steps, how often a corridor keeps its direction when it can.
    int straightness;
    int junctions_per_room;
    int junctions_per_loop;
    int doors_per_room;
};

constexpr std::array<Style, 3> styles{{
    {0, 24, 30, 20, 5, 60, 40, 16, 4},
    {40, 65, 90, 30, 25, 45, 55, 12, 3},
    {100, 125, 1000, 40, 70, 25, 80, 12, 2},
}};

/// A new link makes a loop worth running round only if the way between its ends is longer.
constexpr int shortest_loop_links = 5;

template <typename ServerSession>
void for_each_in(LatticeRoom room, ServerSession visit) {
    const Cell span = room.last - room.first;
    for (const Cell offset : CellRange{span.x + 1, span.y + 1}) {
        visit(room.first + offset);
    }
}

/// One room in each square of a coarse grid, so that rooms are spread out and never touch.
std::vector<LatticeRoom> place_rooms(Lattice& lattice, const Style& style, Random& random) {
    int pitch = 1;
    while (pitch * pitch < style.junctions_per_room) {
        ++pitch;
    }
    const Cell plots{std::max(1, (lattice.columns() + pitch / 2) / pitch),
                     std::max(1, (lattice.rows() + pitch / 2) / pitch)};
    std::vector<LatticeRoom> rooms;
    for (const Cell plot : CellRange{plots.x, plots.y}) {
        const auto stretch = [&](int at, int plot_count, int junctions) {
            const int low = at * junctions / plot_count + 1;
            const int high = (at + 1) * junctions / plot_count - 2;
            const int span =
                std::min(high - low, lattice.count() > 64 && random.chance(1, 2) ? 2 : 1);
            const int start = random.between(low, high - span);
            return std::pair{start, start + span};
        };
        const auto [left, right] = stretch(plot.x, plots.x, lattice.columns());
        const auto [top, bottom] = stretch(plot.y, plots.y, lattice.rows());
        const LatticeRoom room = rooms.emplace_back(LatticeRoom{{left, top}, {right, bottom}});
        for_each_in(room, [&](Cell junction) {
            if (junction.x < room.last.x) {
                lattice.link(junction, 0);
            }
            if (junction.y < room.last.y) {
                lattice.link(junction, 1);
            }
        });
    }
    return rooms;
}

/// The growing-tree algorithm, in which a room is entered as a whole.
void grow_tree(Lattice& lattice, const Style& style, Random& random) {
    struct Tip {
        Cell junction;
        int heading;
    };
    std::vector<bool> grown(lattice.count());
    std::vector<Tip> tips;
    const auto enter = [&](Cell junction, int heading) {
        grown[lattice.index(junction)] = true;
        tips.push_back({junction, heading});
        for (std::size_t next = tips.size() - 1; next < tips.size(); ++next) {
            const Cell inside = tips[next].junction;
            for (int side = 0; side < 4; ++side) {
                if (lattice.linked(inside, side) && !grown[lattice.index(inside + sides[side])]) {
                    grown[lattice.index(inside + sides[side])] = true;
                    tips.push_back({inside + sides[side], side});
                }
            }
        }
    };
    enter({random.below(lattice.columns()), random.below(lattice.rows())}, 0);
    while (!tips.empty()) {
        if (random.chance(style.branching, 100)) {
            std::swap(random.pick(tips), tips.back());
        }
        const Tip tip = tips.back();
        std::array<int, 4> order{0, 1, 2, 3};
        random.shuffle(order);
        if (random.chance(style.straightness, 100)) {
            std::iter_swap(order.begin(), std::find(order.begin(), order.end(), tip.heading));
        }
        const auto side = std::find_if(order.begin(), order.end(), [&](int way) {
            const Cell next = tip.junction + sides[way];
            return lattice.contains(next) && !grown[lattice.index(next)];
        });
        if (side == order.end()) {
            tips.pop_back();
        } else {
            lattice.link(tip.junction, *side);
            enter(tip.junction + sides[*side], *side);
        }
    }
}

/// Sees that a room has doors in enough of its sides not to be a trap.
void add_doors(Lattice& lattice, LatticeRoom room, const Style& style, Random& random) {
    const std::array<LatticeRoom, 4> edges{{{{room.last.x, room.first.y}, room.last},
                                            {{room.first.x, room.last.y}, room.last},
                                            {room.first, {room.first.x, room.last.y}},
                                            {room.first, {room.last.x, room.first.y}}}};
    std::vector<int> blind_sides;
    for (int side = 0; side < 4; ++side) {
        bool has_door = false;
        for_each_in(edges[side],
                    [&](Cell junction) { has_door |= lattice.linked(junction, side); });
        if (!has_door) {
            blind_sides.push_back(side);
        }
    }
    random.shuffle(blind_sides);
    for (; std::ssize(blind_sides) > 4 - style.doors_per_room; blind_sides.pop_back()) {
        const LatticeRoom edge = edges[blind_sides.back()];
        lattice.link(
            {random.between(edge.first.x, edge.last.x), random.between(edge.first.y, edge.last.y)},
            blind_sides.back());
    }
}

/// Links corridors that pass close by but are a long walk apart. Dead ends are left as they are.
void add_loops(Lattice& lattice, const Style& style, Random& random) {
    std::vector<std::pair<Cell, int>> walls;
    for (const Cell junction : lattice.junctions()) {
        for (const int side : {0, 1}) {
            const Cell next = junction + sides[side];
            if (lattice.contains(next) && !lattice.linked(junction, side) &&
                lattice.links(junction) > 1 && lattice.links(next) > 1) {
                walls.emplace_back(junction, side);
            }
        }
    }
    random.shuffle(walls);
    int wanted = lattice.count() / style.junctions_per_loop;
    for (; wanted > 0 && !walls.empty(); walls.pop_back()) {
        const auto [junction, side] = walls.back();
        if (!lattice.is_near(junction, junction + sides[side], shortest_loop_links)) {
            lattice.link(junction, side);
            --wanted;
        }
    }
}

/// Links dead ends onwards until at most `kept` remain, by the longest loop that each can make.
void thin_dead_ends(Lattice& lattice, int kept, Random& random) {
    std::vector<Cell> ends;
    for (const Cell junction : lattice.junctions()) {
        if (lattice.links(junction) == 1) {
            ends.push_back(junction);
        }
    }
    random.shuffle(ends);
    int left = static_cast<int>(ends.size());
    for (const Cell end : ends) {
        if (left <= kept || lattice.links(end) != 1) {
            continue;
        }
        int best_side = 0;
        int best_merit = -1;
        for (int side = 0; side < 4; ++side) {
            const Cell next = end + sides[side];
            if (!lattice.contains(next) || lattice.linked(end, side)) {
                continue;
            }
            const int merit = (lattice.is_near(end, next, 3) ? 0 : 4) +
                              (lattice.links(next) == 1 ? 2 : 0) +
                              (lattice.linked(end, opposite_side(side)) ? 1 : 0);
            if (merit > best_merit) {
                best_merit = merit;
                best_side = side;
            }
        }
        left -= lattice.links(end + sides[best_side]) == 1 ? 2 : 1;
        lattice.link(end, best_side);
    }
}

/// A pillar stands in the middle of a room with space to run round it.
std::optional<Cell> pillar_of(const Lattice& lattice, LatticeRoom room) {
    const bool spacious = room.last - room.first == Cell{2, 2};
    return spacious ? std::optional(lattice.place(room.first + Cell{1, 1})) : std::nullopt;
}

Maze carve_with_rooms(const Lattice& lattice, const std::vector<LatticeRoom>& rooms) {
    Maze maze = lattice.carve();
    for (const LatticeRoom room : rooms) {
        for_each_in({lattice.place(room.first), lattice.place(room.last)},
                    [&](Cell cell) { maze.set(cell, Tile::Floor); });
        if (const auto pillar = pillar_of(lattice, room)) {
            maze.set(*pillar, Tile::Wall);
        }
    }
    return maze;
}

/// Whether the cell is in a straight face of wall and has wall all round its back, so that a Cube
/// in an alcove there would make the face whole again.
bool suits_alcove(const Maze& maze, Cell cell) {
    if (maze.is_floor(cell) || maze.on_border(cell) || exits(maze, cell) != 1) {
        return false;
    }
    return std::any_of(sides.begin(), sides.end(), [&](Cell out) {
        const Cell along{out.y, out.x};
        return maze.is_floor(cell + out) && maze.is_floor(cell + out + along) &&
               maze.is_floor(cell + out - along) && maze.is_wall(cell - out + along) &&
               maze.is_wall(cell - out - along);
    });
}

/// Gives the number made, which is less than `wanted` if the walls have no more room.
int carve_alcoves(Maze& maze, int wanted, Random& random) {
    std::vector<Cell> sites;
    for (const Cell cell : maze.cells()) {
        if (suits_alcove(maze, cell)) {
            sites.push_back(cell);
        }
    }
    random.shuffle(sites);
    int made = 0;
    for (const Cell site : sites) {
        if (made < wanted && suits_alcove(maze, site)) {
            maze.set(site, Tile::Floor);
            ++made;
        }
    }
    return made;
}

/// Zones repeat only every third one each way. Pillars keep the plain colour and so stand out.
void paint_zones(Maze& maze, const Lattice& lattice, const std::vector<LatticeRoom>& rooms,
                 Random& random) {
    std::array<int, 9> colours{};
    std::iota(colours.begin(), colours.end(), 1);
    random.shuffle(colours);
    const auto zone = [](int at, int side) {
        return at * std::max(side < 30 ? 2 : 3, side / 24) / side;
    };
    for (const Cell cell : maze.cells()) {
        if (maze.is_wall(cell)) {
            const int place = zone(cell.x, maze.width()) % 3 + zone(cell.y, maze.height()) % 3 * 3;
            maze.set(cell, wall_tile(colours[place]));
        }
    }
    for (const LatticeRoom room : rooms) {
        if (const auto pillar = pillar_of(lattice, room)) {
            maze.set(*pillar, Tile::Wall);
        }
    }
}

struct Census {
    int floor_cells = 0;
    int dead_ends = 0;
};

Census take_census(const Maze& maze) {
    Census census;
    for (const Cell cell : maze.cells()) {
        if (maze.is_floor(cell)) {
            ++census.floor_cells;
            census.dead_ends += exits(maze, cell) == 1 ? 1 : 0;
        }
    }
    return census;
}

/// Nothing if the maze misses its band or has no alcove, as a small one now and then does.
std::optional<Maze> try_generate(const Style& style, MazeSize size, Random& random) {
    Lattice lattice(size, random);
    const std::vector<LatticeRoom> rooms = place_rooms(lattice, style, random);
    grow_tree(lattice, style, random);
    for (const LatticeRoom room : rooms) {
        add_doors(lattice, room, style, random);
    }
    add_loops(lattice, style, random);
    const int likely_floor_cells = (size.width - 2) * (size.height - 2) * 58 / 100;
    thin_dead_ends(lattice, likely_floor_cells * (style.aimed_dead_ends - style.alcoves) / 1000,
                   random);

    Maze maze = carve_with_rooms(lattice, rooms);
    const Census before = take_census(maze);
    const int wanted = before.floor_cells * style.aimed_dead_ends / 1000 - before.dead_ends;
    const int alcoves = carve_alcoves(maze, wanted, random);
    const int floor_cells = before.floor_cells + alcoves;
    const int dead_ends = before.dead_ends + alcoves;
    if (alcoves < 2 || dead_ends * 1000 < floor_cells * style.fewest_dead_ends ||
        dead_ends * 1000 > floor_cells * style.most_dead_ends) {
        return std::nullopt;
    }
    paint_zones(maze, lattice, rooms, random);
    return maze;
}

} // namespace

MazeSize size_for_players(int players) {
    // The smallest odd side that is at least 9·√players.
    int side = min_generated_side;
    while (side + 2 <= max_maze_side && side * side / 81 < players) {
        side += 2;
    }
    return {side, side};
}

Maze generate_maze(Difficulty difficulty, MazeSize size, std::uint64_t seed) {
    size = {std::clamp(size.width, min_generated_side, max_maze_side),
            std::clamp(size.height, min_generated_side, max_maze_side)};
    Random random(seed);
    while (true) {
        if (auto maze = try_generate(styles[static_cast<std::size_t>(difficulty)], size, random)) {
            return std::move(*maze);
        }
    }
}

Maze generate_maze(Difficulty difficulty, int players, std::uint64_t seed) {
    return generate_maze(difficulty, size_for_players(players), seed);
}

Maze open_room(MazeSize size) {
    Maze maze(size.width, size.height);
    for (const Cell cell : maze.cells()) {
        maze.set(cell, maze.on_border(cell) ? Tile::Wall : Tile::Floor);
    }
    return maze;
}

} // namespace mazewars
