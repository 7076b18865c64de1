#pragma once

#include "mazewars/maze/generator.hpp"
#include "mazewars/protocol/room.hpp"

namespace mazewars::server {

/// How many a match is fitted to. Someone who is alone is taken to be waiting for a full room.
[[nodiscard]] int players_expected(const protocol::Room& room);

/// All that a generated level follows from.
struct MazeRecipe {
    Difficulty difficulty = Difficulty::Normal;
    MazeSize size;
    std::uint64_t seed = 0;

    [[nodiscard]] Level generate() const;

    friend bool operator==(const MazeRecipe&, const MazeRecipe&) = default;
};

[[nodiscard]] MazeRecipe recipe_for(const protocol::Room& room, ModeId mode, std::uint64_t seed);

/// Which level is next: the given ones in turn, or else a maze generated for those present.
class Rotation {
public:
    /// `modes` is as `Config::level_modes`.
    explicit Rotation(std::vector<Level> levels, std::vector<std::optional<ModeId>> modes = {})
        : levels_(std::move(levels)), modes_(std::move(modes)) {
        modes_.resize(levels_.size());
    }

    /// Does nothing if none of its levels has been given yet.
    void advance();
    /// Puts a level, or with none a generated maze, in the place of the next one, for one match.
    void substitute(std::optional<Level> level);

    /// Null if it is to be generated.
    [[nodiscard]] const Level* upcoming() const;
    [[nodiscard]] std::optional<ModeId> upcoming_mode() const;
    /// A line for each level, with the one whose turn it is marked.
    [[nodiscard]] std::string listing() const;

    /// The level that `room` should have, unless that is the one last given.
    [[nodiscard]] std::optional<protocol::LevelChanged> change_for(const protocol::Room& room,
                                                                   std::uint64_t seed);

private:
    std::vector<Level> levels_;
    std::vector<std::optional<ModeId>> modes_;
    std::size_t next_ = 0;
    bool begun_ = false;
    bool substituted_ = false;
    std::optional<Level> substitute_;
    /// Whether `upcoming` has been given; or else, which maze was.
    bool given_ = false;
    std::optional<MazeRecipe> generated_;
};

} // namespace mazewars::server
