// Reads a challenge's file. The first mistake in it is the one that is named.
#include "mazewars/base/text.hpp"
#include "mazewars/ladder/challenge.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "mazewars/maze/formats.hpp"
#include "mazewars/profile/stored_file.hpp"
#include "mazewars/rules/written_option.hpp"

#include <fmt/ranges.h>

namespace mazewars::ladder {
namespace {

using profile::as_written;
using profile::TomlEntry;

constexpr int largest_mark = 1'000'000;

template <typename Target, typename Value>
Status keep(Target& target, Result<Value> read) {
    if (!read) {
        return read.error();
    }
    target = std::move(*read);
    return {};
}

Result<int> number_in(const TomlEntry& entry, int low) {
    return read_option({.low = low, .high = largest_mark}, as_written(entry.value));
}

Result<std::string> text_in(const TomlEntry& entry, std::size_t max_bytes) {
    const auto* text = std::get_if<std::string>(&entry.value);
    if (text == nullptr || trimmed(*text).empty() || text->size() > max_bytes) {
        return fail("it needs text in \"quotes\", of 1 to {} bytes", max_bytes);
    }
    return printable(trimmed(*text));
}

Result<Role> role_in(const TomlEntry& entry) {
    const std::array names{name_of(Role::Sphere), name_of(Role::Cube)};
    static_assert(names.size() == roles.size());
    const Result<int> place =
        read_option({.kind = OptionSpec::Kind::Choice, .names = names}, as_written(entry.value));
    return place ? Result(roles.at(*place)) : place.error();
}

/// Those that bear on a private match in `mode`.
std::vector<const OptionSpec*> options_for(ModeId mode) {
    std::vector<const OptionSpec*> usable = all_options();
    std::erase_if(usable, [mode](const OptionSpec* option) {
        const auto among = [option](std::span<const OptionSpec> group) {
            return std::ranges::count(group, option->key, &OptionSpec::key) > 0;
        };
        bool of_a_mode = false;
        for (std::size_t other = 0; other < mode_names.size(); ++other) {
            of_a_mode = of_a_mode || among(spec_of(static_cast<ModeId>(other)).options);
        }
        return among(options::of_access) || option->key == "max_players" ||
               (of_a_mode && !among(spec_of(mode).options));
    });
    return usable;
}

class ChallengeReader {
public:
    ChallengeReader(Path file, Path data_folder)
        : file_(std::move(file)), data_folder_(std::move(data_folder)) {}

    Result<Challenge> read(const profile::TomlDocument& document) {
        challenge_.name = level_name_for(file_);
        challenge_.settings.max_players = max_players;
        // The mode comes first, since it decides which other keys there are.
        std::vector<TomlEntry> entries = document.entries();
        std::ranges::stable_partition(entries, [](const TomlEntry& entry) {
            return entry.table.empty() && entry.key == "mode";
        });
        for (const TomlEntry& entry : entries) {
            if (const Status taken = take(entry); !taken) {
                return mistake(entry, taken.error().message);
            }
        }
        if (const Status whole = check_whole(document); !whole) {
            return whole.error();
        }
        challenge_.grading = grading_;
        return challenge_;
    }

private:
    [[nodiscard]] ModeId mode() const { return challenge_.settings.rules.mode; }

    [[nodiscard]] Error mistake(const TomlEntry& entry, std::string_view cause) const {
        return fail("{}, line {}: {}: {}", to_utf8(file_), entry.line,
                    printable(truncated(entry.key, 40)), cause);
    }

    Status take(const TomlEntry& entry) {
        if (entry.table.empty()) {
            return take_match(entry);
        }
        if (entry.table == "goal") {
            return take_goal(entry);
        }
        if (entry.table == "medals") {
            return take_medal(entry);
        }
        return fail("it is under [{}], and the only headings are [goal] and [medals]",
                    printable(truncated(entry.table, 40)));
    }

    Status take_match(const TomlEntry& entry) {
        if (profile::is_format_line(entry)) {
            return {};
        }
        if (entry.key == "name") {
            return keep(challenge_.name, text_in(entry, Challenge::max_name_bytes));
        }
        if (entry.key == "about") {
            return keep(challenge_.about, text_in(entry, Challenge::max_about_bytes));
        }
        if (entry.key == "role") {
            return spec_of(mode()).deals_roles ? fail("{} deals the roles itself", name_of(mode()))
                                               : keep(challenge_.role, role_in(entry));
        }
        if (entry.key == "map") {
            const Result<std::string> name = text_in(entry, max_level_name_bytes);
            return name ? keep(challenge_.level, level_called(*name)) : name.error();
        }
        std::string keys = "name, about, map, role";
        for (const OptionSpec* option : options_for(mode())) {
            if (option->key == entry.key) {
                const Result<int> value = read_option(*option, as_written(entry.value));
                if (value) {
                    challenge_.settings.set(*option, *value);
                }
                return value ? Status{} : value.error();
            }
            keys += fmt::format(", {}", option->key);
        }
        return fail("there is no such key in {}. The keys are {}", name_of(mode()), keys);
    }

    /// A shipped level comes before the player's own of that name, so that a challenge is the same
    /// for everyone who is given it.
    Result<Level> level_called(const std::string& name) const {
        const Path named = path_from(name);
        const Path with_extension = path_from(name + std::string(maze_extension));
        for (const Path& place : {file_.parent_path() / named, file_.parent_path() / with_extension,
                                  shipped_levels_folder() / with_extension}) {
            if (std::error_code absent; std::filesystem::is_regular_file(place, absent)) {
                return find_level(to_utf8(place), data_folder_);
            }
        }
        return find_level(name, data_folder_);
    }

    Status take_goal(const TomlEntry& entry) {
        Goal& goal = challenge_.goal;
        if (entry.key == "win") {
            const Result<int> win =
                read_option({.kind = OptionSpec::Kind::Switch}, as_written(entry.value));
            goal.win = win && *win == 1;
            return win ? Status{} : win.error();
        }
        if (entry.key == "lives") {
            return keep(goal.lives, number_in(entry, 1));
        }
        if (const auto figures = figures_of(mode()); std::ranges::count(figures, entry.key) == 0) {
            return fail("there is no such key under [goal], whose keys in {} are win, lives, {}. A "
                        "match's options go above the first heading",
                        name_of(mode()), fmt::join(figures, ", "));
        }
        return keep(goal.quotas.emplace_back(Goal::Quota{entry.key}).least, number_in(entry, 1));
    }

    Status take_medal(const TomlEntry& entry) {
        if (entry.key == "by") {
            const std::vector<std::string_view> figures = figures_of(mode());
            const Result<int> place = read_option({.kind = OptionSpec::Kind::Choice,
                                                   .high = static_cast<int>(figures.size()) - 1,
                                                   .names = figures},
                                                  as_written(entry.value));
            return keep(grading_.figure, place ? Result(figures.at(*place)) : place.error());
        }
        const Result<int> mark = number_in(entry, -largest_mark);
        if (entry.key == "bronze") {
            return keep(grading_.bronze, mark);
        }
        if (entry.key == "silver" || entry.key == "gold") {
            return keep(entry.key == "gold" ? grading_.gold : grading_.silver, mark);
        }
        return fail("there is no such key under [medals], whose keys are by, bronze, silver, gold");
    }

    /// What no one line shows.
    [[nodiscard]] Status check_whole(const profile::TomlDocument& document) const {
        const MatchSettings& settings = challenge_.settings;
        if (settings.bots == 0 && settings.fill_to < 2) {
            return fail("{}: there is nobody to play against. Add a line such as 'bots = 3' above "
                        "the first heading",
                        to_utf8(file_));
        }
        for (const std::string_view key : {"by", "silver", "gold", "bronze"}) {
            const bool optional = key == "bronze" && challenge_.goal.can_fail();
            if (document.find("medals", key) == nullptr && !optional) {
                return fail("{}: '{}' is missing under [medals]", to_utf8(file_), key);
            }
        }
        const Grading& marks = grading_;
        if (marks.gold == marks.silver ||
            (marks.bronze && !marks.beats(marks.silver, *marks.bronze))) {
            return mistake(*document.find("medals", "silver"),
                           "it must lie between bronze and gold, and equal neither");
        }
        if (marks.lower_is_better() && !challenge_.goal.can_fail()) {
            return mistake(
                *document.find("medals", "gold"),
                "doing nothing would earn it. Add a goal, such as 'win = true' under [goal]");
        }
        return {};
    }

    Path file_;
    Path data_folder_;
    Challenge challenge_;
    Grading grading_;
};

} // namespace

Result<Challenge> load_challenge(const Path& file, const Path& data_folder) {
    const Result<profile::TomlDocument> document =
        profile::read_versioned(file, Challenge::max_file_bytes);
    return document ? ChallengeReader(file, data_folder).read(*document) : document.error();
}

} // namespace mazewars::ladder
