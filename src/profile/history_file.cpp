#include "mazewars/base/text.hpp"
#include "mazewars/profile/history.hpp"
#include "mazewars/profile/stored_file.hpp"

namespace mazewars::profile {
namespace {

constexpr std::string_view fresh_history_text =
    R"(# The servers that Maze Wars remembers. The game keeps your comments.
format = 1

[aliases]
# name = "host:port"

[last_joined]

[server_keys]
# Delete a line to trust whichever key that server shows next.
)";

/// Values by table and key.
using HistoryLines = std::map<std::pair<std::string, std::string>, Value>;

HistoryLines lines_of(const History& history) {
    HistoryLines lines;
    for (const SavedServer& server : history.servers()) {
        if (!server.alias.empty()) {
            lines[{"aliases", server.alias}] = server.address;
        }
        if (server.last_joined) {
            lines[{"last_joined", server.address}] = *server.last_joined;
        }
    }
    for (const auto& [address, key] : history.keys()) {
        lines[{"server_keys", address}] = key;
    }
    return lines;
}

Status read_alias(const TomlEntry& entry, History& history) {
    const auto* address = std::get_if<std::string>(&entry.value);
    if (address == nullptr || trimmed(*address).empty()) {
        return fail(R"(an alias is written as name = "host:port", with a name that has spaces or )"
                    "dots in quotes too");
    }
    for (const SavedServer& server : history.servers()) {
        if (!server.alias.empty() && same_server(server.address, *address)) {
            return fail("{} already has the alias \"{}\"; keep one", printable(server.address),
                        server.alias);
        }
    }
    return history.set_alias(*address, entry.key);
}

Status read_history_entry(const TomlEntry& entry, History& history) {
    if (entry.table == "aliases") {
        return read_alias(entry, history);
    }
    if (entry.table == "last_joined") {
        const auto* when = std::get_if<std::chrono::sys_seconds>(&entry.value);
        if (when == nullptr) {
            return fail(R"(a visit is written as "host:port" = 2026-01-31T20:00:00Z)");
        }
        history.note_join(entry.key, *when);
        return {};
    }
    if (entry.table == "server_keys") {
        const auto* key = std::get_if<std::string>(&entry.value);
        return history.trust(entry.key, key != nullptr ? trimmed(*key) : "");
    }
    return fail("'{}' is not under [aliases], [last_joined] or [server_keys], so it is ignored",
                printable(truncated(entry.key, 40)));
}

History history_in(const TomlDocument& document, Problems& problems) {
    History history;
    problems.read_each(document,
                       [&](const TomlEntry& entry) { return read_history_entry(entry, history); });
    return history;
}

/// The keys of the lines that say the same kind of thing of the same server as `line`. A person may
/// have spelled it another way, or several.
StringList spellings_of(const HistoryLines::value_type& line, const TomlDocument& document) {
    const auto& [table, key] = line.first;
    StringList spellings;
    for (const TomlEntry& entry : document.entries()) {
        const auto* address = std::get_if<std::string>(&entry.value);
        if (entry.table == table &&
            (table == "aliases"
                 ? address != nullptr && same_server(*address, std::get<std::string>(line.second))
                 : same_server(entry.key, key))) {
            spellings.push_back(entry.key);
        }
    }
    return spellings;
}

Status erase_lines(TomlDocument& document, const std::string& table, const StringList& keys) {
    for (const std::string& key : keys) {
        if (Status erased = document.erase(table, key); !erased) {
            return erased;
        }
    }
    return {};
}

/// Leaves it as the only line of its kind for its server, since another could overrule it.
Status store_line(TomlDocument& document, const HistoryLines::value_type& line) {
    const auto& [table, key] = line.first;
    StringList others = spellings_of(line, document);
    const std::string kept = table == "aliases" || others.empty() ? key : others.front();
    std::erase(others, kept);
    const Status alone = erase_lines(document, table, others);
    return alone ? document.set(table, kept, line.second) : alone;
}

Status store_difference(TomlDocument& document, const HistoryLines& before,
                        const HistoryLines& after) {
    Status stored;
    for (const auto& line : before) {
        if (stored && !after.contains(line.first)) {
            stored = erase_lines(document, line.first.first, spellings_of(line, document));
        }
    }
    for (const auto& line : after) {
        if (stored && (!before.contains(line.first) || before.at(line.first) != line.second)) {
            stored = store_line(document, line);
        }
    }
    return stored;
}

} // namespace

Path history_file(const Path& data_folder) {
    return data_folder / "servers.toml";
}

LoadedHistory load_history(const Path& file) {
    const Result<TomlDocument> document = read_stored(file);
    if (!document) {
        return {.problems = {document.error()}};
    }
    Problems problems(file);
    History history = history_in(*document, problems);
    return {std::move(history), problems.errors()};
}

Result<History> change_history(const Path& file, const std::function<Status(History&)>& change) {
    History history;
    const Status edited =
        edit_stored(file, fresh_history_text, [&](TomlDocument& document) -> Status {
            Problems reported_on_loading(file);
            history = history_in(document, reported_on_loading);
            const HistoryLines before = lines_of(history);
            if (Status changed = change(history); !changed) {
                return changed;
            }
            const Status stored = store_difference(document, before, lines_of(history));
            return stored ? stored : fail("{}, {}", to_utf8(file), stored.error().message);
        });
    return edited ? Result(history) : edited.error();
}

} // namespace mazewars::profile
