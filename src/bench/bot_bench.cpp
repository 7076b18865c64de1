// Play counts as balanced while the Spheres, and the first base, win 40 to 60% of matches, the
// higher skill wins 80% (75% in a mode other than deathmatch), and an ability wins 55% against a
// bot without it. In a hunt, 30 to 70% of rounds should leave a hider. One run has few matches in
// crowds, so add up several seeds before judging a change.
#include "mazewars/bench/bot_bench.hpp"

#include "bench/mode_report.hpp"
#include "mazewars/bench/bot_match.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/tools/json_line.hpp"

#include <algorithm>
#include <cmath>

namespace mazewars::bench {
namespace {

/// Enough for chance to move the Spheres' share by about four points either way.
constexpr int tournament_rounds = 12;
constexpr int army_rounds = 8;
constexpr int hunt_rounds = 8;

template <typename Counts>
double share_won(std::span<const Bout> bouts, Contest contest, Counts counts) {
    int played = 0;
    int won = 0;
    for (const Bout& bout : bouts) {
        if (bout.contest == contest && counts(bout)) {
            ++played;
            won += bout.first_side_won ? 1 : 0;
        }
    }
    return played > 0 ? static_cast<double>(won) / played : 0;
}

/// In milliseconds a tick, for all the bots together.
struct ThinkingTime {
    double mean = 0;
    double worst = 0;
    /// Thinking and the step together, in the slowest tick of any run.
    double worst_whole = 0;
};

/// A seed repeats a match exactly, so each tick's quickest of a few runs is free of other load.
ThinkingTime time_thinking(MazeSize size, int bots, std::uint64_t seed,
                           const MatchRules& rules = {}) {
    constexpr int runs = 5;
    using Clock = std::chrono::steady_clock;
    using Milliseconds = std::chrono::duration<double, std::milli>;
    const Maze maze = generate_maze(Difficulty::Normal, size, seed);
    std::vector<BotSetup> entrants(bots);
    for (int place = 0; place < bots; ++place) {
        entrants[place] = {.role = role_in_turn(place), .skill = Skill::Hard, .character = place};
    }
    std::vector<Milliseconds> ticks(Tick(tuning::countdown + 20s).count(), Milliseconds::max());
    Milliseconds slowest{};
    for (int run = 0; run < runs; ++run) {
        BotMatch match(maze, entrants, rules, seed);
        for (Milliseconds& quickest : ticks) {
            const auto began = Clock::now();
            match.think();
            quickest = std::min<Milliseconds>(quickest, Clock::now() - began);
            match.step();
            slowest = std::max<Milliseconds>(slowest, Clock::now() - began);
        }
    }
    const auto in_play = std::span(ticks).subspan(tuning::countdown.count());
    ThinkingTime time{.worst = std::ranges::max(ticks).count(), .worst_whole = slowest.count()};
    for (const Milliseconds tick : in_play) {
        time.mean += tick.count() / static_cast<double>(in_play.size());
    }
    return time;
}

std::string tournament_text(std::span<const Bout> bouts, const BotFigures& figures) {
    std::string by_kind;
    for (const RoleBalance& kind : role_balances(bouts)) {
        // The 95% margin of error of a share near a half.
        const double margin = 98 / std::sqrt(std::max(1, kind.matches));
        by_kind += fmt::format("  {:<20}{:5.1f}% of {}, give or take {:.0f}\n", kind.label,
                               100 * kind.sphere_win_share, kind.matches, margin);
    }
    return fmt::format("{} matches, {} of them between the roles\n"
                       "hard beats normal     {:5.1f}%\n"
                       "normal beats easy     {:5.1f}%\n"
                       "Spheres beat Cubes    {:5.1f}%\n"
                       "{}"
                       "shrinking wins        {:5.1f}%\n"
                       "mimicry wins          {:5.1f}%\n"
                       "time spent stuck      {:7.3f}%\n"
                       "eight players take    {:5.1f} minutes\n",
                       bouts.size(), figures.role_matches, 100 * figures.hard_beats_normal,
                       100 * figures.normal_beats_easy, 100 * figures.sphere_win_share, by_kind,
                       100 * figures.shrink_wins, 100 * figures.mimic_wins,
                       100 * figures.stuck_share, figures.match_minutes);
}

std::string team_report(std::span<const Bout> bouts, const BotFigures& figures, bool as_json) {
    const double share = figures.first_base_win_share;
    return mode_report(
        bouts, figures,
        {"first_base_win_share", share, fmt::format("the first base wins   {:5.1f}%", 100 * share)},
        as_json);
}

/// Thirty players, each with every tank that they may have.
ThinkingTime time_commanding(ModeId mode, std::uint64_t seed) {
    constexpr int players = 30;
    MatchSettings settings{.rules = with_farthest_goal({.mode = mode})};
    for (const OptionSpec& option : spec_of(mode).options) {
        if (option.key == "start_tanks") {
            settings.set(option, option.high);
        }
    }
    return time_thinking(size_for_players(players * spec_of(mode).maze_scale), players, seed,
                         settings.rules);
}

std::string army_report(std::span<const Bout> bouts, const BotFigures& figures,
                        const ThinkingTime& thinking, bool as_json) {
    if (as_json) {
        return tools::json_line({{"hard_beats_normal", figures.hard_beats_normal},
                                 {"normal_beats_easy", figures.normal_beats_easy},
                                 {"stay_at_home_loses", figures.stay_at_home_loses},
                                 {"first_base_win_share", figures.first_base_win_share},
                                 {"decided_share", figures.decided_share},
                                 {"stuck_share", figures.entity_stuck_share},
                                 {"body_stuck_share", figures.stuck_share},
                                 {"match_minutes", figures.match_minutes},
                                 {"matches", bouts.size()},
                                 {"think_ms", thinking.mean}});
    }
    return fmt::format("{} matches\n"
                       "hard beats normal     {:5.1f}%\n"
                       "normal beats easy     {:5.1f}%\n"
                       "staying at home loses {:5.1f}%\n"
                       "the first base wins   {:5.1f}%\n"
                       "ended by destruction  {:5.1f}%\n"
                       "tanks stuck           {:7.3f}% of their time under way\n"
                       "bodies stuck          {:7.3f}%\n"
                       "four players take     {:5.1f} minutes\n"
                       "30 bots with armies   {:7.3f} ms a tick to see and think",
                       bouts.size(), 100 * figures.hard_beats_normal,
                       100 * figures.normal_beats_easy, 100 * figures.stay_at_home_loses,
                       100 * figures.first_base_win_share, 100 * figures.decided_share,
                       100 * figures.entity_stuck_share, 100 * figures.stuck_share,
                       figures.match_minutes, thinking.mean);
}

/// A siege is played on the levels that were made for it, and no other mode is.
bool suits(const Level& level, ModeId mode) {
    const auto made_for = std::ranges::count_if(level.other_headers, [](const auto& header) {
        return header.first == "for" && header.second == "siege";
    });
    return (made_for > 0) == (tournament_kind(mode) == TournamentKind::Armies);
}

} // namespace

BotFigures figures_of(std::span<const Bout> bouts) {
    const auto won = [&](Contest contest) {
        return share_won(bouts, contest, [](const Bout&) { return true; });
    };
    const auto played = [&](Contest contest) {
        return static_cast<int>(std::ranges::count(bouts, contest, &Bout::contest));
    };
    Tick stuck{};
    Tick bot_time{};
    Tick default_time{};
    EntityTravel travel;
    for (const Bout& bout : bouts) {
        travel.underway += bout.entities.underway;
        travel.stuck += bout.entities.stuck;
        stuck += bout.stuck;
        bot_time += bout.length * bout.players;
        default_time += bout.contest == Contest::Defaults ? bout.length : Tick(0);
    }
    return {.hard_beats_normal = won(Contest::HardAgainstNormal),
            .normal_beats_easy = won(Contest::NormalAgainstEasy),
            .sphere_win_share = won(Contest::SpheresAgainstCubes),
            .shrink_wins = won(Contest::ShrinkAgainstNone),
            .mimic_wins = won(Contest::MimicAgainstNone),
            .stuck_share = in_seconds(stuck) / in_seconds(std::max(bot_time, Tick(1))),
            .match_minutes = in_seconds(default_time) / 60 / std::max(1, played(Contest::Defaults)),
            .role_matches = played(Contest::SpheresAgainstCubes),
            .decided_share = static_cast<double>(std::ranges::count(bouts, true, &Bout::decided)) /
                             static_cast<double>(std::max<std::size_t>(1, bouts.size())),
            .first_base_win_share = share_won(bouts, Contest::FirstBaseAgainstSecond,
                                              [](const Bout& bout) { return !bout.drawn; }),
            .stay_at_home_loses = won(Contest::AbroadAgainstHome),
            .entity_stuck_share =
                in_seconds(travel.stuck) / in_seconds(std::max(travel.underway, Tick(1)))};
}

std::vector<RoleBalance> role_balances(std::span<const Bout> bouts) {
    const auto where = [&](std::string_view key, std::string_view label, auto counts) {
        const auto matches = std::ranges::count_if(bouts, [&](const Bout& bout) {
            return bout.contest == Contest::SpheresAgainstCubes && counts(bout);
        });
        return RoleBalance{key, label, static_cast<int>(matches),
                           share_won(bouts, Contest::SpheresAgainstCubes, counts)};
    };
    const auto among = [](int fewest, int most) {
        return [=](const Bout& bout) { return bout.players >= fewest && bout.players <= most; };
    };
    const auto at = [](Skill skill) {
        return [=](const Bout& bout) { return bout.skill == skill; };
    };
    return {where("duel", "in duels", among(2, 2)),
            where("group", "among 3 to 9", among(3, 9)),
            where("crowd", "among 10 or more", among(10, max_players)),
            where("easy", "among easy bots", at(Skill::Easy)),
            where("normal", "among normal bots", at(Skill::Normal)),
            where("hard", "among hard bots", at(Skill::Hard))};
}

Result<std::string> bench_bots(ModeId mode, std::uint64_t seed, bool as_json) {
    std::vector<Maze> shipped;
    for (const CatalogueEntry& entry : list_levels({})) {
        if (entry.shipped && entry.playable() && suits(entry.level, mode)) {
            shipped.push_back(entry.level.maze);
        }
    }
    if (shipped.empty()) {
        return fail("there are no levels in {}; install the game again to restore them",
                    to_utf8(shipped_levels_folder()));
    }
    const TournamentKind kind = tournament_kind(mode);
    if (kind == TournamentKind::Rounds) {
        return hunt_report(play_tournament(mode, shipped, hunt_rounds, seed), as_json);
    }
    const std::vector<Bout> bouts = play_tournament(
        mode, shipped, kind == TournamentKind::Armies ? army_rounds : tournament_rounds, seed);
    const BotFigures figures = figures_of(bouts);
    if (kind == TournamentKind::Armies) {
        return army_report(bouts, figures, time_commanding(mode, seed), as_json);
    }
    if (kind == TournamentKind::Teams) {
        return team_report(bouts, figures, as_json);
    }
    const ThinkingTime usual = time_thinking({49, 49}, 29, seed);
    const ThinkingTime largest = time_thinking({max_maze_side, max_maze_side}, max_players, seed);
    if (!as_json) {
        return tournament_text(bouts, figures) +
               fmt::format(
                   "29 bots on 49x49      {:7.3f} ms a tick to see and think\n"
                   "128 bots on 512x512   {:7.3f} ms in the worst tick of five runs, with the step",
                   usual.mean, largest.worst_whole);
    }
    nlohmann::ordered_json shares;
    nlohmann::ordered_json matches;
    for (const RoleBalance& balance : role_balances(bouts)) {
        shares[std::string(balance.key)] = balance.sphere_win_share;
        matches[std::string(balance.key)] = balance.matches;
    }
    return tools::json_line({{"hard_beats_normal", figures.hard_beats_normal},
                             {"normal_beats_easy", figures.normal_beats_easy},
                             {"sphere_win_share", figures.sphere_win_share},
                             {"stuck_share", figures.stuck_share},
                             {"shrink_wins", figures.shrink_wins},
                             {"mimic_wins", figures.mimic_wins},
                             {"match_minutes", figures.match_minutes},
                             {"matches", bouts.size()},
                             {"decided_share", figures.decided_share},
                             {"role_matches", figures.role_matches},
                             {"sphere_win_share_by", shares},
                             {"role_matches_by", matches},
                             {"think_ms", usual.mean},
                             {"largest_think_ms_worst", largest.worst},
                             {"largest_tick_ms_max", largest.worst_whole}});
}

} // namespace mazewars::bench
