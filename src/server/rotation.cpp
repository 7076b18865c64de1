#include "server/rotation.hpp"

#include <fmt/format.h>

namespace mazewars::server {

int players_expected(const protocol::Room& room) {
    return room.player_count() < 2 ? room.settings.max_players : room.player_count();
}

Level MazeRecipe::generate() const {
    return {.maze = generate_maze(difficulty, size, seed),
            .name = fmt::format("Generated ({})", name_of(difficulty))};
}

MazeRecipe recipe_for(const protocol::Room& room, ModeId mode, std::uint64_t seed) {
    return {room.settings.difficulty,
            size_for_players(players_expected(room) * spec_of(mode).maze_scale), seed};
}

void Rotation::advance() {
    if (!begun_) {
        return;
    }
    next_ = next_ + 1 < levels_.size() ? next_ + 1 : 0;
    given_ = given_ && levels_.size() == 1 && !substituted_;
    substituted_ = false;
}

void Rotation::substitute(std::optional<Level> level) {
    substitute_ = std::move(level);
    substituted_ = true;
    given_ = false;
}

const Level* Rotation::upcoming() const {
    if (substituted_) {
        return substitute_ ? &*substitute_ : nullptr;
    }
    return levels_.empty() ? nullptr : &levels_[next_];
}

std::optional<ModeId> Rotation::upcoming_mode() const {
    return levels_.empty() || substituted_ ? std::nullopt : modes_[next_];
}

std::string Rotation::listing() const {
    std::string text = levels_.empty() ? "Each match is in a generated maze"
                                       : fmt::format("{} in the rotation", levels_.size());
    for (std::size_t place = 0; place < levels_.size(); ++place) {
        text += fmt::format("\n{} {}{}", place == next_ ? '>' : ' ', levels_[place].name,
                            modes_[place] ? fmt::format(" ({})", name_of(*modes_[place])) : "");
    }
    return text;
}

std::optional<protocol::LevelChanged> Rotation::change_for(const protocol::Room& room,
                                                           std::uint64_t seed) {
    begun_ = true;
    if (const Level* level = upcoming()) {
        generated_.reset();
        if (std::exchange(given_, true)) {
            return std::nullopt;
        }
        return protocol::LevelChanged{*level, false};
    }
    const MazeRecipe recipe = recipe_for(room, room.settings.rules.mode, seed);
    if (std::exchange(generated_, recipe) == recipe) {
        return std::nullopt;
    }
    return protocol::LevelChanged{recipe.generate(), true};
}

} // namespace mazewars::server
