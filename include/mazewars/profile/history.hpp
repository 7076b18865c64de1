// The servers that a player has joined or named, and the keys that they showed.
#pragma once

#include "mazewars/base/files.hpp"

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mazewars::profile {

struct SavedServer {
    /// `host:port` or `[v6]:port`, as `net::to_string(HostPort)` writes it; or an invite.
    std::string address;
    /// Empty for none.
    std::string alias;
    /// Empty for one that was named by hand and never joined.
    std::optional<std::chrono::sys_seconds> last_joined;

    friend bool operator==(const SavedServer&, const SavedServer&) = default;
};

/// The port of an address that names none.
inline constexpr int usual_port = 34254;

/// Letter case does not matter, nor whether the usual port is written.
[[nodiscard]] bool same_server(std::string_view a, std::string_view b);

/// Aliases too are matched in any letter case.
class History {
public:
    /// Past this, the oldest server with no alias is dropped. Its key is kept.
    static constexpr std::size_t max_servers = 100;
    static constexpr std::size_t max_keys = 2000;
    static constexpr std::size_t max_alias_bytes = 48;

    /// The latest joined first.
    [[nodiscard]] const std::vector<SavedServer>& servers() const { return servers_; }
    /// Hexadecimal keys by address.
    [[nodiscard]] const std::map<std::string, std::string>& keys() const { return keys_; }

    /// The address that has `text` as its alias; otherwise nothing, and `text` is an address.
    [[nodiscard]] std::optional<std::string> address_called(std::string_view text) const;
    [[nodiscard]] std::optional<std::string> key_of(std::string_view address) const;

    void note_join(std::string_view address, std::chrono::sys_seconds when);
    /// Sets or renames; an empty alias removes it. Refuses one that another server has.
    Status set_alias(std::string_view address, std::string_view alias);
    /// Replaces the key that was remembered, if any.
    Status trust(std::string_view address, std::string_view hex_key);
    /// Deletes the server, with its alias and its key.
    void forget(std::string_view address);

    friend bool operator==(const History&, const History&) = default;

private:
    SavedServer& entry_for(std::string_view address);
    /// Restores the order and the limit, never at the cost of the server that has just `changed`.
    void sort_and_trim(std::string_view changed);

    std::vector<SavedServer> servers_;
    std::map<std::string, std::string> keys_;
};

struct LoadedHistory {
    History history;
    /// For the player to read. Each names the file, the line and the cause.
    std::vector<Error> problems;
};

[[nodiscard]] Path history_file(const Path& data_folder);

/// A file that does not exist gives an empty history and no problem. Writes nothing.
[[nodiscard]] LoadedHistory load_history(const Path& file);

/// Applies `change` to the history as the file holds it now, stores the difference and gives the
/// new history. If `change` or the disk fails, the file stays as it was.
Result<History> change_history(const Path& file, const std::function<Status(History&)>& change);

} // namespace mazewars::profile
