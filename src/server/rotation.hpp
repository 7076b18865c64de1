#pragma once

#include "mazewars/maze/generator.hpp"
#include "mazewars/protocol/room.hpp"

namespace mazewars::server {

/// Which level is next: the given ones in turn, or else a maze generated for those present.
class Rotation {
public:
    explicit Rotation(std::vector<Level> levels) : levels_(std::move(levels)) {}

    void advance();

    /// The level that `room` should have, unless that is the one last given.
    [[nodiscard]] std::optional<protocol::LevelChanged> change_for(const protocol::Room& room,
                                                                   std::uint64_t seed);

private:
    struct Recipe {
        Difficulty difficulty = Difficulty::Normal;
        MazeSize size;
        std::uint64_t seed = 0;

        friend bool operator==(const Recipe&, const Recipe&) = default;
    };

    std::vector<Level> levels_;
    std::size_t next_ = 0;
    std::optional<std::size_t> given_;
    std::optional<Recipe> generated_;
};

} // namespace mazewars::server
