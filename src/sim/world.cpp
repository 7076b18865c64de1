#include "mazewars/sim/world.hpp"

#include <algorithm>
#include <utility>

namespace mazewars::sim {

const Player* find_player(const World& world, PlayerId id) {
    // Ids are handed out from zero, so a player is usually at the place of their id.
    const std::size_t usual = index_of(id);
    if (usual < world.players.size() && world.players[usual].id == id) {
        return &world.players[usual];
    }
    const auto found = std::ranges::lower_bound(world.players, id, {}, &Player::id);
    return found != world.players.end() && found->id == id ? &*found : nullptr;
}

Player* find_player(World& world, PlayerId id) {
    return const_cast<Player*>(find_player(std::as_const(world), id));
}

} // namespace mazewars::sim
