#include "screens/menus/game_options.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/hud/choices.hpp"
#include "mazewars/ui/widgets.hpp"

#include <fmt/format.h>

namespace mazewars::screens {

void bot_options(ui::Form& form, ui::Rect& rows, protocol::MatchSettings& game, bool enabled) {
    ui::stepper(form, next_option(rows), "Bots", game.bots,
                {.high = game.max_players, .zero = "None"},
                {.enabled = enabled, .tooltip = "Bots give up their places to people."});
    ui::stepper(
        form, next_option(rows), "Fill up to", game.fill_to,
        {.high = game.max_players, .zero = "Off"},
        {.enabled = enabled, .tooltip = "More bots join until there are this many players."});
    hud::choice_among(form, next_option(rows), "Bot skill", game.bot_skill, skills,
                      {.enabled = enabled});
}

void rule_options(ui::Form& form, ui::Rect& rows, protocol::MatchSettings& game, bool enabled) {
    MatchRules& rules = game.rules;
    const std::string scoring =
        fmt::format("A hit gives {} and being hit costs {}. Type a number for any score.",
                    tuning::hit_reward, tuning::hit_penalty);
    ui::stepper(
        form, next_option(rows), "Winning score", rules.win_score,
        {.low = tuning::hit_reward, .high = MatchRules::max_win_score, .step = tuning::hit_reward},
        {.enabled = enabled, .tooltip = scoring});

    using std::chrono::minutes;
    auto limit = static_cast<int>(std::chrono::ceil<minutes>(rules.time_limit).count());
    constexpr auto longest =
        static_cast<int>(std::chrono::floor<minutes>(MatchRules::max_time_limit).count());
    if (ui::stepper(form, next_option(rows), "Time limit", limit,
                    {.high = longest, .unit = " min", .zero = "None"}, {.enabled = enabled})) {
        rules.time_limit = minutes(limit);
    }

    int teams = std::max(0, rules.teams - 1);
    if (ui::choice(form, next_option(rows), "Teams", teams, {"None", "Two", "Three", "Four"},
                   {.enabled = enabled})) {
        rules.teams = teams == 0 ? 0 : teams + 1;
    }
    ui::stepper(form, next_option(rows), "Player limit", game.max_players,
                {.low = 2, .high = max_players}, {.enabled = enabled});
    ui::toggle(
        form, next_option(rows), "Respawn when hit", rules.respawn,
        {.enabled = enabled,
         .tooltip =
             "On: whoever is hit reappears somewhere safe. Off: they stay, and may fire back."});
}

void access_options(ui::Form& form, ui::Rect& rows, protocol::MatchSettings& game, bool enabled) {
    ui::toggle(form, next_option(rows), "List on this network", game.listed,
               {.enabled = enabled,
                .tooltip = "Players nearby see the game in Join Game, with no address to type."});
    ui::toggle(form, next_option(rows), "Allow spectators", game.allow_spectators,
               {.enabled = enabled, .tooltip = "Spectators see where everyone is."});
    ui::toggle(form, next_option(rows), "Record matches", game.record,
               {.enabled = enabled, .tooltip = "The host can watch them later, under Replays."});
}

void difficulty_option(ui::Form& form, ui::Rect& rows, protocol::MatchSettings& game,
                       bool enabled) {
    hud::choice_among(
        form, next_option(rows), "Difficulty", game.difficulty, difficulties,
        {.enabled = enabled, .tooltip = "A harder generated maze has more dead ends."});
}

void reroll_button(ui::Form& form, ui::Rect rect, protocol::MatchSettings& game, bool enabled) {
    if (ui::button(form, rect, "Reroll",
                   {.enabled = enabled, .tooltip = "Generate another maze."})) {
        game.seed = Random(game.seed).next() >> 1;
    }
}

} // namespace mazewars::screens
