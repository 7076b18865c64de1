#include "mazewars/sim/mode.hpp"

namespace mazewars::sim {

Scoreboard scoreboard_of(Scores& scores) {
    return {scores, [&scores](const ScoreEvent& event) {
                std::visit([&](const auto& kind) { scores.record(kind); }, event);
            }};
}

Status Mode::on_order(Player& /*player*/, const Order& /*order*/) {
    return fail("There are no orders in this mode.");
}

bool Mode::respawns(const Player& /*victim*/) const {
    return world_.rules.respawn;
}

std::span<const Cell> Mode::spawn_cells(const Player& /*player*/) const {
    return {};
}

Winners Mode::winners() const {
    return clear_leader(contenders());
}

const Tally& Mode::tally_of_side(const Player& player) const {
    const Scores& scores = scoreboard_.scores;
    return player.team != Team::None ? scores.of(player.team) : scores.of(player.id);
}

std::vector<Contender> Mode::contenders() const {
    std::vector<Contender> all;
    for (int number = 1; number <= world_.rules.team_count(); ++number) {
        const auto team = static_cast<Team>(number);
        all.push_back({side_of(team), scoreboard_.scores.of(team)});
    }
    for (const Player& player : world_.players) {
        if (player.team == Team::None) {
            all.push_back({player.side, tally_of_side(player)});
        }
    }
    return all;
}

void Mode::announce(Award award) const {
    award.at = std::max(world_.now, Tick(0));
    scoreboard_.announce(award);
}

void Mode::award(std::uint8_t cause, const Player& player, Points points, Side against) const {
    announce({.cause = cause,
              .player = player.id,
              .team = player.team,
              .against = against,
              .points = points});
}

} // namespace mazewars::sim
