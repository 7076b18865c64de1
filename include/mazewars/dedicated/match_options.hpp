#pragma once

#include "mazewars/server/hosting.hpp"

namespace mazewars::dedicated {

/// What the command line and a configuration file say about a server. What neither says is absent.
struct MatchOptions {
    std::optional<std::string> name;
    std::optional<std::uint16_t> port;
    std::optional<net::Address> bind;
    /// Names or files, one for each match in turn.
    std::vector<std::string> maps;
    std::optional<Difficulty> difficulty;
    std::optional<std::uint64_t> seed;
    std::optional<int> win_score;
    std::optional<double> time_limit_minutes;
    std::optional<int> max_players;
    std::optional<int> bots;
    std::optional<int> fill_to;
    std::optional<Skill> bot_skill;
    std::optional<int> teams;
    std::optional<std::string> password;
    std::optional<Path> record_folder;
    bool start = false;
    bool no_respawn = false;
    bool allow_spectators = false;
    bool unlisted = false;
};

inline constexpr double max_time_limit_minutes = in_seconds(MatchRules::max_time_limit) / 60;

// The values that a range alone does not describe.
Result<std::string> check_server_name(const std::string& name);
Result<std::string> check_password(const std::string& password);
Result<net::Address> check_bind(const std::string& ip);
Result<int> check_teams(std::int64_t teams);

/// Loads the levels and fills in the defaults, with bans and replays kept in `data_folder`. It sets
/// no host token.
Result<server::HostingOptions> hosting_options(const MatchOptions& match, const Path& data_folder,
                                               bool discovery);

} // namespace mazewars::dedicated
