#include "mazewars/server/match.hpp"

#include "mazewars/sim/perceive.hpp"

#include <tuple>

namespace mazewars::server {

void Match::add(const sim::Newcomer& newcomer, const std::optional<BotChoice>& bot) {
    Seat& seat = seats_[newcomer.id] = {.team = newcomer.team};
    if (const sim::World& world = simulation_.world(); bot) {
        seat.bot.emplace(bots::Briefing{world.maze, world.rules, newcomer.id, newcomer.team,
                                        bot->skill, bot->seed, bot->stays_home,
                                        bot->ignores_pickups},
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
        if (!seat.bot) {
            continue;
        }
        if (sim::find_player(simulation_.world(), id)->self.out) {
            seat.commands.clear();
            continue;
        }
        const View view = sim::perceive_narrowly(simulation_.world(), simulation_.pvs_cache(), id);
        const std::span<const PlayerId> allies = teams_.at(index_of(seat.team));
        if (const auto order = seat.bot->order(view, allies)) {
            std::ignore = simulation_.give_order(id, *order);
        }
        const auto commands = seat.bot->think(view, allies);
        seat.commands.assign(commands.begin(), commands.end());
    }
}

std::vector<Hit> Match::step() {
    std::vector<sim::PlayerInput> inputs;
    inputs.reserve(seats_.size());
    for (const auto& [id, seat] : seats_) {
        inputs.push_back({id, seat.commands, seat.guessed});
    }
    return simulation_.step(inputs);
}

} // namespace mazewars::server
