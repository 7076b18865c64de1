// The truth about a match, and its step.
#pragma once

#include "mazewars/base/random.hpp"
#include "mazewars/maze/maze.hpp"
#include "mazewars/rules/command.hpp"
#include "mazewars/rules/scoring.hpp"
#include "mazewars/rules/view.hpp"
#include "mazewars/sim/pvs.hpp"

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace mazewars::sim {

/// One player's commands for one tick: usually `steps_per_tick`, fewer when they are late and more
/// when they catch up. A player with none stands still.
struct PlayerInput {
    PlayerId player{};
    std::span<const Command> commands;
};

/// A player as the others saw them at one tick.
struct Pose {
    Point position;
    BodyForm form = BodyForm::Plain;
};

/// A player's latest poses, far enough back for any rewind.
class PoseHistory {
public:
    [[nodiscard]] Pose& at(Tick tick) { return poses_[place_of(tick)]; }
    [[nodiscard]] const Pose& at(Tick tick) const { return poses_[place_of(tick)]; }

private:
    static constexpr std::size_t length = 16;
    static_assert(Tick(length - 2) >= tuning::max_rewind);

    static std::size_t place_of(Tick tick) {
        return static_cast<std::size_t>(tick.count()) % length;
    }

    std::array<Pose, length> poses_{};
};

struct Player {
    PlayerId id{};
    Team team = Team::None;
    Role next_role = Role::Sphere;
    /// No shot can touch them before `self.safe_until`, so `trail` is never read across a respawn.
    Self self;
    PoseHistory poses;
    /// When their footsteps fall silent.
    Tick heard_until = Tick::min();
    Subtick last_fired_at = Subtick::min();
    /// For one rewind after a respawn, the body that was hit, still obeying its commands. A shot
    /// that left it before the hit counts, however late it is reported: otherwise the lower ping
    /// would win every duel.
    std::optional<Body> former;
};

/// A shot, from when the server learns of it until a little after its end.
struct Projectile {
    Shot shot;
    Team team = Team::None;
    /// When it meets a wall, or met a player.
    Subtick ends_at{};
    /// It has been tested against the players up to here.
    Subtick flown_to{};
    /// Where it is now, and the ends of the stretch that a client may be drawing or about to.
    Point position;
    Point tail;
    Point head;
    /// Whom `perceive` has told of it, and so goes on telling. Play never depends on this.
    mutable std::bitset<max_members> witnesses;
};

/// The sound of a shot, and who was within earshot when it was fired.
struct Gunshot {
    Blip blip;
    std::bitset<max_members> hearers;
};

/// Only the functions below change it. Even a const World belongs to one thread at a time.
struct World {
    Maze maze;
    MatchRules rules;
    Tick now = -tuning::countdown;
    Scores scores;
    /// By id.
    std::vector<Player> players;
    /// By owner, then by when they were fired.
    std::vector<Projectile> projectiles;
    /// By blip.
    std::vector<Gunshot> gunshots;
    /// Every floor cell in a seeded order, with the first `preferred_spawns` marked in the maze.
    std::vector<Cell> spawns;
    int preferred_spawns = 0;
    Random random{0};
    mutable PvsCache pvs_cache;
};

/// Null if they are not playing.
[[nodiscard]] const Player* find_player(const World& world, PlayerId id);
[[nodiscard]] Player* find_player(World& world, PlayerId id);

/// An empty world at the start of its countdown. The maze has floor.
[[nodiscard]] World make_world(Maze maze, const MatchRules& rules, std::uint64_t seed);

/// Puts a player in a safe cell. Their tally is left as it is.
void add_player(World& world, PlayerId id, Role role, Team team);

/// Takes a player and their shots away. Their tally is left as it is.
void remove_player(World& world, PlayerId id);

/// Applies at the player's next respawn (with respawn off, at the next hit on them).
void choose_role(World& world, PlayerId id, Role role);

/// Advances one tick and gives its hits, which are already in the scores. While `now` is negative
/// commands only turn. A shot leaves at its command's `seen_at`, at most `tuning::max_rewind` ago,
/// and is flown up to the present at once, against where the others were at each moment.
std::vector<Hit> step(World& world, std::span<const PlayerInput> inputs);

/// Whether a player or a team has the winning score, or time is up.
[[nodiscard]] bool is_over(const World& world);

/// A digest of all that decides play, the same on every platform.
[[nodiscard]] std::uint64_t state_hash(const World& world);

} // namespace mazewars::sim
