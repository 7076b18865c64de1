#include "mazewars/bench/challenge_bench.hpp"

#include "mazewars/ladder/catalogue.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/server/match.hpp"
#include "mazewars/sim/perceive.hpp"
#include "mazewars/tools/json_line.hpp"

#include <fmt/ranges.h>

namespace mazewars::bench {
namespace {

/// So that a challenge with no time limit, which the bots cannot finish, still ends.
constexpr Tick longest_attempt = 30min;

/// The stand-in comes last, as a person who joins the bots does. Each team has both roles.
std::vector<protocol::Member> lineup_for(const ladder::Challenge& challenge, std::uint64_t seed) {
    const MatchSettings& settings = challenge.settings;
    const int players = std::min(std::max(settings.bots + 1, settings.fill_to), max_players);
    const int teams = settings.rules.team_count();
    std::vector<protocol::Member> members;
    members.reserve(players);
    for (int place = 0; place < players; ++place) {
        members.push_back({.id = static_cast<PlayerId>(place),
                           .role = role_in_turn(place / std::max(teams, 1)),
                           .team = teams > 0 ? static_cast<Team>(1 + (place + 1) % players % teams)
                                             : Team::None});
    }
    members.back().role = challenge.role.value_or(role_in_turn(static_cast<int>(seed % 2)));
    return members;
}

Result<std::vector<ladder::Challenge>> challenges_named(const std::string& name,
                                                        const Path& data_folder) {
    std::vector<ladder::Challenge> chosen;
    for (ladder::ListedChallenge& listed : ladder::list_challenges(data_folder).entries) {
        if (listed.challenge.key == ladder::tutorial_key ||
            (!name.empty() && name != listed.challenge.key)) {
            continue;
        }
        if (!listed.fault.empty()) {
            return Error{listed.fault};
        }
        chosen.push_back(std::move(listed.challenge));
    }
    if (!chosen.empty() || name.empty()) {
        return chosen;
    }
    const Result<ladder::Challenge> loaded = ladder::load_challenge(path_from(name), data_folder);
    return loaded ? Result(std::vector{*loaded}) : loaded.error();
}

/// Who stands in for the player. The first does nothing at all.
constexpr std::array<std::optional<Skill>, 4> stand_in_skills{std::nullopt, Skill::Easy,
                                                              Skill::Normal, Skill::Hard};

/// How one of them fared.
struct StandInResults {
    /// By Medal.
    std::array<int, 4> medals{};
    /// Of the attempts that met the goal, in order.
    std::vector<int> figures;
};

StandInResults showing_of(const ladder::Challenge& challenge, std::optional<Skill> skill,
                          const ChallengeBench& options) {
    StandInResults showing;
    for (int run = 0; run < options.attempts; ++run) {
        const ladder::Attempt attempt = attempt_challenge(challenge, skill, options.seed + run);
        ++showing.medals.at(static_cast<std::size_t>(attempt.medal()));
        if (attempt.passed()) {
            showing.figures.push_back(attempt.figure());
        }
    }
    std::ranges::sort(showing.figures);
    return showing;
}

} // namespace

ladder::Attempt attempt_challenge(const ladder::Challenge& challenge, std::optional<Skill> skill,
                                  std::uint64_t seed) {
    const MatchSettings& settings = challenge.settings;
    protocol::Room room;
    room.members = lineup_for(challenge, seed);
    room.phase = protocol::Phase::Playing;
    const PlayerId me = room.members.back().id;
    const Maze maze =
        challenge.level
            ? challenge.level->maze
            : generate_maze(settings.difficulty,
                            room.player_count() * spec_of(settings.rules.mode).maze_scale, seed);
    room.match_rules = fitted_to(settings.rules, room.player_count(), maze);

    ladder::Scorecard card;
    const auto announce = [&](const protocol::RoomEvent& event) {
        protocol::apply(room, event);
        card.take(event, me);
    };
    Random random(seed);
    server::Match match(
        maze, room.match_rules, random.next(),
        {room.scores, [&](const ScoreEvent& event) { std::visit(announce, event); }});
    for (const protocol::Member& member : room.members) {
        const std::optional<Skill> plays = member.id == me ? skill : settings.bot_skill;
        const server::BotChoice bot{plays.value_or(Skill{}), random.below(max_players),
                                    random.next()};
        match.add({member.id, member.role, member.team}, plays ? std::optional(bot) : std::nullopt);
    }

    ladder::Attempt attempt(challenge);
    sim::Simulation& simulation = match.simulation();
    while (!attempt.ending()) {
        match.let_bots_think();
        match.step();
        card.watch(sim::perceive_narrowly(simulation.world(), simulation.pvs_cache(), me), me);
        if (const auto cause = simulation.ended_by(); cause || card.clock >= longest_attempt) {
            announce(protocol::MatchEnded{protocol::outcome_of(
                room, card.clock, simulation.winners(), cause.value_or(EndedBy::Admin))});
        }
        attempt.follow(card, room, me);
    }
    return attempt;
}

Result<std::string> bench_challenges(const ChallengeBench& options, const Path& data_folder) {
    const auto challenges = challenges_named(options.challenge, data_folder);
    if (!challenges) {
        return challenges.error();
    }
    std::string text = "Player    None  Bronze  Silver    Gold  Figures of those that met the goal";
    nlohmann::ordered_json list = nlohmann::ordered_json::array();
    for (const ladder::Challenge& challenge : *challenges) {
        text += fmt::format("\n{}, by {}", challenge.name, challenge.grading->figure);
        nlohmann::ordered_json entry{{"name", challenge.name}, {"by", challenge.grading->figure}};
        for (const std::optional<Skill> skill : stand_in_skills) {
            const std::string player(skill ? name_of(*skill) : "idle");
            const auto [medals, figures] = showing_of(challenge, skill, options);
            text += fmt::format("\n{:<6}{:>8}  {}", player, fmt::join(medals, ""),
                                fmt::join(figures, " "));
            entry[player] = {{"none", medals[0]},
                             {"bronze", medals[1]},
                             {"silver", medals[2]},
                             {"gold", medals[3]},
                             {"figures", figures}};
        }
        list.push_back(std::move(entry));
    }
    return options.json ? tools::json_line({{"challenges", list}}) : text;
}

} // namespace mazewars::bench
