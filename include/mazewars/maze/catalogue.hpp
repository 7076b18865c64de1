// The levels that a host can choose from: those shipped with the game and the player's own.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/base/installation.hpp"
#include "mazewars/maze/analysis.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace mazewars {

/// Files beyond this many in one folder are not listed, but can be asked for by name.
inline constexpr std::size_t max_listed_levels = 500;

[[nodiscard]] Path shipped_levels_folder();
[[nodiscard]] Path personal_levels_folder(const Path& data_folder);

struct FolderListing {
    std::vector<Path> folders;
    std::vector<Path> files;
    std::size_t files_left_out = 0;
};

/// By name, without hidden files and editors' backups. Empty if the folder cannot be read.
[[nodiscard]] FolderListing list_folder(const Path& folder, std::size_t limit = max_listed_levels);

struct CatalogueEntry {
    Path file;
    bool shipped = false;
    /// Always has a name. The maze is empty if the file could not be read.
    Level level;
    Analysis analysis;
    /// Why it cannot be hosted, be it unreadable or unfinished. Empty if it can.
    std::string fault;
    /// Only its file is known so far, and a name from that. `read_entry` gives the rest.
    bool unread = false;
    /// The reader's guesses.
    std::vector<std::string> warnings;

    [[nodiscard]] bool playable() const { return fault.empty(); }
};

[[nodiscard]] CatalogueEntry read_entry(const Path& file, bool shipped = false);

/// As `list_levels`, but quick: personal levels are unread, and by file name. If there are too
/// many, a last entry says so.
[[nodiscard]] std::vector<CatalogueEntry>
list_unread_levels(const Path& data_folder, const Path& shipped_folder = shipped_levels_folder());

/// Reads every level: the shipped ones from easy and small to hard and large, then the personal
/// ones by file name. A folder that is missing holds none.
[[nodiscard]] std::vector<CatalogueEntry>
list_levels(const Path& data_folder, const Path& shipped_folder = shipped_levels_folder());

/// What `--map` means: a file in any format, else a listed level by its file's stem or its name,
/// in any letter case. A personal level hides a shipped one. Refuses a level that is not playable.
/// Only that one is read whole.
Result<Level> find_level(std::string_view name_or_file, const Path& data_folder,
                         const Path& shipped_folder = shipped_levels_folder());

} // namespace mazewars
