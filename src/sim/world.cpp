#include "mazewars/sim/world.hpp"

#include <algorithm>
#include <utility>

namespace mazewars::sim {

std::optional<Fixed> Segment::touch(Point before, Point after, Fixed radius) const {
    // Where a client draws it.
    const auto at = [&](Subtick moment) {
        return before + (after - before) * static_cast<int>((moment - tick).count()) /
                            static_cast<int>(Subtick(Tick(1)).count());
    };
    return first_touch(from - at(begins), to - at(ends), radius + tuning::shot_radius);
}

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
