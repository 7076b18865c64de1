#pragma once

#include "mazewars/maze/generator.hpp"
#include "mazewars/server/config.hpp"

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
    /// As in `Config`.
    Rotation(std::vector<Level> levels, std::vector<RotationEntry> entries);
    /// The same level for every match, or with none a generated maze.
    explicit Rotation(const std::optional<Level>& level)
        : Rotation(level ? std::vector{*level} : std::vector<Level>{}, {}) {}

    /// Wherever each has got to.
    [[nodiscard]] bool plays_the_same_as(const Rotation& other) const {
        return entries_ == other.entries_ && levels_ == other.levels_;
    }

    /// Does nothing if none of its levels has been given yet.
    void advance();
    /// Puts a level, or with none a generated maze, in the place of the next one, for one match.
    void substitute(std::optional<Level> level);

    /// Null if it is to be generated.
    [[nodiscard]] const Level* upcoming() const;
    [[nodiscard]] std::optional<ModeId> upcoming_mode() const;
    /// A line for each entry, with the one whose turn it is marked, and one for any substitute.
    [[nodiscard]] std::string listing() const;

    /// The level that `room` should have, unless that is the one last given.
    [[nodiscard]] std::optional<protocol::LevelChanged> change_for(const protocol::Room& room,
                                                                   std::uint64_t seed);

private:
    [[nodiscard]] const Level* level_of(const RotationEntry& entry) const;

    std::vector<Level> levels_;
    /// Never empty.
    std::vector<RotationEntry> entries_;
    std::size_t next_ = 0;
    bool begun_ = false;
    std::optional<std::optional<Level>> substitute_;
    /// Whether `upcoming` has been given; or else, which maze was.
    bool given_ = false;
    std::optional<MazeRecipe> generated_;
};

} // namespace mazewars::server
