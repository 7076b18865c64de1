#include "mazewars/rules/scoring.hpp"

#include <algorithm>

namespace mazewars {
namespace {

/// Counts an event in one of `tally`'s counters, with its points.
void count_in(Tally& tally, int& counter, int points, Tick at) {
    ++counter;
    if (points != 0) {
        tally.score = std::clamp(tally.score + points, -Tally::most, Tally::most);
        tally.reached_at = at;
    }
}

} // namespace

Winners clear_leader(std::span<const Contender> contenders) {
    const auto best = std::ranges::min_element(contenders, leads, &Contender::tally);
    const auto level = std::ranges::count_if(
        contenders, [&](const Contender& other) { return !leads(best->tally, other.tally); });
    return level == 1 && (contenders.size() > 1 || best->tally.score > 0) ? Winners{best->side}
                                                                          : Winners{};
}

Winners highest_scorer(std::vector<Contender> contenders) {
    for (Contender& contender : contenders) {
        contender.tally = {.score = contender.tally.score};
    }
    return clear_leader(contenders);
}

std::string_view name_of(EndedBy cause) {
    return std::array{"goal", "time", "admin", "desertion", "shutdown", "cut", "unrecorded"}.at(
        static_cast<std::size_t>(cause));
}

void Scores::record(const Hit& hit) {
    Tally& shooter = of(hit.shooter);
    Tally& shooters = of(hit.shooter_team);
    Tally& victim = of(hit.victim);
    Tally& victims = of(hit.victim_team);
    // A shell is not among `shots`, so it must not count towards accuracy.
    int uncounted = 0;
    count_in(shooter, hit.shell ? uncounted : shooter.hits, hit.for_shooter.player, hit.at);
    count_in(shooters, hit.shell ? uncounted : shooters.hits, hit.for_shooter.team, hit.at);
    count_in(victim, victim.times_hit, hit.for_victim.player, hit.at);
    count_in(victims, victims.times_hit, hit.for_victim.team, hit.at);
}

void Scores::record(const Award& award) {
    if (award.player) {
        Tally& player = of(*award.player);
        count_in(player, player.awards.at(award.cause), award.points.player, award.at);
    }
    Tally& team = of(award.team);
    count_in(team, team.awards.at(award.cause), award.points.team, award.at);
}

void Scores::record(const ShotFired& shot) {
    ++of(shot.shooter).shots;
    ++of(shot.team).shots;
}

} // namespace mazewars
