#include "mazewars/client/public_games.hpp"

#include "mazewars/protocol/messages.hpp"

#include <algorithm>

namespace mazewars::client {

std::vector<PublicGame> public_games(const std::vector<online::ListedGame>& listed) {
    std::vector<PublicGame> games;
    for (const online::ListedGame& game : listed) {
        if (auto summary = protocol::decode_summary(game.summary)) {
            games.push_back(
                {game.invite, std::move(*summary), game.protocol == protocol::protocol_id});
        }
    }
    std::ranges::stable_sort(games, std::greater{}, [](const PublicGame& game) {
        return std::pair(game.compatible, game.summary.people);
    });
    return games;
}

} // namespace mazewars::client
