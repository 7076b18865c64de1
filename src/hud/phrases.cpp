#include "mazewars/hud/phrases.hpp"

#include "mazewars/hud/mode_hud.hpp"
#include "mazewars/hud/palette.hpp"
#include "mazewars/render/palette.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mazewars::hud {
namespace {

/// Says how the winner got ahead, if the runner-up has the same score.
std::optional<std::string> tie_break_in(const protocol::Outcome& outcome) {
    const std::vector<Contender> sides = contenders_in(outcome);
    if (outcome.winners.size() != 1 || sides.size() < 2 ||
        sides[0].tally.score != sides[1].tally.score) {
        return std::nullopt;
    }
    return fmt::format("Level on {}, but {}", sides[0].tally.score,
                       sides[0].tally.times_hit < sides[1].tally.times_hit ? "hit less often"
                                                                           : "got there first");
}

} // namespace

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

std::string signed_text(int points) {
    return fmt::format("{}{}", points < 0 ? "−" : "+", std::abs(points));
}

std::string count_text(std::ptrdiff_t count, std::string_view noun) {
    return fmt::format("{}{} {}{}", count < 0 ? "−" : "", std::abs(count), noun,
                       count == 1 ? "" : "s");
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

std::string shooter_text(const protocol::Room& room, const Hit& hit) {
    return name_in(room, hit.shooter) + (hit.shell ? "'s tank" : "");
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
    const auto [side, tally] = contenders_in(outcome).front();
    const bool teams = !outcome.teams.empty();
    const std::string score = count_text(tally.score, spec_of(outcome.mode).score_unit);
    std::optional<std::string> cause = make_mode_hud(outcome.mode)->decided_by(outcome);
    cause = cause ? cause : tie_break_in(outcome);
    Verdict verdict{.headline = fmt::format("{} wins", protocol::winner_of(outcome)),
                    .detail = cause.value_or("with " + score),
                    .colour = teams ? render::team_colour(team_of(side))
                                    : colour_of(outcome.players.front().member)};
    const std::optional<int> place = place_of(outcome, me);
    if (outcome.winners.empty()) {
        return {place ? Verdict::Kind::Drew : Verdict::Kind::Watched, "A draw",
                cause.value_or(tally.score == 0 ? "Nobody is ahead" : "Level on " + score),
                ui::colours::text};
    }
    if (!place) {
        return verdict;
    }
    const protocol::Standing& own = outcome.players.at(*place);
    const bool won = outcome.won(own.member.side());
    verdict.kind = won ? Verdict::Kind::Won : Verdict::Kind::Lost;
    verdict.detail =
        cause.value_or(fmt::format("You came {} of {} with {}", ordinal(*place + 1),
                                   outcome.players.size(), count_text(own.tally.score, "point")));
    if (won) {
        verdict.headline =
            teams ? fmt::format("Victory for {}", name_of(own.member.team)) : "Victory";
        verdict.colour = teams ? verdict.colour : ui::colours::warning;
    }
    return verdict;
}

} // namespace mazewars::hud
