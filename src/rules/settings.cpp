#include "mazewars/rules/settings.hpp"

#include "mazewars/base/text.hpp"

#include <fmt/format.h>

namespace mazewars {
namespace {

/// `option`, kept in the field that the member pointers lead to.
template <auto... Members>
constexpr OptionSpec kept_in(OptionSpec option) {
    option.get = [](const MatchSettings& settings) {
        const auto value = (settings.*....*Members);
        if constexpr (requires { value.count(); }) {
            return static_cast<int>(value.count());
        } else {
            return static_cast<int>(value);
        }
    };
    option.set = [](MatchSettings& settings, int value) {
        auto& field = (settings.*....*Members);
        field = static_cast<std::remove_reference_t<decltype(field)>>(value);
    };
    return option;
}

constexpr std::array<std::string_view, 3> grade_names{"easy", "normal", "hard"};
constexpr std::array<std::string_view, 3> team_count_names{"two", "three", "four"};

} // namespace

namespace options {

using enum OptionSpec::Kind;

constexpr OptionSpec mode =
    kept_in<&MatchSettings::rules, &MatchRules::mode>({.key = "mode",
                                                       .label = "Mode",
                                                       .help = "Which game is played.",
                                                       .kind = Choice,
                                                       .high = mode_names.size() - 1,
                                                       .names = mode_names});

constexpr OptionSpec difficulty =
    kept_in<&MatchSettings::difficulty>({.key = "difficulty",
                                         .label = "Difficulty",
                                         .help = "A harder generated maze has more dead ends.",
                                         .kind = Choice,
                                         .high = 2,
                                         .names = grade_names});

constexpr OptionSpec next_game_vote = kept_in<&MatchSettings::next_game_vote>(
    {.key = "next_game_vote",
     .label = "Vote on next game",
     .help = "After each match, everyone votes among three games. With no votes, nothing changes.",
     .kind = Switch,
     .flag = "--next-game-vote"});

constexpr OptionSpec max_rewind = kept_in<&MatchSettings::rules, &MatchRules::max_rewind>(
    {.key = "max_rewind",
     .label = "Most lag compensated",
     .help = "The most lag that shots are compensated for, in milliseconds. Players with more "
             "must aim ahead.",
     .high = MatchRules::longest_rewind.count()});

constexpr std::array<OptionSpec, 5> of_match{
    kept_in<&MatchSettings::rules, &MatchRules::time_limit>(
        {.key = "time_limit",
         .label = "Time limit",
         .help = "When it runs out, whoever leads wins.",
         .kind = Minutes,
         .high = MatchRules::max_time_limit.count(),
         .zero = "None",
         .profile_key = "time_limit_minutes"}),
    kept_in<&MatchSettings::rules, &MatchRules::teams>(
        {.key = "teams",
         .label = "Teams",
         .help = "With none, everyone plays against everyone, if the mode allows it.",
         .low = 2,
         .high = max_teams,
         .zero = "None",
         .names = team_count_names}),
    kept_in<&MatchSettings::max_players>({.key = "max_players",
                                          .label = "Player limit",
                                          .help = "The most players, bots included.",
                                          .low = 1,
                                          .high = max_players}),
    kept_in<&MatchSettings::rules, &MatchRules::respawn>(
        {.key = "respawn",
         .label = "Respawn when hit",
         .help = "On: whoever is hit reappears somewhere safe. Off: they stay, and may fire back.",
         .kind = Switch,
         .flag = "--no-respawn"}),
    kept_in<&MatchSettings::rules, &MatchRules::pickups>(
        {.key = "pickups",
         .label = "Pickups",
         .help = "Bouncing shots, radars and shields lie in dead ends.",
         .kind = Switch,
         .flag = "--pickups"})};

constexpr std::array<OptionSpec, 3> of_bots{
    kept_in<&MatchSettings::bots>(
        {.key = "bots",
         .label = "Bots",
         .help = "How many bots play. They give up their places to people.",
         .high = max_players,
         .zero = "None"}),
    kept_in<&MatchSettings::fill_to>({.key = "fill",
                                      .label = "Fill up to",
                                      .help = "More bots join until there are this many players.",
                                      .high = max_players,
                                      .zero = "Off",
                                      .profile_key = "fill_to"}),
    kept_in<&MatchSettings::bot_skill>({.key = "bot_skill",
                                        .label = "Bot skill",
                                        .help = "How well bots play.",
                                        .kind = Choice,
                                        .high = 2,
                                        .names = grade_names})};

constexpr std::array<OptionSpec, 3> of_access{
    kept_in<&MatchSettings::listed>(
        {.key = "listed",
         .label = "List on this network",
         .help = "Players nearby see the game in Join Game, with no address to type.",
         .kind = Switch,
         .flag = "--unlisted"}),
    kept_in<&MatchSettings::allow_spectators>({.key = "allow_spectators",
                                               .label = "Allow spectators",
                                               .help = "Spectators see where everyone is.",
                                               .kind = Switch,
                                               .flag = "--allow-spectators",
                                               .profile_key = "spectators"}),
    kept_in<&MatchSettings::record>({.key = "record",
                                     .label = "Record matches",
                                     .help = "The host can watch them later, under Replays.",
                                     .kind = Switch})};

constexpr OptionSpec lobby_wait = kept_in<&MatchSettings::lobby_wait>(
    {.key = "lobby_wait",
     .label = "Wait for the rest",
     .help = "With no host: once enough people are ready, the most seconds to wait for the rest.",
     .high = 3600});

constexpr std::array<OptionSpec, 3> of_conduct{
    kept_in<&MatchSettings::idle_limit>(
        {.key = "idle_limit",
         .label = "Idle limit",
         .help = "A guest who does nothing for this many seconds is taken out of play.",
         .high = 3600,
         .step = 30,
         .zero = "None"}),
    kept_in<&MatchSettings::spectator_chat>(
        {.key = "spectator_chat",
         .label = "Hear spectators",
         .help = "During a match, players get the spectators' chat too.",
         .kind = Switch,
         .flag = "--spectator-chat"}),
    kept_in<&MatchSettings::votes>(
        {.key = "votes",
         .label = "Players call votes",
         .help = "To kick, to choose the next level or mode, or to shuffle the teams.",
         .kind = Switch,
         .flag = "--no-votes"})};

} // namespace options

std::optional<int> OptionSpec::named(std::string_view name) const {
    if (automatic != nullptr && fold_case(trimmed(name)) == automatic_name) {
        return 0;
    }
    const auto found = std::ranges::find(names, fold_case(trimmed(name)));
    return found != names.end() ? std::optional(low + static_cast<int>(found - names.begin()))
                                : std::nullopt;
}

std::string OptionSpec::expected() const {
    switch (kind) {
    case Kind::Number:
        return fmt::format("a whole number from {} to {}{}", low, high,
                           automatic != nullptr   ? ", or \"auto\""
                           : low > 0 && allows(0) ? ", or 0"
                                                  : "");
    case Kind::Minutes:
        return fmt::format("minutes, from {}{} to {}", low / 60, zero.empty() ? "" : " (no limit)",
                           high / 60);
    case Kind::Switch: return "true or false";
    case Kind::Choice: break;
    }
    std::string words;
    for (const std::string_view name : names) {
        words += fmt::format("{}\"{}\"",
                             words.empty()          ? ""
                             : name == names.back() ? " or "
                                                    : ", ",
                             name);
    }
    return words;
}

int MatchRules::value_of(const OptionSpec& option) const {
    const auto found = options.find(option.key);
    return found != options.end() && option.allows(found->second) ? found->second : option.usual;
}

MatchRules with_farthest_goal(MatchRules rules) {
    for (const OptionSpec& option : spec_of(rules.mode).options) {
        if (option.goal) {
            rules.options[std::string(option.key)] = option.high;
        }
    }
    return rules;
}

MatchRules fitted_to(MatchRules rules, int players, const Maze& maze) {
    MatchSize size{players, rules.team_count()};
    for (const Cell cell : maze.cells()) {
        size.floor_cells += maze.is_floor(cell) ? 1 : 0;
    }
    for (const OptionSpec& option : spec_of(rules.mode).options) {
        if (option.automatic != nullptr && rules.value_of(option) == 0) {
            rules.options[std::string(option.key)] =
                std::clamp(option.automatic(size), option.low, option.high);
        }
    }
    return rules;
}

OptionValues automatic_options() {
    OptionValues values;
    for (const OptionSpec* option : all_options()) {
        if (option->automatic != nullptr) {
            values.emplace(option->key, 0);
        }
    }
    return values;
}

int MatchSettings::get(const OptionSpec& option) const {
    return option.get != nullptr ? option.get(*this) : rules.value_of(option);
}

void MatchSettings::set(const OptionSpec& option, int value) {
    if (option.set != nullptr) {
        option.set(*this, value);
    } else if (value == option.usual) {
        rules.options.erase(std::string(option.key));
    } else {
        rules.options[std::string(option.key)] = value;
    }
}

const std::vector<const OptionSpec*>& all_options() {
    static const std::vector<const OptionSpec*> all = [] {
        std::vector list{&options::mode, &options::difficulty};
        const auto add = [&list](std::span<const OptionSpec> group) {
            for (const OptionSpec& option : group) {
                list.push_back(&option);
            }
        };
        for (std::size_t mode = 0; mode < mode_names.size(); ++mode) {
            add(spec_of(static_cast<ModeId>(mode)).options);
        }
        add(options::of_match);
        add(options::of_bots);
        add(options::of_access);
        list.push_back(&options::next_game_vote);
        list.push_back(&options::max_rewind);
        list.push_back(&options::lobby_wait);
        add(options::of_conduct);
        return list;
    }();
    return all;
}

} // namespace mazewars
