#include "mazewars/protocol/status.hpp"

#include "mazewars/base/installation.hpp"

#include <algorithm>

namespace mazewars::protocol {

Details details_of(const Room& room) {
    const auto bots = static_cast<int>(std::ranges::count(room.members, true, &Member::bot));
    return {{.name = room.settings.name,
             .version = std::string(program_version()),
             .map = room.level.name,
             .phase = room.phase,
             .people = room.player_count() - bots,
             .bots = bots,
             .max_players = room.settings.max_players,
             .has_password = room.has_password,
             .allow_spectators = room.settings.allow_spectators},
            standings(room).players,
            (room.phase == Phase::Lobby ? room.settings.rules : room.match_rules).mode};
}

} // namespace mazewars::protocol
