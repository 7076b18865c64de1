#include "mazewars/maze/catalogue.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/maze/formats.hpp"

#include <algorithm>
#include <tuple>

namespace mazewars {
namespace {

void sort_and_limit(std::vector<Path>& paths) {
    std::vector<std::pair<std::string, Path>> named;
    named.reserve(paths.size());
    for (const Path& path : paths) {
        named.emplace_back(fold_case(to_utf8(path.filename())), path);
    }
    std::sort(named.begin(), named.end());
    paths.resize(std::min(paths.size(), max_listed_levels));
    for (std::size_t place = 0; place < paths.size(); ++place) {
        paths[place] = std::move(named[place].second);
    }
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
    entry.analysis = analyse(entry.level.maze);
    if (!entry.analysis.playable()) {
        entry.fault =
            fmt::format("{} is not playable: {}. Mend it in the level editor, or with "
                        "`mazewars maze convert --repair`",
                        printable(to_utf8(file)), check_playable(entry.level.maze).error().message);
    }
    return entry;
}

Result<Level> level_to_host(CatalogueEntry entry) {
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

FolderListing list_folder(const Path& folder) {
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
    sort_and_limit(listing.folders);
    sort_and_limit(listing.files);
    return listing;
}

std::vector<CatalogueEntry> list_levels(const Path& data_folder, const Path& shipped_folder) {
    std::vector<CatalogueEntry> entries;
    for (const Path& file : list_folder(shipped_folder).files) {
        entries.push_back(read_entry(file, true));
    }
    for (const Path& file : list_folder(personal_levels_folder(data_folder)).files) {
        entries.push_back(read_entry(file, false));
    }
    const auto rank = [](const CatalogueEntry& entry) {
        return entry.shipped ? std::tuple(0, entry.analysis.difficulty, entry.analysis.floor_cells,
                                          std::string())
                             : std::tuple(1, Difficulty::Easy, 0, fold_case(entry.level.name));
    };
    std::stable_sort(entries.begin(), entries.end(),
                     [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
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
    const std::vector<CatalogueEntry> entries = list_levels(data_folder, shipped_folder);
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
    return level_to_host(*best);
}

} // namespace mazewars
