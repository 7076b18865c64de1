#include "mazewars/bench/bot_match.hpp"

#include "mazewars/sim/perceive.hpp"

#include <algorithm>

namespace mazewars::bench {

void StuckWatch::observe(Point position, bool tried_to_move) {
    constexpr Fixed nowhere = 0.5_fx;
    if (tried_to_move && within(position, anchor_, nowhere)) {
        ++spell_;
        return;
    }
    earlier_spells_ = stuck_for();
    spell_ = {};
    anchor_ = position;
}

Tick StuckWatch::stuck_for() const {
    return earlier_spells_ + (spell_ > 2s ? spell_ : Tick(0));
}

BotMatch::BotMatch(Maze maze, std::span<const Entrant> entrants, const MatchRules& rules,
                   std::uint64_t seed)
    : world_(sim::make_world(std::move(maze), rules, seed)) {
    Random seeds(seed);
    // The orders point into the seats, which therefore must not move.
    seats_.reserve(entrants.size());
    for (const Entrant& entrant : entrants) {
        const auto id = static_cast<PlayerId>(seats_.size());
        sim::add_player(world_, id, entrant.role, entrant.team);
        seats_.push_back({.bot = {world_.maze, entrant.skill, entrant.character, seeds.next(),
                                  entrant.ability}});
        inputs_.push_back({id, seats_.back().commands});
    }
    for (const sim::Player& player : world_.players) {
        for (const sim::Player& other : world_.players) {
            if (other.id != player.id && allied(other.team, player.team)) {
                seats_[index_of(player.id)].allies.push_back(other.id);
            }
        }
    }
}

void BotMatch::perceive() {
    for (const sim::Player& player : world_.players) {
        seats_[index_of(player.id)].view = sim::perceive_narrowly(world_, player.id);
    }
}

void BotMatch::think() {
    for (Seat& seat : seats_) {
        seat.commands = seat.bot.think(seat.view, seat.allies);
    }
}

std::vector<Hit> BotMatch::step() {
    auto hits = sim::step(world_, inputs_);
    for (const sim::Player& player : world_.players) {
        Seat& seat = seats_[index_of(player.id)];
        seat.watch.observe(player.self.body.position,
                           std::ranges::any_of(seat.commands, [](const Command& command) {
                               return command.forward != 0 || command.strafe != 0;
                           }));
    }
    return hits;
}

void BotMatch::play_to_the_end() {
    while (!sim::is_over(world_)) {
        perceive();
        think();
        step();
    }
}

PlayerId BotMatch::leader() const {
    return std::ranges::min_element(
               world_.players, leads,
               [&](const sim::Player& player) { return world_.scores.of(player.id); })
        ->id;
}

Tick BotMatch::stuck_for() const {
    Tick total{};
    for (const Seat& seat : seats_) {
        total += seat.watch.stuck_for();
    }
    return total;
}

} // namespace mazewars::bench
