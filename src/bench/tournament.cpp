#include "mazewars/bench/tournament.hpp"

#include "mazewars/maze/analysis.hpp"
#include "mazewars/maze/bases.hpp"
#include "mazewars/maze/generator.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

namespace mazewars::bench {
namespace {

struct Arena {
    /// Null for a maze that is generated afresh for each match.
    const Maze* shipped = nullptr;
    Difficulty difficulty = Difficulty::Normal;
    int players = 0;
};

struct Fixture {
    Bout bout;
    Arena arena;
    std::uint64_t seed = 0;
};

std::vector<Arena> list_arenas(std::span<const Maze> shipped) {
    std::vector<Arena> arenas;
    for (const Difficulty difficulty : difficulties) {
        for (const int players : {2, 4, 8}) {
            arenas.push_back({.difficulty = difficulty, .players = players});
        }
    }
    arenas.push_back({.players = 30});
    for (const Maze& maze : shipped) {
        arenas.push_back({.shipped = &maze, .players = (analyse(maze).players.fewest + 1) / 2 * 2});
    }
    return arenas;
}

std::vector<Fixture> list_fixtures(bool teams, std::span<const Arena> arenas, int rounds,
                                   std::uint64_t seed) {
    Random seeds(seed);
    std::vector<Fixture> fixtures;
    const auto add = [&](Contest contest, Skill skill, const Arena& arena, int players) {
        fixtures.push_back({{contest, skill, players}, arena, seeds.next()});
    };
    for (int round = 0; round < rounds; ++round) {
        add(Contest::Defaults, Skill::Normal, {.players = 8}, 8);
        for (const Arena& arena : arenas) {
            if (teams) {
                add(Contest::FirstBaseAgainstSecond, skills.at(round % 3), arena, arena.players);
                // A crowd says no more of skill than a few do, and takes far longer.
                if (arena.players <= 8) {
                    add(Contest::HardAgainstNormal, Skill::Normal, arena, arena.players);
                    add(Contest::NormalAgainstEasy, Skill::Normal, arena, arena.players);
                }
                continue;
            }
            for (const Skill skill : skills) {
                add(Contest::SpheresAgainstCubes, skill, arena, arena.players);
            }
            // The other contests are duels, which a large maze would only drag out.
            if (arena.players > (arena.shipped != nullptr ? 4 : 2)) {
                continue;
            }
            add(Contest::HardAgainstNormal, Skill::Normal, arena, 2);
            add(Contest::NormalAgainstEasy, Skill::Normal, arena, 2);
            for (const Skill skill : skills) {
                add(Contest::ShrinkAgainstNone, skill, arena, 2);
                add(Contest::MimicAgainstNone, skill, arena, 2);
            }
        }
    }
    return fixtures;
}

/// An army costs far more to play than a body, so these are mostly duels, and none is a crowd.
std::vector<Fixture> list_army_fixtures(std::span<const Maze> shipped, int rounds,
                                        std::uint64_t seed) {
    std::vector<Arena> arenas;
    arenas.reserve(difficulties.size() + shipped.size());
    for (const Difficulty difficulty : difficulties) {
        arenas.push_back({.difficulty = difficulty});
    }
    for (const Maze& maze : shipped) {
        arenas.push_back({.shipped = &maze});
    }
    Random seeds(seed);
    std::vector<Fixture> fixtures;
    for (int round = 0; round < rounds; ++round) {
        for (Arena arena : arenas) {
            const auto add = [&](Contest contest, Skill skill, int players) {
                arena.players = players;
                fixtures.push_back({{contest, skill, players}, arena, seeds.next()});
            };
            const int players = round % 4 == 3 ? 4 : 2;
            add(Contest::Defaults, Skill::Normal, 4);
            add(Contest::HardAgainstNormal, Skill::Normal, players);
            add(Contest::NormalAgainstEasy, Skill::Normal, players);
            add(Contest::AbroadAgainstHome, skills.at(round % 3), 2);
            add(Contest::FirstBaseAgainstSecond, skills.at(round % 3), 2);
        }
    }
    return fixtures;
}

/// A match of rounds is long, so a crowd plays only now and then.
std::vector<Fixture> list_round_fixtures(std::span<const Maze> shipped, int rounds,
                                         std::uint64_t seed) {
    Random seeds(seed);
    std::vector<Fixture> fixtures;
    const auto add = [&](Contest contest, const Arena& arena) {
        fixtures.push_back({{contest, Skill::Normal, arena.players}, arena, seeds.next()});
    };
    for (int round = 0; round < rounds; ++round) {
        add(Contest::Defaults, {.players = 8});
        add(Contest::AmongEquals, {.difficulty = difficulties.at(round % 3), .players = 3});
        for (const Arena& arena : list_arenas(shipped)) {
            const bool crowd = arena.players > 8;
            if (arena.players > 2 && (!crowd || round % 4 == 0)) {
                add(Contest::AmongEquals, arena);
            }
            if (!crowd) {
                add(Contest::HardAgainstNormal, arena);
                add(Contest::NormalAgainstEasy, arena);
            }
        }
    }
    return fixtures;
}

/// `either` is the role for a contest that does not turn on it.
std::array<BotSetup, 2> sides_of(const Bout& bout, Role either) {
    using enum bots::Ability;
    switch (bout.contest) {
    case Contest::HardAgainstNormal: return {{{either, Skill::Hard}, {either, Skill::Normal}}};
    case Contest::NormalAgainstEasy: return {{{either, Skill::Normal}, {either, Skill::Easy}}};
    case Contest::ShrinkAgainstNone:
        return {{{Role::Sphere, bout.skill, Used}, {Role::Sphere, bout.skill, Unused}}};
    case Contest::MimicAgainstNone:
        return {{{Role::Cube, bout.skill, Used}, {Role::Cube, bout.skill, Unused}}};
    case Contest::FirstBaseAgainstSecond: return {{{either, bout.skill}, {either, bout.skill}}};
    case Contest::AbroadAgainstHome:
        return {{{either, bout.skill}, {.role = either, .skill = bout.skill, .stays_home = true}}};
    case Contest::SpheresAgainstCubes:
    case Contest::AmongEquals:
    case Contest::Defaults: break;
    }
    return {{{Role::Sphere, bout.skill}, {Role::Cube, bout.skill}}};
}

Bout play_fixture(ModeId mode, const Fixture& fixture) {
    Bout bout = fixture.bout;
    const TournamentKind kind = tournament_kind(mode);
    const bool teams = kind == TournamentKind::Teams ||
                       (kind == TournamentKind::Armies && bout.contest != Contest::Defaults);
    Random random(fixture.seed);
    const auto contestants = sides_of(bout, random.chance(1, 2) ? Role::Sphere : Role::Cube);
    // A lower id wins a dead heat and spawns first, so the sides toss for it.
    const int toss = random.below(2);
    const int first_character = random.below(max_players / 2);
    std::vector<BotSetup> entrants;
    entrants.reserve(bout.players);
    for (int place = 0; place < bout.players; ++place) {
        const int side = (place + toss) % 2;
        BotSetup& entrant = entrants.emplace_back(contestants.at(side));
        entrant.character = first_character + place / 2;
        if (teams) {
            const int base = bout.contest == Contest::FirstBaseAgainstSecond ? side : place % 2;
            entrant.team = static_cast<Team>(1 + base);
            entrant.role = role_in_turn(entrant.character);
        }
    }
    const Arena& arena = fixture.arena;
    BotMatch match(arena.shipped != nullptr
                       ? *arena.shipped
                       : generate_maze(arena.difficulty, arena.players * spec_of(mode).maze_scale,
                                       fixture.seed),
                   entrants, MatchRules{.mode = mode, .teams = teams ? 2 : 0}, random.next());
    // A siege deals out the bases by lot, and each body starts at its own.
    int first_side = toss;
    if (kind == TournamentKind::Armies && bout.contest == Contest::FirstBaseAgainstSecond) {
        match.step();
        const Cell start = cell_at(match.world().players.front().self.body.position);
        first_side = start == place_bases(match.world().maze, 2).front() ? 0 : 1;
    }
    bout.decided = match.play_to_the_end() == EndedBy::Goal;
    const Winners winners = match.simulation().winners();
    bout.drawn = winners.empty();
    bout.first_side_won =
        std::ranges::any_of(match.world().players, [&](const sim::Player& player) {
            return index_of(player.id) % 2 == first_side &&
                   std::ranges::count(winners, player.side) > 0;
        });
    bout.length = match.world().now;
    bout.stuck = match.stuck_for();
    bout.awards = match.scores().of(Team::None).awards;
    bout.entities = match.entity_travel();
    return bout;
}

} // namespace

TournamentKind tournament_kind(ModeId mode) {
    if (name_of(mode) == "siege") {
        return TournamentKind::Armies;
    }
    if (spec_of(mode).deals_roles) {
        return TournamentKind::Rounds;
    }
    return spec_of(mode).least_teams > 0 ? TournamentKind::Teams : TournamentKind::Roles;
}

std::vector<Bout> play_tournament(ModeId mode, std::span<const Maze> shipped, int rounds,
                                  std::uint64_t seed) {
    const TournamentKind kind = tournament_kind(mode);
    const std::vector<Fixture> fixtures =
        kind == TournamentKind::Armies ? list_army_fixtures(shipped, rounds, seed)
        : kind == TournamentKind::Rounds
            ? list_round_fixtures(shipped, rounds, seed)
            : list_fixtures(kind == TournamentKind::Teams, list_arenas(shipped), rounds, seed);
    std::vector<Bout> bouts(fixtures.size());
    std::atomic<std::size_t> taken = 0;
    std::vector<std::thread> threads(std::max(1U, std::thread::hardware_concurrency()));
    for (std::thread& thread : threads) {
        thread = std::thread([&] {
            for (std::size_t next = taken++; next < fixtures.size(); next = taken++) {
                bouts[next] = play_fixture(mode, fixtures[next]);
            }
        });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    return bouts;
}

} // namespace mazewars::bench
