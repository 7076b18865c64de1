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

Rotation::Rotation(std::vector<Level> levels, std::vector<RotationEntry> entries)
    : levels_(std::move(levels)), entries_(std::move(entries)) {
    if (entries_.empty()) {
        entries_.resize(std::max<std::size_t>(levels_.size(), 1));
        for (std::size_t place = 0; place < levels_.size(); ++place) {
            entries_[place].level = place;
        }
    }
}

void Rotation::advance() {
    if (!begun_) {
        return;
    }
    next_ = (next_ + 1) % entries_.size();
    given_ = given_ && entries_.size() == 1 && !substitute_;
    substitute_.reset();
}

void Rotation::substitute(std::optional<Level> level) {
    substitute_.emplace(std::move(level));
    given_ = false;
}

const Level* Rotation::level_of(const RotationEntry& entry) const {
    return entry.level ? &levels_.at(*entry.level) : nullptr;
}

const Level* Rotation::upcoming() const {
    if (substitute_) {
        return *substitute_ ? &**substitute_ : nullptr;
    }
    return level_of(entries_[next_]);
}

std::optional<ModeId> Rotation::upcoming_mode() const {
    return substitute_ ? std::nullopt : entries_[next_].mode;
}

std::string Rotation::listing() const {
    const auto title = [](const Level* level) {
        return level != nullptr ? level->name : "A generated maze";
    };
    std::string text = fmt::format("{} in the rotation", entries_.size());
    for (std::size_t place = 0; place < entries_.size(); ++place) {
        const RotationEntry& entry = entries_[place];
        text += fmt::format("\n{} {}{}", place == next_ ? '>' : ' ', title(level_of(entry)),
                            entry.mode ? fmt::format(" ({})", name_of(*entry.mode)) : "");
    }
    return substitute_ ? fmt::format("{}\n{} takes this turn", text, title(upcoming())) : text;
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
