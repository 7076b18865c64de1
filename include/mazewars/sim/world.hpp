// The truth about a match. Only the authoritative server has one; a Simulation advances it.
#pragma once

#include "mazewars/base/random.hpp"
#include "mazewars/maze/pvs.hpp"
#include "mazewars/rules/command.hpp"
#include "mazewars/rules/pickups.hpp"
#include "mazewars/rules/settings.hpp"
#include "mazewars/rules/view.hpp"

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace mazewars::sim {

/// A player as the others saw them at one tick.
struct Pose {
    Point position;
    BodyForm form = BodyForm::Plain;
};

/// A player's latest poses, far enough back for any rewind that lag compensation makes.
class PoseHistory {
public:
    [[nodiscard]] Pose& at(Tick tick) { return poses_[place_of(tick)]; }
    [[nodiscard]] const Pose& at(Tick tick) const { return poses_[place_of(tick)]; }
    void fill(const Pose& pose) { poses_.fill(pose); }

private:
    static constexpr std::size_t length = 32;
    static_assert(Tick(length - 2) >= MatchRules::longest_rewind);

    static std::size_t place_of(Tick tick) {
        return static_cast<std::size_t>(tick.count()) % length;
    }

    std::array<Pose, length> poses_{};
};

/// When a player has, or last had, one Power.
struct PowerSpan {
    Tick since = -tuning::countdown;
    Tick until = since;
    /// A shield that ended by taking a shot.
    bool broken = false;

    [[nodiscard]] bool covers(Subtick moment) const { return since <= moment && moment < until; }
};

struct PickupPad {
    Cell cell;
    Power power = Power::Bounce;
    /// From then on it lies there.
    Tick stocked_at{};
};

struct Player {
    PlayerId id{};
    Team team = Team::None;
    /// Their team's, or else their own.
    Side side = Side::None;
    /// Their own. Unlike the id, it is the same when they come back to a match that they left.
    Side solo = Side::None;
    Role next_role = Role::Sphere;
    /// No shot can touch them before `self.safe_until`, so `poses` is never read across a respawn.
    Self self;
    PoseHistory poses;
    /// When their footsteps fall silent.
    Tick heard_until = Tick::min();
    Subtick last_fired_at = Subtick::min();
    /// For one rewind after a respawn, the body that was hit, still obeying its commands. A shot
    /// that left it before the hit counts, however late it is reported: otherwise the lower ping
    /// would win every duel.
    std::optional<Body> former;
    /// By Power.
    std::array<PowerSpan, powers.size()> power_spans{};
};

/// A shot, from when the server learns of it until a little after its end.
struct Projectile {
    Shot shot;
    Team team = Team::None;
    Side side = Side::None;
    /// How long before the server learned of it it left.
    Subtick rewound{};
    /// When it meets a wall or bursts, or met a player or an entity.
    Subtick ends_at{};
    /// It has been tested against the players up to here.
    Subtick flown_to{};
    /// Where it is now, and the ends of the stretch that a client may be drawing or about to.
    Point position;
    Point tail;
    Point head;
    /// Its rebound has been launched.
    bool bounced = false;
};

/// A part of a shot's path that lies between two ticks.
struct Segment {
    /// The tick at or before its start.
    Tick tick{};
    Subtick begins{};
    Subtick ends{};
    Point from;
    Point to;

    /// As `first_touch`, of a thing that is at `before` at `tick` and at `after` a tick later.
    [[nodiscard]] std::optional<Fixed> touch(Point before, Point after, Fixed radius) const;
};

/// The sound of a shot, and who was within earshot when it was fired.
struct Gunshot {
    Blip blip;
    std::bitset<max_members> hearers;
};

struct World {
    Maze maze;
    MatchRules rules;
    Tick now = -tuning::countdown;
    /// By id.
    std::vector<Player> players;
    /// By owner, then by when they were fired.
    std::vector<Projectile> projectiles;
    /// By blip.
    std::vector<Gunshot> gunshots;
    /// The mode's own. It keeps them in order of id, and to `max_entities`.
    std::vector<Entity> entities;
    /// Empty without the option.
    std::vector<PickupPad> pads;
    /// The cells that a side sees together, besides what each of its players sees. A mode with fog
    /// keeps them.
    std::map<Side, CellSet> shared_sight;
    /// Every floor cell in a seeded order, with the first `preferred_spawns` marked in the maze.
    std::vector<Cell> spawns;
    int preferred_spawns = 0;
    Random random{0};
};

/// Whether two players are on one side, by their teams or by their roles.
[[nodiscard]] inline bool allied(const World& world, const Player& a, const Player& b) {
    return mazewars::allied(a.team, b.team) ||
           spec_of(world.rules.mode).allies(a.self.body.role, b.self.body.role);
}

/// Null if they are not playing.
[[nodiscard]] const Player* find_player(const World& world, PlayerId id);
[[nodiscard]] Player* find_player(World& world, PlayerId id);

} // namespace mazewars::sim
