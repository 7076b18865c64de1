#pragma once

#include "mazewars/net/host_port.hpp"
#include "mazewars/rules/written_option.hpp"
#include "mazewars/server/hosting.hpp"

namespace mazewars::dedicated {

/// What the command line and a configuration file say about a server. What neither says is absent.
struct ServerOptions {
    static constexpr int max_matches = 1'000'000;
    static constexpr int max_record_limit = 1'000'000;

    std::optional<std::string> name;
    std::optional<std::uint16_t> port;
    std::optional<net::Address> bind;
    /// A name or a file, which takes the place of the next two.
    std::optional<std::string> map;
    /// As in `server::Config`.
    std::vector<Level> levels;
    std::vector<server::RotationEntry> rotation;
    std::optional<std::uint64_t> seed;
    /// Of `all_options`.
    OptionValues values;
    std::optional<std::string> password;
    std::optional<Path> record_folder;
    bool start = false;
    bool web = false;
    bool internet = false;
    /// It implies `internet`.
    std::optional<net::HostPort> rendezvous;
    /// Whether that service lists the game.
    bool is_public = false;

    // Only `serve` has these.
    std::optional<int> ready_to_start;
    /// 0 for no end.
    std::optional<int> matches;
    std::optional<Path> results_file;
    /// In megabytes; 0 for none.
    std::optional<int> record_limit;
    std::optional<std::string> motd;
    std::optional<std::vector<std::string>> admins;
};

// The values that a range alone does not describe.
Result<std::string> check_server_name(const std::string& name);
Result<std::string> check_password(const std::string& password);
Result<net::Address> check_bind(const std::string& ip);
Result<std::string> check_motd(const std::string& text);
/// Fingerprints, with commas or spaces between them.
Result<std::vector<std::string>> check_admins(const std::string& list);

/// As `find_level`, but "generated" gives none, and a pipe or a device, which might never be read
/// to its end, is refused.
Result<std::optional<Level>> choose_level(const std::string& name, const Path& data_folder);

/// Sets what `options` say of the keys that `server::Server::reconfigure` takes.
Status apply_options(const ServerOptions& options, server::Config& config);

/// Fills in the defaults, with bans and replays kept in `data_folder`. It sets no host token.
Result<server::HostingOptions> hosting_options(const ServerOptions& given, const Path& data_folder,
                                               bool discovery);

} // namespace mazewars::dedicated
