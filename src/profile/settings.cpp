#include "mazewars/profile/settings.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/profile/stored_file.hpp"
#include "profile/fields.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace mazewars::profile {
namespace {

/// The defaults, with what each may be in a comment where its own value does not show that.
std::string fresh_settings_text() {
    std::string text = fmt::format("# Maze Wars settings. The game keeps your comments and changes "
                                   "only what you change in it.\n"
                                   "format = {}\n",
                                   stored_format);
    Settings defaults;
    std::string table;
    for (const Field& field : fields_of(defaults)) {
        const Value value = field.get();
        if (field.table != table) {
            table = field.table;
            text += fmt::format("\n[{}]\n", table);
            text += table == keys_table ? fmt::format("# Each is {}.\n", field.expected) : "";
        }
        const std::string line = field.key + " = " + to_toml(value);
        const bool plain = table == keys_table || std::holds_alternative<bool>(value) ||
                           value == Value(std::string());
        text += plain ? line + '\n' : fmt::format("{:<26} # {}\n", line, field.expected);
    }
    return text;
}

/// How many letters must be added, dropped or changed to make one word of the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at <= b.size(); ++at) {
            const std::size_t changed = diagonal + (letter == b[at - 1] ? 0 : 1);
            diagonal = row[at];
            row[at] = std::min({changed, row[at] + 1, row[at - 1] + 1});
        }
    }
    return row.back();
}

std::string no_such_setting(const TomlEntry& entry, const std::vector<Field>& fields) {
    const std::string key = printable(truncated(entry.key, 40));
    const std::string cause =
        entry.table.empty() ? fmt::format("there is no setting '{}' above the first heading", key)
                            : fmt::format("there is no setting '{}' under [{}]", key,
                                          printable(truncated(entry.table, 40)));
    const std::string folded = fold_case(key);
    const auto distance_to = [&](const Field& field) {
        return std::pair(field.key.find(folded) != std::string::npos && folded.size() > 3
                             ? std::min<std::size_t>(2, field.key.size() - folded.size())
                             : edit_distance(folded, field.key),
                         field.table != fold_case(entry.table));
    };
    const Field& nearest =
        *std::min_element(fields.begin(), fields.end(), [&](const Field& a, const Field& b) {
            return distance_to(a) < distance_to(b);
        });
    return distance_to(nearest).first <= 2
               ? fmt::format("{}. Did you mean '{}' under [{}]?", cause, nearest.key, nearest.table)
               : cause + ", so the line is ignored";
}

/// For each key in each view, the line that has bound it.
using KeyLines = std::map<std::pair<Key, InputContext>, const TomlEntry*>;

/// The keys that `entry` would bind. Fails if an earlier line has one of them.
Result<KeyLines> keys_bound_by(const TomlEntry& entry, const KeyLines& earlier) {
    KeyLines wanted;
    const auto action = std::ranges::find(actions, entry.key, [](Action a) { return name_of(a); });
    if (entry.table != keys_table || action == actions.end()) {
        return wanted;
    }
    for (const std::string& name : key_names_in(entry.value).value_or(StringList{})) {
        const std::optional<Key> key = key_named(name);
        if (!key || !can_bind(*key)) {
            return fail("\"{}\" is not a key or button that can be bound. Names look like "
                        "\"W\", \"Left Shift\", \"Mouse Right\" and \"Pad A\"",
                        printable(truncated(name, 40)));
        }
        for (const InputContext view : {InputContext::FirstPerson, InputContext::CommandView}) {
            if (!applies_in(view, *action)) {
                continue;
            }
            if (const auto clash = earlier.find({*key, view}); clash != earlier.end()) {
                return fail("\"{}\" is already bound to '{}' on line {}. Take it out of one",
                            name_of(*key), clash->second->key, clash->second->line);
            }
            wanted.emplace(std::pair(*key, view), &entry);
        }
    }
    return wanted;
}

Settings settings_in(const TomlDocument& document, Problems& problems) {
    Settings settings;
    const std::vector<Field> fields = fields_of(settings);
    KeyLines bound;
    problems.read_each(document, [&](const TomlEntry& entry) -> Status {
        const auto field = std::find_if(fields.begin(), fields.end(), [&](const Field& candidate) {
            return candidate.table == entry.table && candidate.key == entry.key;
        });
        if (field == fields.end()) {
            return Error{no_such_setting(entry, fields)};
        }
        Result<KeyLines> wanted = keys_bound_by(entry, bound);
        if (!wanted) {
            return wanted.error();
        }
        if (!field->set(entry.value)) {
            return fail("'{}' must be {}, not {}. Using {} for now", entry.key, field->expected,
                        document.excerpt(entry), to_toml(field->get()));
        }
        bound.merge(*wanted);
        return {};
    });
    // Version 0.1.0 had no such key, and gave a practised player the bots that they last hosted.
    if (document.find("solo", "skill") == nullptr && settings.hints_seen.controls) {
        settings.solo.skill = settings.host.game.bot_skill;
    }
    return settings;
}

Status merge_into(TomlDocument& document, const Path& file, Settings before, Settings after) {
    Problems reported_on_loading(file);
    Settings stored = settings_in(document, reported_on_loading);
    Settings merged = stored;
    const std::vector<Field> old_fields = fields_of(before);
    const std::vector<Field> new_fields = fields_of(after);
    const std::vector<Field> stored_fields = fields_of(stored);
    const std::vector<Field> merged_fields = fields_of(merged);

    std::set<std::size_t> dirty;
    for (std::size_t place = 0; place < new_fields.size(); ++place) {
        const Value value = new_fields[place].get();
        if (value != old_fields[place].get() && merged_fields[place].set(value)) {
            dirty.insert(place);
        }
    }
    // Rebinding a key reaches other actions: one loses it, and the key that it replaces may fall
    // back to its default owner. So write whatever reads back wrongly, until nothing new does.
    for (std::size_t written = 0; written < dirty.size();) {
        for (const std::size_t place : dirty) {
            const Field& field = merged_fields[place];
            if (const Status set = document.set(field.table, field.key, field.get()); !set) {
                return fail("{}, {}", to_utf8(file), set.error().message);
            }
        }
        written = dirty.size();
        stored = settings_in(document, reported_on_loading);
        for (std::size_t place = 0; place < merged_fields.size(); ++place) {
            if (merged_fields[place].get() != stored_fields[place].get()) {
                dirty.insert(place);
            }
        }
    }
    return {};
}

} // namespace

Path settings_file(const Path& data_folder) {
    return data_folder / "settings.toml";
}

LoadedSettings load_settings(const Path& file) {
    const Result<TomlDocument> document = read_stored(file);
    if (!document) {
        return {.problems = {document.error()}};
    }
    Problems problems(file);
    Settings settings = settings_in(*document, problems);
    return {std::move(settings), problems.errors()};
}

Status save_settings(const Path& file, const Settings& before, const Settings& after) {
    if (before == after) {
        return {};
    }
    return edit_stored(file, fresh_settings_text(), [&](TomlDocument& document) {
        return merge_into(document, file, before, after);
    });
}

} // namespace mazewars::profile
