#include "server/rotation.hpp"

#include <fmt/format.h>

namespace mazewars::server {

void Rotation::advance() {
    next_ = next_ + 1 < levels_.size() ? next_ + 1 : 0;
}

std::optional<protocol::LevelChanged> Rotation::change_for(const protocol::Room& room,
                                                           std::uint64_t seed) {
    if (!levels_.empty()) {
        if (std::exchange(given_, next_) == next_) {
            return std::nullopt;
        }
        return protocol::LevelChanged{levels_[next_], false};
    }
    const MatchSettings& settings = room.settings;
    const int players = room.player_count() < 2 ? settings.max_players : room.player_count();
    const Recipe recipe{settings.difficulty,
                        size_for_players(players * spec_of(settings.rules.mode).maze_scale), seed};
    if (std::exchange(generated_, recipe) == recipe) {
        return std::nullopt;
    }
    return protocol::LevelChanged{
        {.maze = generate_maze(recipe.difficulty, recipe.size, recipe.seed),
         .name = fmt::format("Generated ({})", name_of(recipe.difficulty))},
        true};
}

} // namespace mazewars::server
