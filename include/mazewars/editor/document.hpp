// A level and every state that it has been in.
#pragma once

#include "mazewars/maze/maze.hpp"

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

namespace mazewars::editor {

/// Beyond this the oldest steps are forgotten: about 250 that each change all of a 512×512 maze.
inline constexpr std::size_t max_history_bytes = std::size_t{64} << 20;

/// Changes show at once but are pending until `commit` makes them one step. A step is found by
/// comparing, so no tool needs to know how to undo itself.
class Document {
public:
    explicit Document(Level level, std::size_t history_bytes = max_history_bytes);

    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const Maze& maze() const { return level_.maze; }
    /// Differs whenever the level may, for those who keep something worked out from it.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// Takes up another level and forgets every step.
    void restart(Level level);

    /// For making changes; do not keep it.
    [[nodiscard]] Level& change();
    /// Drops the pending changes.
    void revert();
    /// Makes no step if nothing is different.
    void commit();

    [[nodiscard]] bool can_undo() const { return !past_.empty(); }
    [[nodiscard]] bool can_redo() const { return !future_.empty(); }
    /// Each drops the pending changes first.
    void undo();
    void redo();

private:
    /// What the level was on the other side of a step. Taking the step swaps the two, so that the
    /// same value then leads back.
    struct Step {
        struct Swap {
            int index;
            Tile tile;
        };

        std::vector<Swap> tiles;
        /// Instead of `tiles`, when more than a few of them differ, or anything else does.
        std::optional<Level> whole;

        [[nodiscard]] std::size_t bytes() const;
    };

    [[nodiscard]] Step step_back() const;
    void take_step(std::deque<Step>& from, std::deque<Step>& to);

    Level level_;
    Level committed_;
    std::deque<Step> past_;
    std::deque<Step> future_;
    std::size_t history_bytes_;
    std::uint64_t revision_ = 0;
};

} // namespace mazewars::editor
