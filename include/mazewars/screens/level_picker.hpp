#pragma once

#include "mazewars/maze/catalogue.hpp"
#include "mazewars/screens/thumbnail.hpp"
#include "mazewars/ui/form.hpp"

#include <functional>
#include <future>
#include <optional>

namespace mazewars::screens {

/// The levels as they are now. Some may be unread.
using ListLevels = std::function<std::vector<CatalogueEntry>()>;

/// As the settings store it. A shipped level goes by its stem, since the game's folder may move.
[[nodiscard]] std::string remembered_as(const CatalogueEntry& entry);

/// The level that the settings store as `stored`, if it is there. It alone is read.
[[nodiscard]] std::optional<CatalogueEntry> remembered_level(const ListLevels& list_levels,
                                                             const std::string& stored);

/// Two lines: "33×33 · Normal" and "8–14 players".
[[nodiscard]] std::string level_facts(const Maze& maze, const Analysis& analysis);

/// A dialog of every level, with a generated maze first.
class LevelPicker {
public:
    struct Pick {
        /// Empty for a generated maze.
        std::optional<CatalogueEntry> entry;
    };

    explicit LevelPicker(ListLevels list_levels) : list_levels_(std::move(list_levels)) {}

    /// `present` is the name of the level in use; empty for a generated one.
    void open(std::string present);
    /// Does nothing while it is closed. A pick closes it.
    std::optional<Pick> update(ui::Form& form);

private:
    void read_in_turn(ui::Form& form, const CatalogueEntry& entry);
    /// Nothing if the level turns out not to be playable.
    std::optional<Pick> pick_of(int index);
    bool card(ui::Form& form, ui::Rect rect, int index);

    ListLevels list_levels_;
    bool open_ = false;
    std::string present_;
    std::vector<CatalogueEntry> entries_;
    std::vector<Thumbnail> thumbnails_;
    /// Levels are read as they come into view, one at a time, on another thread.
    std::future<CatalogueEntry> reading_;
};

} // namespace mazewars::screens
