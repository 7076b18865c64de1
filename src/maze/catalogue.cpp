#include "mazewars/maze/catalogue.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/maze/formats.hpp"

#include <algorithm>
#include <tuple>

namespace mazewars {
namespace {

constexpr std::size_t max_searched_levels = 100'000;

void sort_and_limit(std::vector<Path>& paths, std::size_t limit) {
    std::vector<std::pair<std::string, Path>> named;
    named.reserve(paths.size());
    for (const Path& path : paths) {
        named.emplace_back(fold_case(to_utf8(path.filename())), path);
    }
    std::sort(named.begin(), named.end());
    paths.resize(std::min(paths.size(), limit));
    for (std::size_t place = 0; place < paths.size(); ++place) {
        paths[place] = std::move(named[place].second);
    }
}

Result<Level> level_to_host(CatalogueEntry entry) {
    for (const std::string& warning : entry.warnings) {
        log::warning("{}: {}", to_utf8(entry.file), warning);
    }
    return entry.playable() ? Result(std::move(entry.level)) : Error{entry.fault};
}

Error no_such_level(std::string_view wanted, const std::vector<CatalogueEntry>& entries) {
    constexpr std::size_t most_named = 20;
    std::string names;
    for (std::size_t place = 0; place < std::min(entries.size(), most_named); ++place) {
        names += (place == 0 ? "; the levels are " : ", ") + entries[place].level.name;
    }
    return fail("there is no file or level called \"{}\"{}{}", printable(wanted), names,
                entries.size() > most_named ? " and more" : "");
}

} // namespace

Path shipped_levels_folder() {
    return resource_folder() / "maps";
}

Path personal_levels_folder(const Path& data_folder) {
    return data_folder / "mazes";
}

FolderListing list_folder(const Path& folder, std::size_t limit) {
    FolderListing listing;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = to_utf8(entry->path().filename());
        std::error_code ignored;
        if (name.starts_with('.') || name.ends_with('~')) {
            continue;
        }
        if (entry->is_regular_file(ignored)) {
            listing.files.push_back(entry->path());
        } else if (entry->is_directory(ignored)) {
            listing.folders.push_back(entry->path());
        }
    }
    listing.files_left_out = listing.files.size() - std::min(listing.files.size(), limit);
    sort_and_limit(listing.folders, limit);
    sort_and_limit(listing.files, limit);
    return listing;
}

CatalogueEntry read_entry(const Path& file, bool shipped) {
    CatalogueEntry entry{.file = file, .shipped = shipped};
    auto loaded = load_level(file);
    if (!loaded) {
        entry.level.name = level_name_for(file);
        entry.fault = loaded.error().message;
        return entry;
    }
    entry.level = std::move(loaded->level);
    entry.warnings = std::move(loaded->warnings);
    entry.analysis = analyse(entry.level.maze);
    if (!entry.analysis.playable()) {
        entry.fault =
            fmt::format("{} is not playable: {}. Mend it in the level editor, or with "
                        "`mazewars maze convert --repair`",
                        printable(to_utf8(file)), check_playable(entry.level.maze).error().message);
    }
    return entry;
}

std::vector<CatalogueEntry> list_unread_levels(const Path& data_folder,
                                               const Path& shipped_folder) {
    std::vector<CatalogueEntry> entries;
    for (const Path& file : list_folder(shipped_folder).files) {
        entries.push_back(read_entry(file, true));
    }
    std::ranges::stable_sort(entries, {}, [](const CatalogueEntry& entry) {
        return std::tuple(entry.analysis.difficulty, entry.analysis.floor_cells);
    });
    const FolderListing own = list_folder(personal_levels_folder(data_folder));
    for (const Path& file : own.files) {
        entries.push_back({.file = file, .level = {.name = level_name_for(file)}, .unread = true});
    }
    if (own.files_left_out > 0) {
        entries.push_back(
            {.level = {.name = fmt::format("And {} more", own.files_left_out)},
             .fault = fmt::format(
                 "Only {} files of a folder are listed. Move some out, or give the name to --map",
                 max_listed_levels)});
    }
    return entries;
}

std::vector<CatalogueEntry> list_levels(const Path& data_folder, const Path& shipped_folder) {
    std::vector<CatalogueEntry> entries = list_unread_levels(data_folder, shipped_folder);
    for (CatalogueEntry& entry : entries) {
        if (entry.unread) {
            entry = read_entry(entry.file);
        }
    }
    return entries;
}

Result<Level> find_level(std::string_view name_or_file, const Path& data_folder,
                         const Path& shipped_folder) {
    const Path file = path_from(name_or_file);
    std::error_code absent;
    if (const auto status = std::filesystem::status(file, absent);
        std::filesystem::exists(status) && !std::filesystem::is_directory(status)) {
        return level_to_host(read_entry(file, false));
    }
    std::vector<CatalogueEntry> entries;
    for (const Path& folder : {shipped_folder, personal_levels_folder(data_folder)}) {
        for (const Path& each : list_folder(folder, max_searched_levels).files) {
            entries.push_back({each, folder == shipped_folder, {.name = peek_level_name(each)}});
        }
    }
    const std::string wanted = fold_case(trimmed(name_or_file));
    // Higher is better: personal before shipped, then a file's name before a level's.
    const auto likeness = [&](const CatalogueEntry& entry) {
        const int closeness = fold_case(to_utf8(entry.file.filename())) == wanted ? 3
                              : fold_case(to_utf8(entry.file.stem())) == wanted   ? 2
                              : fold_case(entry.level.name) == wanted             ? 1
                                                                                  : 0;
        return closeness > 0 && !entry.shipped ? closeness + 3 : closeness;
    };
    const CatalogueEntry* best = nullptr;
    const CatalogueEntry* rival = nullptr;
    for (const CatalogueEntry& entry : entries) {
        const int to_beat = best != nullptr ? likeness(*best) : 0;
        if (likeness(entry) > to_beat) {
            best = &entry;
            rival = nullptr;
        } else if (best != nullptr && likeness(entry) == to_beat) {
            rival = &entry;
        }
    }
    if (best == nullptr) {
        return no_such_level(name_or_file, entries);
    }
    if (rival != nullptr) {
        return fail("\"{}\" could mean {} or {}; give the file's name", printable(name_or_file),
                    printable(to_utf8(best->file)), printable(to_utf8(rival->file)));
    }
    return level_to_host(read_entry(best->file));
}

} // namespace mazewars
