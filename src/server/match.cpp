#include "mazewars/server/match.hpp"

#include "mazewars/sim/perceive.hpp"

namespace mazewars::server {

void Match::add(const sim::Newcomer& newcomer, const std::optional<BotChoice>& bot) {
    Seat& seat = seats_[newcomer.id] = {.team = newcomer.team};
    if (const sim::World& world = simulation_.world(); bot) {
        seat.bot.emplace(bots::Briefing{world.maze, world.rules, newcomer.id, newcomer.team,
                                        bot->skill, bot->seed},
                         bot->character, bot->ability);
    }
    if (newcomer.team != Team::None) {
        teams_.at(index_of(newcomer.team)).push_back(newcomer.id);
    }
    simulation_.add_player(newcomer);
}

void Match::remove(PlayerId id) {
    if (const auto seat = seats_.extract(id)) {
        std::erase(teams_.at(index_of(seat.mapped().team)), id);
        simulation_.remove_player(id);
    }
}

void Match::let_bots_think() {
    for (auto& [id, seat] : seats_) {
        if (seat.bot) {
            const auto commands = seat.bot->think(
                sim::perceive_narrowly(simulation_.world(), simulation_.pvs_cache(), id),
                teams_.at(index_of(seat.team)));
            seat.commands.assign(commands.begin(), commands.end());
        }
    }
}

std::vector<Hit> Match::step() {
    std::vector<sim::PlayerInput> inputs;
    inputs.reserve(seats_.size());
    for (const auto& [id, seat] : seats_) {
        inputs.push_back({id, seat.commands});
    }
    return simulation_.step(inputs);
}

} // namespace mazewars::server
