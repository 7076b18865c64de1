// The levels that a host can choose from: those shipped with the game and the player's own.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/base/installation.hpp"
#include "mazewars/maze/analysis.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace mazewars {

/// Files beyond this many in one folder are not listed, but can be opened by their path.
inline constexpr std::size_t max_listed_levels = 500;

[[nodiscard]] Path shipped_levels_folder();
[[nodiscard]] Path personal_levels_folder(const Path& data_folder);

struct FolderListing {
    std::vector<Path> folders;
    std::vector<Path> files;
};

/// By name, without hidden files and editors' backups. Empty if the folder cannot be read.
[[nodiscard]] FolderListing list_folder(const Path& folder);

struct CatalogueEntry {
    Path file;
    bool shipped = false;
    /// Always has a name. The maze is empty if the file could not be read.
    Level level;
    Analysis analysis;
    /// Why it cannot be hosted, be it unreadable or unfinished. Empty if it can.
    std::string fault;

    [[nodiscard]] bool playable() const { return fault.empty(); }
};

/// Reads every level: the shipped ones from easy and small to hard and large, then the personal
/// ones by name. A folder that is missing holds none.
[[nodiscard]] std::vector<CatalogueEntry>
list_levels(const Path& data_folder, const Path& shipped_folder = shipped_levels_folder());

/// What `--map` means: a file in any format, else a listed level by its file's stem or its name,
/// in any letter case. A personal level hides a shipped one. Refuses a level that is not playable.
Result<Level> find_level(std::string_view name_or_file, const Path& data_folder,
                         const Path& shipped_folder = shipped_levels_folder());

} // namespace mazewars
