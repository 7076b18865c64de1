#include "mazewars/ladder/progress.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/profile/stored_file.hpp"

namespace mazewars::ladder {
namespace {

constexpr std::string_view fresh_progress_text =
    R"(# Your medals, bests and lifetime figures in Maze Wars. The game keeps your comments.
format = 1

[medals]

[highest]

[lowest]

[totals]
)";

constexpr std::array<std::pair<std::string_view, Progress::Figures Progress::*>, 3> figure_tables{
    {{"totals", &Progress::totals},
     {"highest", &Progress::highest},
     {"lowest", &Progress::lowest}}};

Status read_progress_entry(const profile::TomlEntry& entry, Progress& progress) {
    if (entry.table == "medals") {
        const auto* name = std::get_if<std::string>(&entry.value);
        for (const Medal medal : medals) {
            if (name != nullptr && fold_case(trimmed(*name)) == name_of(medal)) {
                progress.medals[entry.key] = medal;
                return {};
            }
        }
        return fail(R"(a medal is "bronze", "silver" or "gold")");
    }
    for (const auto& [table, figures] : figure_tables) {
        if (entry.table != table) {
            continue;
        }
        const auto* number = std::get_if<std::int64_t>(&entry.value);
        const std::int64_t least = figures == &Progress::totals ? 0 : -Progress::most;
        if (number == nullptr || *number < least || *number > Progress::most) {
            return fail("it needs a whole number from {} to {}", least, Progress::most);
        }
        (progress.*figures)[entry.key] = *number;
        return {};
    }
    return fail("'{}' is not under [medals], [highest], [lowest] or [totals], so it is ignored",
                printable(truncated(entry.key, 40)));
}

Progress progress_in(const profile::TomlDocument& document, profile::Problems& problems) {
    Progress progress;
    problems.read_each(document, [&](const profile::TomlEntry& entry) {
        return read_progress_entry(entry, progress);
    });
    return progress;
}

/// Merges `earned` into the file as it is now.
Status store_progress(const Path& file, const Progress& earned) {
    return profile::edit_stored(file, fresh_progress_text, [&](profile::TomlDocument& document) {
        profile::Problems reported_on_loading(file);
        Progress merged = progress_in(document, reported_on_loading);
        merged.merge(earned);
        Status stored;
        const auto set = [&](const std::string& table, const std::string& key,
                             const profile::Value& value) {
            // A line that cannot be read may hold a figure that its owner can still mend.
            const profile::TomlEntry* line = document.find(table, key);
            if (Progress unused; line != nullptr && !read_progress_entry(*line, unused)) {
                stored = fail("{}, line {} needs mending", to_utf8(file), line->line);
            }
            stored = stored ? document.set(table, key, value) : stored;
        };
        for (const auto& [key, medal] : earned.medals) {
            set("medals", key, std::string(name_of(merged.medals.at(key))));
        }
        for (const auto& [table, figures] : figure_tables) {
            for (const auto& [key, value] : earned.*figures) {
                set(std::string(table), key, (merged.*figures).at(key));
            }
        }
        return stored;
    });
}

template <typename Map, typename Combine>
void merge_with(Map& into, const Map& from, Combine combine) {
    for (const auto& [key, value] : from) {
        if (const auto [place, added] = into.emplace(key, value); !added) {
            place->second = combine(place->second, value);
        }
    }
}

} // namespace

void Progress::merge(const Progress& other) {
    merge_with(totals, other.totals, [](auto a, auto b) { return std::min(a + b, most); });
    merge_with(highest, other.highest, std::ranges::max);
    merge_with(lowest, other.lowest, std::ranges::min);
    merge_with(medals, other.medals, std::ranges::max);
}

std::int64_t Progress::total(std::string_view key) const {
    const auto found = totals.find(key);
    return found != totals.end() ? found->second : 0;
}

Medal Progress::medal_in(const Challenge& challenge) const {
    const auto found = medals.find(challenge.key);
    return found != medals.end() ? found->second : Medal::None;
}

std::optional<std::int64_t> Progress::best_in(const Challenge& challenge) const {
    if (!challenge.grading) {
        return std::nullopt;
    }
    const Figures& records = challenge.grading->lower_is_better() ? lowest : highest;
    const auto found = records.find(key_of(challenge.key, challenge.grading->figure));
    return found != records.end() ? std::optional(found->second) : std::nullopt;
}

std::string key_of(std::string_view owner, std::string_view figure) {
    return fmt::format("{}/{}", owner, figure);
}

ProgressStore::ProgressStore(const Path& data_folder)
    : files_{data_folder / "progress.toml", data_folder / "progress-spare.toml"} {}

std::vector<Error> ProgressStore::reload() {
    std::vector<Error> errors;
    progress_ = unsaved_;
    for (const Path& file : files_) {
        const Result<profile::TomlDocument> document = profile::read_stored(file);
        if (!document) {
            errors.push_back(document.error());
            continue;
        }
        profile::Problems problems(file);
        progress_.merge(progress_in(*document, problems));
        std::ranges::move(problems.errors(), std::back_inserter(errors));
    }
    return errors;
}

void ProgressStore::add(const Progress& earned) {
    progress_.merge(earned);
    unsaved_.merge(earned);
    due_ = true;
}

Status ProgressStore::save() {
    due_ = false;
    if (unsaved_ == Progress{}) {
        return {};
    }
    if (const Status stored = store_progress(files_[0], unsaved_);
        !stored && !store_progress(files_[1], unsaved_)) {
        return fail("your progress is not saved yet: {}", stored.error().message);
    }
    unsaved_ = {};
    return {};
}

} // namespace mazewars::ladder
