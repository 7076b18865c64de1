#pragma once

#include "mazewars/net/host_port.hpp"
#include "mazewars/rules/written_option.hpp"
#include "mazewars/server/hosting.hpp"

namespace mazewars::dedicated {

/// What the command line and a configuration file say about a server. What neither says is absent.
struct MatchOptions {
    std::optional<std::string> name;
    std::optional<std::uint16_t> port;
    std::optional<net::Address> bind;
    /// Names or files, one for each match in turn.
    std::vector<std::string> maps;
    /// By their places in `maps`, for those that name one.
    std::vector<std::optional<ModeId>> map_modes;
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
};

// The values that a range alone does not describe.
Result<std::string> check_server_name(const std::string& name);
Result<std::string> check_password(const std::string& password);
Result<net::Address> check_bind(const std::string& ip);
Result<std::string> check_motd(const std::string& text);
/// Fingerprints, with commas or spaces between them.
Result<std::vector<std::string>> check_admins(const std::string& list);

/// Loads the levels and fills in the defaults, with bans and replays kept in `data_folder`. It sets
/// no host token.
Result<server::HostingOptions> hosting_options(const MatchOptions& match, const Path& data_folder,
                                               bool discovery);

} // namespace mazewars::dedicated
