#include "mazewars/sim/world.hpp"

#include "mazewars/maze/sight.hpp"
#include "sim/lag_compensation.hpp"
#include "sim/spawn.hpp"

#include <algorithm>

namespace mazewars::sim {
namespace {

/// Footsteps outlast the walking a little, so that late commands do not make them stutter.
constexpr Tick footsteps_linger{6};

void obey_as_before_hit(World& world, Player& player, const Command& command) {
    if (!player.former) {
        return;
    }
    const Tick hit_at = player.self.safe_until - tuning::grace;
    if (world.now - hit_at >= tuning::max_rewind) {
        player.former.reset();
        return;
    }
    const Moved moved = move(*player.former, command, world.maze);
    player.former = moved.body;
    if (moved.fired != Fired::Nothing && command.seen_at && *command.seen_at < hit_at) {
        launch(world, player, moved, *command.seen_at);
    }
}

void obey(World& world, Player& player, std::span<const Command> commands) {
    Body& body = player.self.body;
    const Subtick tick_began = world.now - Tick(1);
    Subtick moment = tick_began;
    for (const Command& command : commands) {
        if (tick_began < Subtick(0)) {
            body.heading = command.heading;
            continue;
        }
        const Moved moved = move(body, command, world.maze);
        if (moved.body.form == BodyForm::Plain && moved.body.position != body.position) {
            player.heard_until = world.now + footsteps_linger;
        }
        body = moved.body;
        if (moved.fired != Fired::Nothing) {
            launch(world, player, moved, command.seen_at.value_or(moment));
        }
        obey_as_before_hit(world, player, command);
        moment += Step(1);
    }
}

bool touches(const Body& body, Cell cell, const Maze& maze) {
    const auto overlaps = [&](Point point) {
        return within(point, nearest_in(cell, point), tuning::radius);
    };
    return overlaps(body.position) || (body.lean != 0 && overlaps(exposed_at(body, maze)));
}

/// Runs before any View is made, so nobody is ever shown a wall that has someone else inside it.
void reveal_touched(World& world) {
    for (Player& cube : world.players) {
        if (cube.self.body.form != BodyForm::Disguised) {
            continue;
        }
        const Cell cell = cell_at(cube.self.body.position);
        if (std::ranges::any_of(world.players, [&](const Player& other) {
                return other.id != cube.id && touches(other.self.body, cell, world.maze);
            })) {
            cube.self.body = revealed(cube.self.body);
        }
    }
}

void record_pose(const World& world, Player& player) {
    player.poses.at(world.now) = {exposed_at(player.self.body, world.maze), player.self.body.form};
}

void suffer_hit(World& world, Player& victim, Angle from) {
    Self& self = victim.self;
    self.safe_until = world.now + tuning::grace;
    self.hit_from = from;
    if (world.rules.respawn) {
        victim.former = self.body;
        spawn(world, victim);
        ++self.life;
        self.body = respawned(self.body);
    } else if (self.body.role != victim.next_role) {
        self.body = {.position = self.body.position,
                     .heading = self.body.heading,
                     .role = victim.next_role,
                     .reload = self.body.reload};
    }
    self.body = struck(self.body);
    record_pose(world, victim);
}

bool has_won(const World& world, PlayerId id, Team team) {
    const Tally& tally = world.rules.teams > 0 ? world.scores.of(team) : world.scores.of(id);
    return tally.score() >= world.rules.win_score;
}

/// Scores the earliest contact of any shot, if there is one.
std::optional<Hit> land_next_hit(World& world) {
    Projectile* first = nullptr;
    Contact earliest;
    for (Projectile& projectile : world.projectiles) {
        const auto contact = first_contact(world, projectile);
        if (contact && (first == nullptr || contact->at < earliest.at)) {
            first = &projectile;
            earliest = *contact;
        }
    }
    if (first == nullptr) {
        return std::nullopt;
    }
    first->shot.struck_at = first->ends_at = first->flown_to = earliest.at;
    Player& victim = *find_player(world, earliest.victim);
    const Hit hit{.at = world.now,
                  .shooter = first->shot.owner,
                  .shooter_team = first->team,
                  .victim = victim.id,
                  .victim_team = victim.team,
                  .ambush = first->shot.ambush};
    world.scores.record(hit);
    suffer_hit(world, victim, first->shot.heading + Angle::degrees(180));
    return hit;
}

} // namespace

const Player* find_player(const World& world, PlayerId id) {
    // Ids are handed out from zero, so a player is usually at the place of their id.
    const std::size_t usual = index_of(id);
    if (usual < world.players.size() && world.players[usual].id == id) {
        return &world.players[usual];
    }
    const auto found = std::ranges::lower_bound(world.players, id, {}, &Player::id);
    return found != world.players.end() && found->id == id ? &*found : nullptr;
}

Player* find_player(World& world, PlayerId id) {
    return const_cast<Player*>(find_player(std::as_const(world), id));
}

World make_world(Maze maze, const MatchRules& rules, std::uint64_t seed) {
    World world{.maze = std::move(maze), .rules = rules, .random = Random(seed)};
    list_spawns(world);
    return world;
}

void add_player(World& world, PlayerId id, Role role, Team team) {
    remove_player(world, id);
    const auto place = std::ranges::lower_bound(world.players, id, {}, &Player::id);
    spawn(
        world,
        *world.players.insert(
            place, {.id = id, .team = team, .next_role = role, .self = {.safe_until = world.now}}));
}

void remove_player(World& world, PlayerId id) {
    std::erase_if(world.players, [&](const Player& player) { return player.id == id; });
    std::erase_if(world.projectiles,
                  [&](const Projectile& projectile) { return projectile.shot.owner == id; });
    // The id may go to someone who was never near.
    for (Projectile& projectile : world.projectiles) {
        projectile.witnesses.reset(index_of(id));
    }
    for (Gunshot& gunshot : world.gunshots) {
        gunshot.hearers.reset(index_of(id));
    }
}

void choose_role(World& world, PlayerId id, Role role) {
    if (Player* const player = find_player(world, id)) {
        player->next_role = role;
    }
}

std::vector<Hit> step(World& world, std::span<const PlayerInput> inputs) {
    ++world.now;
    for (const auto& [id, commands] : inputs) {
        if (Player* const player = find_player(world, id)) {
            obey(world, *player, commands);
        }
    }
    reveal_touched(world);
    for (Player& player : world.players) {
        record_pose(world, player);
    }
    std::vector<Hit> hits;
    while (const auto hit = land_next_hit(world)) {
        hits.push_back(*hit);
        // The first to reach the winning score wins, whatever else was about to land.
        if (has_won(world, hit->shooter, hit->shooter_team)) {
            break;
        }
    }
    retire_shots(world);
    return hits;
}

bool is_over(const World& world) {
    const Tick limit = world.rules.time_limit;
    if (world.now >= (limit > 0s ? limit : MatchRules::longest_match)) {
        return true;
    }
    return std::ranges::any_of(world.players, [&](const Player& player) {
        return has_won(world, player.id, player.team);
    });
}

} // namespace mazewars::sim
