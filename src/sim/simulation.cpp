#include "mazewars/sim/simulation.hpp"

#include "mazewars/maze/sight.hpp"
#include "sim/lag_compensation.hpp"
#include "sim/pickups.hpp"
#include "sim/spawn.hpp"

#include <algorithm>
#include <utility>

namespace mazewars::sim {
namespace {

/// Footsteps outlast the walking a little, so that late commands do not make them stutter.
constexpr Tick footsteps_linger{6};

#define MAZEWARS_RULES(name) &modes::name::make_mode,
constexpr std::array mode_factories{MAZEWARS_ALL_MODES(MAZEWARS_RULES)};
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
                return other.id != cube.id && !other.self.body.down &&
                       touches(other.self.body, cell, world.maze);
            })) {
            cube.self.body = revealed(cube.self.body);
        }
    }
}

void record_pose(const World& world, Player& player) {
    player.poses.at(world.now) = {exposed_at(player.self.body, world.maze), player.self.body.form};
}

void extrapolate_pose(World& world, const PlayerInput& input) {
    Player* const player = input.guessed.empty() ? nullptr : find_player(world, input.player);
    if (player == nullptr || world.now <= Tick(0) || hiding(player->self.body.form)) {
        return;
    }
    Body body = player->self.body;
    for (const Command& command : input.guessed) {
        body = move(body, command, world.maze).body;
    }
    player->poses.at(world.now).position = exposed_at(body, world.maze);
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
                                .solo = solo,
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
    if (Player* const player = find_player(world_, id);
        player != nullptr && !spec_of(world_.rules.mode).deals_roles) {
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
    for (const PlayerInput& input : inputs) {
        if (Player* const player = find_player(world_, input.player)) {
            run_commands(*player, input.commands);
        }
    }
    for (Player& player : world_.players) {
        if (player.self.rises_at == world_.now) {
            come_back(player);
        }
    }
    mode_->on_move();
    reveal_touched(world_);
    for (Player& player : world_.players) {
        record_pose(world_, player);
    }
    for (const PlayerInput& input : inputs) {
        extrapolate_pose(world_, input);
    }
    hand_out_pickups(world_, *mode_);
    std::vector<Hit> hits;
    while (land_shots(hits) && launch_rebounds(world_)) {
    }
    report_misses();
    retire_shots(world_);
    if (hits.empty() || !mode_->goal_reached()) {
        mode_->on_tick();
    }
    // After one tick the mode has set out its bases.
    if (world_.rules.pickups && world_.pads.empty()) {
        place_pads(world_);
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
    if (world_.now - hit_at >= world_.rules.max_rewind) {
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

/// Lands every contact in order of time, until a hit wins the match: then it gives false.
bool Simulation::land_shots(std::vector<Hit>& hits) {
    std::vector<std::pair<Projectile*, Contact>> pending;
    const auto test = [&](Projectile* projectile) {
        if (const auto contact = first_contact(world_, *mode_, *projectile)) {
            pending.emplace_back(projectile, *contact);
        }
    };
    for (Projectile& projectile : world_.projectiles) {
        test(&projectile);
    }
    while (!pending.empty()) {
        const auto first = std::ranges::min_element(
            pending, {}, [](const auto& each) { return std::pair(each.second.at, each.first); });
        const auto [projectile, contact] = *first;
        pending.erase(first);
        projectile->shot.struck_at = projectile->ends_at = projectile->flown_to = contact.at;
        if (const auto* const entity = std::get_if<EntityId>(&contact.target)) {
            mode_->on_entity_hit(*entity, *projectile);
        } else if (Player& victim = *find_player(world_, std::get<PlayerId>(contact.target));
                   !break_shield(world_, victim)) {
            hits.push_back(hit_player(*projectile, victim));
            if (mode_->goal_reached()) {
                return false;
            }
        }
        // The target may be gone now, so the shots that were to meet it fly on.
        for (const auto& [other, planned] : std::exchange(pending, {})) {
            if (planned.target == contact.target) {
                test(other);
            } else {
                pending.emplace_back(other, planned);
            }
        }
    }
    return true;
}

void Simulation::report_misses() {
    for (const Projectile& projectile : world_.projectiles) {
        // One that struck something has flown to its end already.
        if (!projectile.shot.shell && projectile.shot.bounces == 0 &&
            projectile.flown_to < projectile.ends_at && projectile.ends_at <= world_.now) {
            mode_->on_miss(projectile);
        }
    }
}

Hit Simulation::hit_player(const Projectile& projectile, Player& victim) {
    Hit hit{.at = world_.now,
            .shooter = projectile.shot.owner,
            .shooter_team = projectile.team,
            .victim = victim.id,
            .victim_team = victim.team,
            .ambush = projectile.shot.ambush,
            .shell = projectile.shot.shell};
    mode_->on_hit(hit);
    scoreboard_.announce(hit);
    suffer_hit(victim, projectile.shot.heading + Angle::degrees(180));
    return hit;
}

void Simulation::suffer_hit(Player& victim, Angle from) {
    Self& self = victim.self;
    self.hit_from = from;
    victim.power_spans = {};
    const Tick time_down = mode_->time_down();
    if (time_down > 0s || mode_->respawns(victim)) {
        victim.former = self.body;
    }
    if (time_down == 0s) {
        come_back(victim);
        return;
    }
    self.safe_until = world_.now + tuning::grace;
    self.rises_at = world_.now + time_down;
    knock_down(world_, victim);
}

/// Begins the grace after a hit, in a new place if the mode says so.
void Simulation::come_back(Player& player) {
    Self& self = player.self;
    self.safe_until = world_.now + tuning::grace;
    if (std::exchange(self.rises_at, std::nullopt)) {
        player.former.reset();
        self.body.down = false;
    }
    if (mode_->respawns(player)) {
        spawn(world_, pvs_cache_, player, mode_->spawn_cells(player));
        ++self.life;
        self.body = respawned(self.body);
    } else if (self.body.role != player.next_role) {
        self.body = {.position = self.body.position,
                     .heading = self.body.heading,
                     .role = player.next_role,
                     .reload = self.body.reload};
    }
    self.body = struck(self.body);
    record_pose(world_, player);
}

} // namespace mazewars::sim
