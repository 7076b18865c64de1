#include "sim/spawn.hpp"

#include "mazewars/maze/paths.hpp"

#include <algorithm>

namespace mazewars::sim {
namespace {

/// How good a cell is to appear in. The members are in order of importance.
struct Safety {
    /// Appearing on a team-mate would touch their disguise.
    bool vacant = false;
    bool unseen = false;
    /// From the nearest opponent, up to the safe distance.
    int steps = 0;

    friend auto operator<=>(const Safety&, const Safety&) = default;
};

constexpr Safety safe{.vacant = true, .unseen = true, .steps = tuning::safe_distance};

/// More cells than the maze for a full server has. On a vast one where opponents see every cell, a
/// sample of this size stands for the whole.
constexpr std::size_t most_tries = 8000;

/// Where the others are, as it matters to one who is about to appear.
class Threats {
public:
    Threats(const World& world, PvsCache& pvs_cache, const Player& newcomer)
        : world_(world), pvs_cache_(pvs_cache) {
        for (const Player& other : world.players) {
            if (other.id == newcomer.id || other.self.body.down) {
                continue;
            }
            const Cell cell = cell_at(other.self.body.position);
            if (allied(world, other, newcomer)) {
                allies_.push_back(cell);
                continue;
            }
            opponents_.push_back(cell);
            eyes_.push_back(cell);
            if (const Cell eye = cell_at(eye_of(other.self.body, world.maze)); eye != cell) {
                eyes_.push_back(eye);
            }
        }
    }

    /// The safety of `cell` if that is above `to_beat`, which spares most of the looking.
    [[nodiscard]] std::optional<Safety> improvement(Cell cell, Safety to_beat) const {
        Safety safety{.vacant = true, .unseen = true, .steps = steps_to(cell)};
        if (safety <= to_beat) {
            return std::nullopt;
        }
        safety.vacant = safety.steps > 0 && std::ranges::find(allies_, cell) == allies_.end();
        safety.unseen = std::ranges::none_of(eyes_, [&](Cell eye) {
            return cells_apart(eye, cell) <= tuning::sight_range &&
                   pvs_cache_.from(world_.maze, eye).contains(cell);
        });
        return safety > to_beat ? std::optional(safety) : std::nullopt;
    }

private:
    static int cells_apart(Cell a, Cell b) {
        return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
    }

    /// The maze is searched only once an opponent is near, which on a vast one is seldom.
    [[nodiscard]] int steps_to(Cell cell) const {
        if (steps_.empty()) {
            if (std::ranges::none_of(opponents_, [&](Cell opponent) {
                    return cells_apart(opponent, cell) < tuning::safe_distance;
                })) {
                return tuning::safe_distance;
            }
            steps_ = steps_from(world_.maze, opponents_, tuning::safe_distance);
        }
        return steps_[world_.maze.index(cell)];
    }

    const World& world_;
    PvsCache& pvs_cache_;
    std::vector<Cell> allies_;
    std::vector<Cell> eyes_;
    std::vector<Cell> opponents_;
    mutable std::vector<std::uint8_t> steps_;
};

/// The first `preferred` of `all` are tried before the rest.
Cell safest_cell(World& world, const Threats& threats, std::span<const Cell> all, int preferred) {
    Cell best = all.front();
    Safety best_safety;
    for (const auto cells : {all.first(preferred), all.subspan(preferred)}) {
        const std::size_t start = world.random.below(static_cast<int>(cells.size()));
        const std::size_t tries = std::min(cells.size(), most_tries);
        for (std::size_t tried = 0; tried < tries && best_safety != safe; ++tried) {
            const Cell cell = cells[(start + tried) % cells.size()];
            if (const auto safety = threats.improvement(cell, best_safety)) {
                best = cell;
                best_safety = *safety;
            }
        }
    }
    return best;
}

Angle down_longest_corridor(const Maze& maze, Cell cell) {
    const auto* const longest =
        std::ranges::max_element(sides.data(), sides.data() + sides.size(), {},
                                 [&](Cell side) { return run_length(maze, cell, side); });
    return Angle::degrees(90 * static_cast<int>(longest - sides.data()));
}

} // namespace

void list_spawns(World& world) {
    // On the largest maze, fresh memory is most of what a match takes to begin.
    world.spawns.reserve(world.maze.area());
    for (const Cell cell : world.maze.cells()) {
        if (world.maze.is_floor(cell)) {
            world.spawns.push_back(cell);
            world.preferred_spawns += world.maze.at(cell) == Tile::Spawn ? 1 : 0;
        }
    }
    world.random.shuffle(world.spawns);
    if (world.preferred_spawns > 0) {
        std::ranges::stable_partition(
            world.spawns, [&](Cell cell) { return world.maze.at(cell) == Tile::Spawn; });
    }
}

void spawn(World& world, PvsCache& pvs_cache, Player& player, std::span<const Cell> among) {
    const Threats threats(world, pvs_cache, player);
    spawn_at(world, player,
             among.empty() ? safest_cell(world, threats, world.spawns, world.preferred_spawns)
                           : safest_cell(world, threats, among, 0));
}

void spawn_at(const World& world, Player& player, Cell cell) {
    player.self.spawn_heading = down_longest_corridor(world.maze, cell);
    player.self.body = {.position = centre_of(cell),
                        .heading = player.self.spawn_heading,
                        .role = player.next_role};
    player.poses.at(world.now) = {.position = centre_of(cell)};
    player.heard_until = world.now;
}

void knock_down(const World& world, Player& player) {
    Body& body = player.self.body;
    body = {.position = body.position, .heading = body.heading, .role = body.role, .down = true};
    player.poses.at(world.now) = {.position = body.position};
    player.heard_until = world.now;
}

} // namespace mazewars::sim
