#include "mazewars/sim/simulation.hpp"

#include "mazewars/maze/sight.hpp"
#include "sim/lag_compensation.hpp"
#include "sim/spawn.hpp"

#include <algorithm>

namespace mazewars::sim {
namespace {

/// Footsteps outlast the walking a little, so that late commands do not make them stutter.
constexpr Tick footsteps_linger{6};

#define MAZEWARS_RULES(name) &modes::name::make_mode,
constexpr std::array mode_factories{MAZEWARS_MODES(MAZEWARS_RULES)};
#undef MAZEWARS_RULES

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

} // namespace

Simulation::Simulation(Maze maze, const MatchRules& rules, std::uint64_t seed,
                       Scoreboard scoreboard)
    : world_{.maze = std::move(maze), .rules = rules, .random = Random(seed)},
      scoreboard_(std::move(scoreboard)) {
    list_spawns(world_);
    mode_ = mode_factories.at(static_cast<std::size_t>(rules.mode))(world_, scoreboard_);
}

void Simulation::add_player(const Newcomer& newcomer) {
    const auto [id, role, team, solo] = newcomer;
    remove_player(id);
    Player& player =
        *world_.players.insert(std::ranges::lower_bound(world_.players, id, {}, &Player::id),
                               {.id = id,
                                .team = team,
                                .side = team != Team::None ? side_of(team) : solo,
                                .next_role = role,
                                .self = {.safe_until = world_.now}});
    spawn(world_, pvs_cache_, player, mode_->spawn_cells(player));
    mode_->on_join(player);
}

void Simulation::remove_player(PlayerId id) {
    if (Player* const player = find_player(world_, id)) {
        mode_->on_leave(*player);
    }
    std::erase_if(world_.players, [&](const Player& player) { return player.id == id; });
    std::erase_if(world_.projectiles,
                  [&](const Projectile& projectile) { return projectile.shot.owner == id; });
    // The id may go to someone who was never near.
    for (Gunshot& gunshot : world_.gunshots) {
        gunshot.hearers.reset(index_of(id));
    }
}

void Simulation::choose_role(PlayerId id, Role role) {
    if (Player* const player = find_player(world_, id)) {
        player->next_role = role;
    }
}

Status Simulation::give_order(PlayerId id, const Order& order) {
    Player* const player = find_player(world_, id);
    return player != nullptr ? mode_->on_order(*player, order)
                             : fail("Only a player can give orders.");
}

std::vector<Hit> Simulation::step(std::span<const PlayerInput> inputs) {
    ++world_.now;
    for (const auto& [id, commands] : inputs) {
        if (Player* const player = find_player(world_, id)) {
            run_commands(*player, commands);
        }
    }
    reveal_touched(world_);
    for (Player& player : world_.players) {
        record_pose(world_, player);
    }
    std::vector<Hit> hits;
    bool won = false;
    for (std::optional<Hit> hit; !won && (hit = land_next_hit()); won = mode_->goal_reached()) {
        hits.push_back(*hit);
    }
    retire_shots(world_);
    if (!won) {
        mode_->on_tick();
    }
    return hits;
}

std::optional<EndedBy> Simulation::ended_by() const {
    if (mode_->goal_reached()) {
        return EndedBy::Goal;
    }
    const Tick limit = world_.rules.time_limit;
    return world_.now >= (limit > 0s ? limit : MatchRules::longest_match)
               ? std::optional(EndedBy::Time)
               : std::nullopt;
}

void Simulation::run_commands(Player& player, std::span<const Command> commands) {
    Body& body = player.self.body;
    const Subtick tick_began = world_.now - Tick(1);
    Subtick moment = tick_began;
    for (const Command& command : commands) {
        if (tick_began < Subtick(0)) {
            body.heading = command.heading;
            continue;
        }
        const Moved moved = move(body, command, world_.maze);
        if (moved.body.form == BodyForm::Plain && moved.body.position != body.position) {
            player.heard_until = world_.now + footsteps_linger;
        }
        body = moved.body;
        if (moved.fired != Fired::Nothing) {
            fire(player, moved, command.seen_at.value_or(moment));
        }
        run_as_before_hit(player, command);
        moment += Step(1);
    }
}

void Simulation::run_as_before_hit(Player& player, const Command& command) {
    if (!player.former) {
        return;
    }
    const Tick hit_at = player.self.safe_until - tuning::grace;
    if (world_.now - hit_at >= tuning::max_rewind) {
        player.former.reset();
        return;
    }
    const Moved moved = move(*player.former, command, world_.maze);
    player.former = moved.body;
    if (moved.fired != Fired::Nothing && command.seen_at && *command.seen_at < hit_at) {
        fire(player, moved, *command.seen_at);
    }
}

void Simulation::fire(Player& shooter, const Moved& moved, Subtick moment) {
    launch(world_, shooter, moved, moment);
    scoreboard_.announce(ShotFired{shooter.id, shooter.team});
}

/// Scores the earliest contact of any shot, if there is one.
std::optional<Hit> Simulation::land_next_hit() {
    Projectile* first = nullptr;
    Contact earliest;
    for (Projectile& projectile : world_.projectiles) {
        const auto contact = first_contact(world_, projectile);
        if (contact && (first == nullptr || contact->at < earliest.at)) {
            first = &projectile;
            earliest = *contact;
        }
    }
    if (first == nullptr) {
        return std::nullopt;
    }
    first->shot.struck_at = first->ends_at = first->flown_to = earliest.at;
    Player& victim = *find_player(world_, earliest.victim);
    Hit hit{.at = world_.now,
            .shooter = first->shot.owner,
            .shooter_team = first->team,
            .victim = victim.id,
            .victim_team = victim.team,
            .ambush = first->shot.ambush};
    mode_->on_hit(hit);
    scoreboard_.announce(hit);
    suffer_hit(victim, first->shot.heading + Angle::degrees(180));
    return hit;
}

void Simulation::suffer_hit(Player& victim, Angle from) {
    Self& self = victim.self;
    self.safe_until = world_.now + tuning::grace;
    self.hit_from = from;
    if (mode_->respawns(victim)) {
        victim.former = self.body;
        spawn(world_, pvs_cache_, victim, mode_->spawn_cells(victim));
        ++self.life;
        self.body = respawned(self.body);
    } else if (self.body.role != victim.next_role) {
        self.body = {.position = self.body.position,
                     .heading = self.body.heading,
                     .role = victim.next_role,
                     .reload = self.body.reload};
    }
    self.body = struck(self.body);
    record_pose(world_, victim);
}

} // namespace mazewars::sim
