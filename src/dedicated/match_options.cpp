#include "mazewars/dedicated/match_options.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/base/random.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/gateway/gateway.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "mazewars/net/host_port.hpp"
#include "mazewars/protocol/words.hpp"
#include "mazewars/replay/folder.hpp"
#include "mazewars/server/ban_file.hpp"

#include <cctype>
#include <sstream>

namespace mazewars::dedicated {
namespace {

Result<MatchSettings> settings_from(const MatchOptions& match) {
    MatchSettings settings;
    settings.name = match.name.value_or(settings.name);
    for (const OptionSpec* option : all_options()) {
        if (const auto given = match.values.find(option->key); given != match.values.end()) {
            settings.set(*option, given->second);
        }
    }
    for (const auto& [key, value] : settings.rules.options) {
        if (std::ranges::count(spec_of(settings.rules.mode).options, key, &OptionSpec::key) == 0) {
            log::warning("{} is an option of another mode, and does nothing in {}", key,
                         name_of(settings.rules.mode));
        }
    }
    settings.record = match.record_folder.has_value();

    // Unless a limit is given, there is room for the bots and a person.
    if (!match.values.contains("max_players")) {
        settings.max_players = std::clamp(std::max(settings.bots + 1, settings.fill_to),
                                          settings.max_players, max_players);
    }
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

Result<std::string> check_motd(const std::string& text) {
    std::istringstream lines(text);
    std::size_t count = 0;
    for (std::string line; std::getline(lines, line);) {
        if (++count > server::max_motd_lines || line.size() > protocol::max_chat_bytes) {
            return fail("a message of the day has at most {} lines of {} bytes",
                        server::max_motd_lines, protocol::max_chat_bytes);
        }
    }
    return text;
}

Result<std::vector<std::string>> check_admins(const std::string& list) {
    std::string spaced = fold_case(composed(list));
    std::ranges::replace(spaced, ',', ' ');
    std::istringstream words(spaced);
    std::vector<std::string> fingerprints;
    const std::string model = net::fingerprint({});
    for (std::string word; words >> word;) {
        const auto alike = [](char given, char wanted) {
            return wanted == '-' ? given == '-'
                                 : std::isxdigit(static_cast<unsigned char>(given)) != 0;
        };
        if (!std::ranges::equal(word, model, alike) || fingerprints.size() == server::max_admins) {
            return fail(
                "it needs up to {} fingerprints such as {}; /key in the chat shows a player theirs",
                server::max_admins, model);
        }
        fingerprints.push_back(word);
    }
    return fingerprints;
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

Result<server::HostingOptions> hosting_options(const MatchOptions& match, const Path& data_folder,
                                               bool discovery) {
    const auto settings = settings_from(match);
    if (!settings) {
        return settings.error();
    }
    server::HostingOptions options{
        .config = {.settings = *settings,
                   // Short enough to read out to a friend.
                   .seed = match.seed.value_or(fresh_seed() % 1'000'000),
                   .play_seed = match.seed.value_or(fresh_seed()),
                   .level_modes = match.map_modes,
                   .password = match.password.value_or(""),
                   .start_at_once = match.start},
        .listen =
            match.bind.value_or(net::Address{}).with_port(match.port.value_or(net::default_port)),
        .discovery = discovery,
        .web_page = match.web ? std::optional(gateway::shipped_page_folder()) : std::nullopt,
        .bans_file = server::bans_file(data_folder),
        .record_folder = match.record_folder.value_or(replay::replay_folder(data_folder)),
    };
    if (match.is_public && !match.rendezvous) {
        return fail("a public game needs a service to list it: name one with --rendezvous");
    }
    if (match.internet || match.rendezvous) {
        options.internet = {match.rendezvous, match.is_public};
    }
    for (const std::string& map : match.maps) {
        auto level = find_level(map, data_folder);
        if (!level) {
            return level.error();
        }
        options.config.levels.push_back(std::move(*level));
    }
    for (const Path& file : list_folder(shipped_levels_folder()).files) {
        if (auto level = find_level(to_utf8(file), data_folder)) {
            options.config.spare_levels.push_back(std::move(*level));
        }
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
