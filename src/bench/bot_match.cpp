#include "mazewars/bench/bot_match.hpp"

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

BotMatch::BotMatch(Maze maze, std::span<const BotSetup> entrants, const MatchRules& rules,
                   std::uint64_t seed)
    : match_(std::move(maze), rules, seed, sim::scoreboard_of(scores_)), watches_(entrants.size()) {
    Random seeds(seed);
    std::uint8_t place = 0;
    for (const BotSetup& entrant : entrants) {
        match_.add({PlayerId{place++}, entrant.role, entrant.team},
                   server::BotChoice{entrant.skill, entrant.character, seeds.next(),
                                     entrant.ability, entrant.stays_home, entrant.ignores_pickups});
    }
}

std::vector<Hit> BotMatch::step() {
    auto hits = match_.step();
    for (const sim::Player& player : world().players) {
        watches_[index_of(player.id)].observe(
            player.self.body.position,
            std::ranges::any_of(match_.commands_of(player.id), [](const Command& command) {
                return command.forward != 0 || command.strafe != 0;
            }));
    }
    watch_entities();
    return hits;
}

void BotMatch::watch_entities() {
    const std::vector<EntityId> underway = simulation().mode().underway();
    travel_.underway += Tick(underway.size());
    std::erase_if(journeys_, [&](const auto& journey) {
        const bool over = !std::ranges::binary_search(underway, journey.first);
        travel_.stuck += over ? journey.second.stuck_for() : Tick(0);
        return over;
    });
    for (const EntityId id : underway) {
        journeys_[id].observe(
            std::ranges::lower_bound(world().entities, id, {}, &Entity::id)->position, true);
    }
}

EndedBy BotMatch::play_to_the_end() {
    while (!simulation().ended_by()) {
        think();
        step();
    }
    return *simulation().ended_by();
}

Tick BotMatch::stuck_for() const {
    Tick total{};
    for (const StuckWatch& watch : watches_) {
        total += watch.stuck_for();
    }
    return total;
}

EntityTravel BotMatch::entity_travel() const {
    EntityTravel travel = travel_;
    for (const auto& [id, watch] : journeys_) {
        travel.stuck += watch.stuck_for();
    }
    return travel;
}

} // namespace mazewars::bench
