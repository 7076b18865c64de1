#include "mazewars/dedicated/match_options.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "mazewars/protocol/words.hpp"
#include "mazewars/replay/folder.hpp"
#include "mazewars/server/ban_file.hpp"

namespace mazewars::dedicated {
namespace {

Result<protocol::MatchSettings> settings_from(const MatchOptions& match) {
    protocol::MatchSettings settings;
    settings.name = match.name.value_or(settings.name);
    settings.rules.win_score = match.win_score.value_or(settings.rules.win_score);
    if (match.time_limit_minutes) {
        // Upwards, since no seconds at all would mean no limit.
        settings.rules.time_limit =
            std::chrono::ceil<std::chrono::seconds>(from_seconds(60 * *match.time_limit_minutes));
    }
    settings.rules.respawn = !match.no_respawn;
    settings.rules.teams = match.teams.value_or(0);
    settings.bots = match.bots.value_or(0);
    settings.fill_to = match.fill_to.value_or(0);
    settings.bot_skill = match.bot_skill.value_or(settings.bot_skill);
    settings.difficulty = match.difficulty.value_or(settings.difficulty);
    // Short enough to read out to a friend.
    settings.seed = match.seed.value_or(fresh_seed() % 1'000'000);
    settings.allow_spectators = match.allow_spectators;
    settings.listed = !match.unlisted;
    settings.record = match.record_folder.has_value();

    // Unless a limit is given, there is room for the bots and a person.
    const int wanted = std::max(settings.bots + 1, settings.fill_to);
    settings.max_players =
        match.max_players.value_or(std::clamp(wanted, settings.max_players, max_players));
    if (const int bots = std::max(settings.bots, settings.fill_to); bots > settings.max_players) {
        return fail("{} bots do not fit a limit of {} players: raise the limit, or ask for fewer",
                    bots, settings.max_players);
    }
    return settings;
}

} // namespace

Result<std::string> check_server_name(const std::string& name) {
    if (trimmed(name).empty() || name.size() > protocol::max_title_bytes) {
        return fail("a server's name needs 1 to {} bytes", protocol::max_title_bytes);
    }
    return protocol::clean_line(name, protocol::max_title_bytes);
}

Result<std::string> check_password(const std::string& password) {
    if (password.size() > protocol::max_password_bytes) {
        return fail("a password has at most {} bytes", protocol::max_password_bytes);
    }
    return password;
}

Result<net::Address> check_bind(const std::string& ip) {
    std::string_view digits = trimmed(ip);
    if (digits.starts_with('[') && digits.ends_with(']')) {
        digits = digits.substr(1, digits.size() - 2);
    }
    if (const auto address = net::parse_ip(digits)) {
        return *address;
    }
    return fail("\"{}\" is not an IP address, such as 192.168.1.20 or ::1", ip);
}

Result<int> check_teams(std::int64_t teams) {
    if (teams != 0 && (teams < 2 || teams > max_teams)) {
        return fail("a match has 2 to {} teams, or 0 for none", max_teams);
    }
    return static_cast<int>(teams);
}

Result<server::HostingOptions> hosting_options(const MatchOptions& match, const Path& data_folder,
                                               bool discovery) {
    const auto settings = settings_from(match);
    if (!settings) {
        return settings.error();
    }
    server::HostingOptions options{
        .config = {.settings = *settings,
                   .password = match.password.value_or(""),
                   .start_at_once = match.start},
        .listen =
            match.bind.value_or(net::Address{}).with_port(match.port.value_or(net::default_port)),
        .discovery = discovery,
        .bans_file = server::bans_file(data_folder),
        .record_folder = match.record_folder.value_or(replay::replay_folder(data_folder)),
    };
    for (const std::string& map : match.maps) {
        auto level = find_level(map, data_folder);
        if (!level) {
            return level.error();
        }
        options.config.levels.push_back(std::move(*level));
    }
    std::error_code error;
    if (match.record_folder) {
        std::filesystem::create_directories(*match.record_folder, error);
    }
    if (error) {
        return fail("cannot record into {}: {}", to_utf8(*match.record_folder), error.message());
    }
    return options;
}

} // namespace mazewars::dedicated
