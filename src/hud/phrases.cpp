#include "mazewars/hud/phrases.hpp"

#include "mazewars/hud/palette.hpp"
#include "mazewars/render/palette.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mazewars::hud {

std::string clock_text(std::chrono::seconds time) {
    const auto seconds = std::max(time, 0s).count();
    if (time < 1h) {
        return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
    }
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::chrono::seconds clock_reading(const MatchRules& rules, std::chrono::duration<double> now) {
    const auto played = std::max(0s, std::chrono::floor<std::chrono::seconds>(now));
    return rules.time_limit > 0s ? rules.time_limit - played : played;
}

std::string ordinal(int number) {
    constexpr std::array<std::string_view, 4> endings{"th", "st", "nd", "rd"};
    const bool regular = number % 10 > 3 || number / 10 % 10 == 1;
    return fmt::format("{}{}", number, endings.at(regular ? 0 : number % 10));
}

std::string name_in(const protocol::Room& room, PlayerId id) {
    const protocol::Member* member = room.member(id);
    return member != nullptr ? member->name : "someone";
}

std::optional<int> place_of(const protocol::Outcome& outcome, std::optional<PlayerId> id) {
    const auto found = std::ranges::find_if(
        outcome.players, [id](const protocol::Standing& one) { return one.member.id == id; });
    if (found == outcome.players.end()) {
        return std::nullopt;
    }
    return static_cast<int>(found - outcome.players.begin());
}

Verdict verdict_of(const protocol::Outcome& outcome, std::optional<PlayerId> me) {
    if (outcome.players.empty()) {
        return {.headline = "Match over", .detail = "Nobody played", .colour = ui::colours::text};
    }
    const protocol::Standing& best = outcome.players.front();
    const bool teams = !outcome.teams.empty();
    Verdict verdict{
        .headline = fmt::format("{} wins", protocol::winner_of(outcome)),
        .detail = fmt::format("with {} points",
                              (teams ? outcome.teams.front().tally : best.tally).score()),
        .colour = teams ? render::team_colour(outcome.teams.front().team) : colour_of(best.member)};
    const std::optional<int> place = place_of(outcome, me);
    if (!place) {
        return verdict;
    }
    const protocol::Standing& own = outcome.players.at(*place);
    const bool won = teams ? own.member.team == outcome.teams.front().team : *place == 0;
    verdict.kind = won ? Verdict::Kind::Won : Verdict::Kind::Lost;
    verdict.detail = fmt::format("You came {} of {} with {} points", ordinal(*place + 1),
                                 outcome.players.size(), own.tally.score());
    if (won) {
        verdict.headline =
            teams ? fmt::format("Victory for {}", name_of(own.member.team)) : "Victory";
        verdict.colour = teams ? verdict.colour : ui::colours::warning;
    }
    return verdict;
}

} // namespace mazewars::hud
