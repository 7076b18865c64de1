#include "mazewars/maze/generator.hpp"
#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/sight.hpp"
#include "support/catch.hpp"
#include "support/sketch.hpp"
#include "support/stage.hpp"

#include <deque>

using namespace mazewars;
using namespace mazewars::test;

namespace {

/// Two long corridors, joined at their east end.
Maze hairpin() {
    return sketch({"####################", "#..................#", "##################.#",
                   "#..................#", "####################"});
}

Maze pillared_room() {
    Maze maze = room(17, 17);
    for (const Cell cell : maze.cells()) {
        if (cell.x % 4 == 0 && cell.y % 4 != 2) {
            maze.set(cell, Tile::Wall);
        }
    }
    return maze;
}

/// Players who run about, fire, peek and use their abilities at random.
struct Brawl : Stage {
    Brawl(Maze maze, int players, std::uint64_t seed, const MatchRules& rules = {})
        : Stage(std::move(maze), rules, seed) {
        for (int place = 0; place < players; ++place) {
            const auto id = static_cast<PlayerId>(place);
            const Team team =
                rules.teams > 0 ? static_cast<Team>(1 + place % rules.teams) : Team::None;
            simulation.add_player({id, place / 2 % 2 == 0 ? Role::Sphere : Role::Cube, team});
            held[id] = {};
        }
    }
};

void stir(Stage& stage, Random& random) {
    for (auto& [id, command] : stage.held) {
        if (random.chance(1, 12)) {
            command = {.forward = static_cast<std::int8_t>(random.chance(4, 5) ? 3 : 0),
                       .peek = static_cast<std::int8_t>(random.between(-1, 1)),
                       .fire = random.chance(1, 3),
                       .ability = random.chance(1, 3),
                       .heading = Angle::degrees(45 * random.below(8))};
        }
        command.seen_at = stage.world.now - Subtick(random.below(150));
    }
    stage.run(Tick(1));
}

bool tells_of(const View& view, PlayerId id) {
    return std::ranges::find(view.avatars, id, &Avatar::id) != view.avatars.end();
}

} // namespace

TEST_CASE("a PVS holds every cell that a line reaches, and few that none does") {
    Random random(5);
    Maze maze = room(14, 14);
    for (int pillar = 0; pillar < 35; ++pillar) {
        maze.set(maze.cell(random.below(maze.area())), Tile::Wall);
    }
    const auto inside = [&](Cell cell) {
        return centre_of(cell) + Point{Fixed{random.between(-32'700, 32'700)},
                                       Fixed{random.between(-32'700, 32'700)}};
    };
    int reached = 0;
    int missed = 0;
    int spare = 0;
    for (int trial = 0; trial < 12; ++trial) {
        const Cell from{1 + trial, 1 + random.below(12)};
        const Pvs pvs(maze, from, tuning::sight_range);
        for (const Cell to : maze.cells()) {
            if (maze.is_wall(from) || maze.is_wall(to)) {
                continue;
            }
            bool seen = false;
            for (int line = 0; line < 300 && !seen; ++line) {
                const Point start = inside(from);
                seen = in_sight(maze, start, inside(to));
            }
            reached += seen ? 1 : 0;
            missed += seen && !pvs.contains(to) ? 1 : 0;
            spare += !seen && pvs.contains(to) ? 1 : 0;
        }
    }
    CHECK(missed == 0);
    CHECK(spare < reached / 3);
}

TEST_CASE("the PVS cache stays right when it has to evict") {
    const Maze maze = generate_maze(Difficulty::Hard, MazeSize{129, 129}, 1);
    PvsCache pvs_cache(tuning::sight_range);
    int wrong = 0;
    for (int pass = 0; pass < 2; ++pass) {
        for (const Cell cell : maze.cells()) {
            wrong += maze.is_floor(cell) && pvs_cache.from(maze, cell).from() != cell ? 1 : 0;
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("on open ground few PVSs are computed, and the margin is as wide as anywhere") {
    Stage stage(room(200, 200));
    stage.place(ann, centre_of({100, 100}));
    stage.place(bob, centre_of({120, 100}));
    stage.run(Tick(1));
    stage.simulation.pvs_cache() = PvsCache(tuning::sight_range);
    CHECK(stage.told(ann).avatars.size() == 1);
    CHECK(stage.simulation.pvs_cache().size() == 1);

    // Within a quarter of a second Ann's eye can be two cells on, and Bob one nearer.
    for (const auto& [beyond, told] : {std::pair(3, 1U), std::pair(4, 0U)}) {
        stage.place(bob, centre_of({100 + tuning::sight_range + beyond, 100}));
        stage.run(Tick(1));
        CHECK(stage.told(ann).avatars.size() == told);
    }
}

TEST_CASE("among pillars a full server works out one PVS a tick for each, and soon tells all") {
    Random random(3);
    Maze maze = room(160, 160);
    for (int pillar = 0; pillar < 700; ++pillar) {
        maze.set(maze.cell(random.below(maze.area())), Tile::Wall);
    }
    Stage stage(maze);
    for (int number = 0; number < max_players; ++number) {
        stage.simulation.add_player({.id = static_cast<PlayerId>(number)});
    }
    stage.run(Tick(1));
    PvsCache full(tuning::sight_range);
    const Cell middle{80, 80};
    const sim::Player& observer =
        *std::ranges::min_element(stage.world.players, {}, [&](const sim::Player& player) {
            return length_squared(player.self.body.position - centre_of(middle));
        });
    for (const Cell offset : CellRange{7, 7}) {
        std::ignore = full.from(maze, cell_at(observer.self.body.position) + offset - Cell{3, 3});
    }
    const auto told = [&](PvsCache& cache) {
        return sim::perceive(stage.world, cache, observer.id, tuning::max_lookahead, {}).avatars;
    };
    const std::vector<Avatar> all = told(full);
    PvsCache cache(tuning::sight_range);
    CHECK(told(cache).size() < all.size());
    CHECK(cache.size() == 1);
    for (std::size_t tick = 2; tick <= 30; ++tick) {
        CHECK(std::ranges::includes(all, told(cache), {}, &Avatar::id, &Avatar::id));
        CHECK(cache.size() <= tick);
    }
    CHECK(told(cache) == all);
}

TEST_CASE("a client is told all round, and a bot only what is before it") {
    Stage stage(hairpin());
    stage.place(ann, centre_of({8, 1}));
    stage.place(bob, centre_of({2, 1}));
    stage.place(cat, centre_of({8, 3}));
    CHECK(stage.told(ann).avatars.size() == 1);
    CHECK(stage.shown(ann).avatars.empty());
    CHECK(tells_of(stage.shown(bob), ann));
    CHECK(sim::perceive_all(stage.world).avatars.size() == 3);
    CHECK_FALSE(stage.told(PlayerId{9}).self);
}

TEST_CASE("the margin at a corner grows with the lookahead, up to a cap") {
    Stage stage(hairpin());
    stage.place(bob, centre_of({1, 1}));
    const auto told_from = [&](int x, Duration lookahead) {
        stage.place(ann, centre_of({x, 3}));
        return tells_of(stage.told(ann, lookahead), bob);
    };
    CHECK_FALSE(told_from(17, 0ms));
    CHECK(told_from(17, 250ms));
    CHECK_FALSE(told_from(15, 1h));
}

TEST_CASE("a team-mate is always known") {
    Stage stage(hairpin(), {.teams = 2});
    stage.place(ann, centre_of({1, 1}), 0, Role::Sphere, Team::Blue);
    stage.place(bob, centre_of({1, 3}), 0, Role::Cube, Team::Blue);
    stage.disguise(bob);
    CHECK(stage.told(ann).avatars.at(0).form == BodyForm::Disguised);
    CHECK(stage.told(ann).false_walls.size() == 1);
}

TEST_CASE("opponents are told that a cell looks like a wall, and nothing of who is in it") {
    const auto with = [](PlayerId id, int degrees) {
        Stage stage(hairpin());
        stage.place(ann, centre_of({1, 1}));
        stage.place(id, centre_of({4, 1}), degrees, Role::Cube);
        stage.disguise(id);
        CHECK(stage.told(id).false_walls.empty());
        stage.self(ann).spawn_heading = {};
        return stage;
    };
    Stage stage = with(bob, 0);
    CHECK(stage.told(ann) == with(cat, 90).told(ann));
    CHECK(stage.told(ann).false_walls == std::vector<FalseWall>{{{4, 1}, false}});
    stage.run(20s);
    CHECK(stage.told(ann).false_walls.at(0).shimmering);

    // What is behind it is off the screen, but a client must be ready for the wall to vanish.
    stage.place(cat, centre_of({9, 1}));
    CHECK(stage.shown(ann).avatars.empty());
    CHECK(tells_of(stage.told(ann), cat));
    CHECK(tells_of(stage.shown(bob), cat));
}

TEST_CASE("a shot within earshot leaves a blip for a second and a half") {
    Stage stage(hairpin());
    stage.place(ann, centre_of({1, 1}), 180);
    stage.place(bob, centre_of({12, 3}));
    stage.place(cat, centre_of({13, 3}));
    stage.fire({ann});
    CHECK(stage.told(ann).blips.empty());
    CHECK(stage.told(cat).blips.empty());
    CHECK(stage.told(bob).shots.empty());
    stage.run(Tick(44));
    CHECK(stage.told(bob).blips.at(0).cell == Cell{1, 1});
    stage.run(Tick(1));
    CHECK(stage.told(bob).blips.empty());
}

TEST_CASE("walking unseen is heard as a bearing and a loudness, and a shrunken Sphere is silent") {
    Stage stage(hairpin());
    stage.place(ann, centre_of({5, 1}));
    stage.place(bob, centre_of({5, 3}));
    stage.run(Tick(1));
    CHECK(stage.told(ann).footsteps.empty());
    stage.held[bob].forward = 3;
    stage.run(Tick(1));
    CHECK(stage.told(ann).footsteps == std::vector<Footsteps>{{.bearing = 2, .loudness = 2}});
    stage.run(1s);
    CHECK(stage.told(ann).footsteps == std::vector<Footsteps>{{.bearing = 1, .loudness = 1}});
    stage.held[bob].ability = true;
    stage.run(Tick(1));
    CHECK(stage.told(ann).footsteps.empty());
}

TEST_CASE("a shot once told is told until after its end, wherever the observer goes") {
    Stage stage(hairpin());
    stage.place(ann, centre_of({1, 1}));
    stage.place(bob, {4.5_fx, 1.2_fx});
    stage.fire({ann});
    REQUIRE(stage.told(bob).shots.size() == 1);
    stage.self(bob).body.position = centre_of({1, 3});
    stage.run(Tick(46));
    CHECK(stage.told(bob).shots.size() == 1);
    stage.run(1s);
    CHECK(stage.told(bob).shots.empty());
}

TEST_CASE("whoever a predicting client could see, it had been told of; and it is told of few") {
    // A client draws its present self among the others of seven ticks ago.
    constexpr std::size_t ticks_ahead = 7;
    constexpr int players = 12;
    Brawl stage(generate_maze(Difficulty::Easy, players / 2, 6), players, 6, {.respawn = false});
    Random random(6);
    std::deque<std::pair<View, View>> past;
    int sightings = 0;
    int surprises = 0;
    std::size_t avatars_told = 0;
    constexpr int ticks = 6000;
    for (int tick = 0; tick < ticks; ++tick) {
        stir(stage, random);
        past.emplace_back(stage.told(ann), sim::perceive_all(stage.world));
        avatars_told += past.back().first.avatars.size();
        if (past.size() <= ticks_ahead) {
            continue;
        }
        const Point eye = eye_of(stage.self(ann).body, stage.world.maze);
        for (const Avatar& other : past.front().second.avatars) {
            if (other.id != ann && other.form != BodyForm::Disguised &&
                in_sight(stage.world.maze, eye, other.position)) {
                ++sightings;
                surprises += tells_of(past.front().first, other.id) ? 0 : 1;
            }
        }
        past.pop_front();
    }
    CHECK(sightings > 500);
    CHECK(surprises == 0);
    CHECK(avatars_told < ticks * players / 3);
}

TEST_CASE("a player appears out of sight, eight steps from every opponent, facing a corridor") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Stage stage(generate_maze(Difficulty::Normal, 8, seed), {}, seed);
        for (int place = 0; place < 4; ++place) {
            stage.simulation.add_player({static_cast<PlayerId>(place)});
        }
        const Maze& maze = stage.world.maze;
        const Body& last = stage.world.players.back().self.body;
        const Cell cell = cell_at(last.position);
        const auto steps = steps_from(maze, {&cell, 1}, 255);
        for (const sim::Player& other : std::span(stage.world.players).first(3)) {
            REQUIRE(steps[maze.index(cell_at(other.self.body.position))] >= 8);
            REQUIRE_FALSE(in_sight(maze, last.position, other.self.body.position));
        }
        REQUIRE(distance_to_wall(maze, last.position, last.heading) > 1_fx);
    }
}

TEST_CASE("a marked spawn is taken if it is safe, and with no safe cell the safest is") {
    const auto spawn_cell = [](const Maze& maze) {
        Stage stage(maze);
        stage.place(ann, centre_of({1, 1}));
        stage.simulation.add_player({bob, Role::Sphere, Team::None});
        return cell_at(stage.self(bob).body.position);
    };
    Maze maze = hairpin();
    maze.set({15, 1}, Tile::Spawn);
    CHECK(spawn_cell(maze).y != 1);
    maze.set({7, 3}, Tile::Spawn);
    CHECK(spawn_cell(maze) == Cell{7, 3});
    CHECK(spawn_cell(sketch({"#######", "#.....#", "#######"})) == Cell{5, 1});
    CHECK(spawn_cell(sketch({"##########", "#........#", "#.########", "#...######",
                             "##########"})) == Cell{3, 3});
    CHECK(spawn_cell(sketch({"###", "#.#", "###"})) == Cell{1, 1});
}

TEST_CASE("in a random brawl the rules hold at every tick") {
    const MatchRules rules =
        GENERATE(MatchRules{.options = {{"win_score", 9999}}},
                 MatchRules{.options = {{"win_score", 9999}}, .respawn = false, .teams = 2});
    Brawl stage(pillared_room(), 16, 7, rules);
    Random random(7);
    int faults = 0;
    for (int tick = 0; tick < 3000; ++tick) {
        stir(stage, random);
        const View all = sim::perceive_all(stage.world);
        for (const Avatar& avatar : all.avatars) {
            const Cell cell = cell_at(avatar.position);
            const bool walled =
                std::ranges::find(all.false_walls, cell, &FalseWall::cell) != all.false_walls.end();
            faults += stage.world.maze.is_wall(cell) ? 1 : 0;
            faults += walled != (avatar.form == BodyForm::Disguised) ? 1 : 0;
            faults += walled && avatar.in_grace ? 1 : 0;
        }
        const auto order = [](const Shot& shot) { return std::pair(shot.owner, shot.fired_at); };
        faults +=
            std::ranges::adjacent_find(all.shots, std::greater_equal{}, order) != all.shots.end()
                ? 1
                : 0;
        faults +=
            std::ranges::adjacent_find(all.blips, std::greater_equal{}) != all.blips.end() ? 1 : 0;
    }
    CHECK(faults == 0);
    CHECK(stage.hits.size() > 20);
    std::map<PlayerId, Tick> hit_at;
    std::map<PlayerId, int> scores;
    for (const Hit& hit : stage.hits) {
        REQUIRE((!hit_at.contains(hit.victim) || hit.at - hit_at[hit.victim] > tuning::grace));
        REQUIRE((hit.shooter != hit.victim && !allied(hit.shooter_team, hit.victim_team)));
        hit_at[hit.victim] = hit.at;
        scores[hit.shooter] += 10;
        scores[hit.victim] -= 5;
    }
    for (const auto& [id, score] : scores) {
        CHECK(stage.score(id) == score);
    }
}

// The pinned value changes with the rules. It must not change with the platform.
TEST_CASE("a seeded match ends with the same state hash everywhere, whoever was told what") {
    const bool watched = GENERATE(false, true);
    Brawl stage(pillared_room(), 16, 8, {.max_rewind = 250ms});
    Random random(8);
    for (int tick = 0; tick < 1800; ++tick) {
        stir(stage, random);
        if (watched) {
            (void)stage.told(static_cast<PlayerId>(tick % 16));
        }
    }
    CHECK(stage.hits.size() > 10);
    constexpr std::uint64_t pinned = 0xa81297373eaa23f0;
    CHECK(stage.simulation.state_hash() == pinned);
    stage.self(bob).body.position.x += Fixed{1};
    CHECK(stage.simulation.state_hash() != pinned);
}
