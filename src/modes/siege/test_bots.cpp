// How bots command, against people whose orders the tests give.

#include "bot_doctrine.hpp"
#include "mazewars/bench/bot_match.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "mazewars/maze/paths.hpp"
#include "test_field.hpp"

#include <set>

namespace mazewars::modes::siege {
namespace {

Maze shipped_maze(std::string_view name) {
    return find_level(name, {})->maze;
}

const Doctrine& doctrine_of(Skill skill) {
    return doctrines.at(static_cast<std::size_t>(skill));
}

/// A siege on Bastions in which some players are bots, and the rest do what is `held`.
struct BotField : TestField {
    explicit BotField(int tanks = 0, const std::vector<Team>& teams = {Team::None, Team::None})
        : TestField(tanks, shipped_maze("bastions"), {.teams = teams[0] == Team::None ? 0 : 2},
                    teams) {}

    void hand_over(PlayerId id, Skill skill, std::uint64_t seed = 1, bool stays_home = false) {
        const Team team = find_player(world, id)->team;
        bots.emplace(id,
                     bots::Bot({world.maze, world.rules, id, team, skill, seed, stays_home}, 0));
    }

    /// Whether `done` came true within the time.
    bool play_until(Tick limit, const std::function<bool()>& done) {
        for (; limit > Tick(0) && !done(); --limit) {
            play_tick();
        }
        return done();
    }

    void play(Tick time) {
        play_until(time, [] { return false; });
    }

    [[nodiscard]] bool damaged(PlayerId id) const {
        return factory_of(id).health < factory_health.usual;
    }

    [[nodiscard]] int tanks_near(PlayerId owner, Cell cell, Fixed reach) const {
        return static_cast<int>(std::ranges::count_if(tanks_of(owner), [&](const Unit& tank) {
            return within(tank.position, centre_of(cell), reach);
        }));
    }

    /// Their body is put out of the way for good.
    void remove_body(PlayerId id) {
        self(id).body.down = true;
        self(id).rises_at.reset();
    }

    std::map<PlayerId, bots::Bot> bots;
    int orders_given = 0;
    int orders_refused = 0;

private:
    void play_tick() {
        std::map<PlayerId, std::array<Command, steps_per_tick>> commands;
        std::vector<sim::PlayerInput> inputs;
        inputs.reserve(world.players.size());
        for (const auto& [id, command] : held) {
            if (!bots.contains(id)) {
                inputs.push_back({id, commands[id] = {command, command}});
            }
        }
        for (auto& [id, bot] : bots) {
            std::vector<PlayerId> allies;
            for (const sim::Player& player : world.players) {
                if (allied(player.team, find_player(world, id)->team)) {
                    allies.push_back(player.id);
                }
            }
            const View view = shown(id);
            if (const auto order = bot.order(view, allies)) {
                ++orders_given;
                orders_refused += simulation.give_order(id, *order) ? 0 : 1;
            }
            inputs.push_back({id, commands[id] = bot.think(view, allies)});
        }
        simulation.step(inputs);
    }
};

} // namespace

TEST_CASE("a bot builds, takes the beacons, masses, and only then storms a factory") {
    const Skill skill = GENERATE(Skill::Easy, Skill::Normal, Skill::Hard);
    const Doctrine& doctrine = doctrine_of(skill);
    BotField siege;
    siege.hand_over(ann, skill);
    REQUIRE(siege.play_until(5min, [&] { return siege.damaged(bob); }));
    CHECK(siege.world.now > doctrine.first_attack);
    CHECK(siege.awarded(BeaconTaken, ann) == std::ssize(siege.field().beacons));
    CHECK(siege.tanks_near(ann, siege.home_of(bob), 12_fx) >= doctrine.wave - 1);

    REQUIRE(siege.play_until(1min, [&] { return siege.simulation.ended_by().has_value(); }));
    CHECK(siege.simulation.winners() == Winners{solo_side(ann)});
    CHECK(siege.orders_refused == 0);
    CHECK(siege.orders_given < siege.world.now / 1s);
}

TEST_CASE("a bot that stays at home builds an army and keeps it there") {
    BotField siege;
    siege.hand_over(ann, Skill::Hard, 1, true);
    siege.play(3min);
    CHECK(siege.tanks_near(ann, siege.home_of(ann), 5_fx) == max_tanks);
    CHECK(siege.awarded(BeaconTaken, ann) == 0);
}

TEST_CASE("a bot brings its tanks back when its factory is attacked") {
    BotField siege(6);
    siege.hand_over(ann, Skill::Normal);
    siege.remove_body(ann);
    REQUIRE(siege.play_until(1min, [&] { return siege.awarded(BeaconTaken, ann) > 0; }));
    REQUIRE(siege.tanks_near(ann, siege.home_of(ann), 8_fx) < 3);
    const Cell home = siege.home_of(ann);
    siege.put(bob, home + Cell{home.x < 10 ? 2 : -2, 0}, home.x < 10 ? 180 : 0);
    siege.held[bob].fire = true;
    siege.self(bob).safe_until = siege.world.now + 1min;
    CHECK(siege.play_until(15s, [&] { return siege.tanks_near(ann, home, 8_fx) >= 6; }));
    CHECK(siege.damaged(ann));
}

TEST_CASE("a bot that is given an army in mid-match attacks with it at once") {
    BotField siege(max_tanks);
    REQUIRE(siege.order(ann, Move, Cell{14, 14}));
    REQUIRE(siege.order(bob, Move, Cell{14, 2}));
    siege.run(3min);
    siege.hand_over(ann, Skill::Normal);
    CHECK(siege.play_until(30s, [&] { return siege.damaged(bob); }));
}

TEST_CASE("a bot hunts down the tanks of a player who has no factory") {
    BotField siege(2);
    const Cell home = siege.home_of(bob);
    REQUIRE(siege.order(bob, Move, Cell{28 - home.x, home.y}));
    siege.run(3min);
    siege.put(ann, home + Cell{home.x < 10 ? 2 : -2, 0}, home.x < 10 ? 180 : 0);
    siege.remove_body(bob);
    siege.held[ann].fire = true;
    siege.run_until([&] { return siege.factory_of(bob).health == 0; });
    REQUIRE(siege.tanks_of(bob).size() == 2);
    siege.hand_over(ann, Skill::Normal);
    siege.remove_body(ann);
    CHECK(siege.play_until(1min, [&] { return siege.self(bob).out; }));
}

TEST_CASE("a bot waits for a late joiner's shield to end before it sets out") {
    BotField siege(max_tanks, {Team::None});
    siege.run(3min);
    siege.simulation.add_player({bob, Role::Cube});
    siege.run(Tick(1));
    siege.hand_over(ann, Skill::Hard);
    CHECK_FALSE(siege.play_until(
        shield_lasts - 2s, [&] { return siege.tanks_near(ann, siege.home_of(bob), 3_fx) > 0; }));
    CHECK(siege.orders_refused == 0);
}

TEST_CASE("a bot's body picks off tanks from beyond the range of their guns") {
    BotField siege(1);
    REQUIRE(siege.order(bob, Move, Cell{18, 14}));
    siege.settle();
    siege.put(ann, {8, 14});
    siege.hand_over(ann, Skill::Hard);
    CHECK(siege.play_until(4s, [&] { return siege.awarded(TankDestroyed, ann) == 1; }));
    CHECK(siege.scores.of(ann).times_hit == 0);
}

TEST_CASE("a bot joins a team-mate's attack, though its own is not yet due") {
    constexpr PlayerId dan{3};
    BotField siege(8, {Team::Blue, Team::Blue, Team::Orange, Team::Orange});
    const PlayerId victim = GENERATE_COPY(cat, dan);
    // Everyone else's tanks are out of the way, and Bob's wait in the victim's forecourt.
    REQUIRE(siege.order(victim, Move, siege.home_of(victim == cat ? dan : cat)));
    siege.settle();
    const Cell home = siege.home_of(victim);
    REQUIRE(siege.order(bob, Move, Cell{home.x < 10 ? 7 : 21, home.y < 10 ? 7 : 21}));
    siege.run(doctrine_of(Skill::Normal).first_attack / 2 - siege.world.now);
    siege.hand_over(ann, Skill::Normal);
    siege.remove_body(ann);
    CHECK(siege.play_until(40s, [&] { return siege.tanks_near(ann, home, gun_range) >= 3; }));
}

TEST_CASE("a newcomer who starts a minute late, and never uses their body, beats an easy bot") {
    int wins = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        BotField siege;
        siege.hand_over(bob, Skill::Easy, seed);
        siege.play(1min);
        // They look at their factory now and then, and attack with a dozen tanks.
        while (!siege.play_until(20s, [&] { return siege.simulation.ended_by().has_value(); })) {
            for (int press = 0; press < 3; ++press) {
                std::ignore = siege.order(ann, SpawnTank);
            }
            if (siege.tanks_of(ann).size() >= 12) {
                REQUIRE(siege.order(ann, AttackMove, siege.home_of(bob)));
            }
        }
        wins += siege.simulation.winners() == Winners{solo_side(ann)} ? 1 : 0;
    }
    CHECK(wins >= 8);
}

TEST_CASE("a team of hard bots destroys a team of easy ones, and no tank is stuck") {
    const bench::BotSetup hard{.skill = Skill::Hard, .team = Team::Blue};
    const bench::BotSetup easy{.skill = Skill::Easy, .team = Team::Orange};
    bench::BotMatch match(shipped_maze("ringfort"), std::array{easy, hard, easy, hard},
                          siege_with(0, {.teams = 2}), 1);
    CHECK(match.play_to_the_end() == EndedBy::Goal);
    CHECK(match.simulation().winners() == Winners{match.world().players[1].side});
    CHECK(match.entity_travel().underway > 10min);
    CHECK(match.entity_travel().stuck == 0s);
}

TEST_CASE("a bot that plays a client builds and takes a beacon over a lossy link") {
    server::Config config = test::dedicated();
    config.levels = {{.maze = shipped_maze("bastions"), .name = "Bastions"}};
    config.settings = {.rules = siege_with(0)};
    test::SimulatedSession session(config, {.delay = 100ms, .loss = 0.05});
    test::SimulatedClient& guest = test::join(session, {.name = "Ada"});
    test::join(session, {.name = "Bo"});
    guest.bot.emplace(Skill::Normal, 1);
    test::start_match(session);
    CHECK(session.run_until(
        [&] {
            const Tally& tally = session.server.room().scores.of(guest.client.me()->id);
            return tally.awards[TankBuilt] >= 5 && tally.awards[BeaconTaken] > 0;
        },
        35s));
}

TEST_CASE("on the levels made for siege, every factory has the same ways to rivals and beacons") {
    const auto [name, players] = GENERATE(table<const char*, int>(
        {{"bastions", 2}, {"bastions", 4}, {"ringfort", 2}, {"ringfort", 4}, {"ringfort", 8}}));
    CAPTURE(name, players);
    const TestField siege(0, shipped_maze(name), {}, std::vector(players, Team::None));
    const Maze& maze = siege.world.maze;
    const Battlefield field = siege.field();
    std::set<std::multiset<int>> to_rivals;
    std::vector<int> to_beacon;
    to_beacon.reserve(field.factories.size());
    for (const Unit& factory : field.factories) {
        CHECK(maze.at(cell_at(factory.position)) == Tile::Base);
        const auto steps = steps_from(maze, std::array{cell_at(factory.position)}, UINT8_MAX);
        const auto steps_to = [&](const auto& things) {
            std::multiset<int> all;
            for (const auto& thing : things) {
                all.insert(steps[maze.index(cell_at(thing.position))]);
            }
            return all;
        };
        to_rivals.insert(steps_to(field.factories));
        to_beacon.push_back(*steps_to(field.beacons).begin());
    }
    CHECK(to_rivals.size() == 1);
    CHECK(std::ranges::max(to_beacon) - std::ranges::min(to_beacon) <= 1);
}

} // namespace mazewars::modes::siege
