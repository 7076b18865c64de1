#include "mazewars/dedicated/server_options.hpp"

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

/// Unless a limit is given, there is room for the bots and a person.
int usual_player_limit(const OptionValues& values) {
    const auto given = [&](const char* key) { return values.contains(key) ? values.at(key) : 0; };
    return std::clamp(std::max(given("bots") + 1, given("fill")), MatchSettings{}.max_players,
                      max_players);
}

/// What is allowed, but cannot be what was meant.
void warn_of_oversights(const ServerOptions& given, const server::Config& config) {
    const MatchSettings& settings = config.settings;
    for (const auto& option : settings.rules.options) {
        const auto takes_it = [&](std::optional<ModeId> mode) {
            return std::ranges::count(spec_of(mode.value_or(settings.rules.mode)).options,
                                      option.first, &OptionSpec::key) > 0;
        };
        if (!takes_it({}) &&
            std::ranges::none_of(config.rotation, takes_it, &server::RotationEntry::mode)) {
            log::warning("{} is an option of another mode, and does nothing in {}", option.first,
                         name_of(settings.rules.mode));
        }
    }
    if (config.ready_to_start > settings.max_players) {
        log::warning("no match will begin by itself: {} must be ready, and only {} may play",
                     config.ready_to_start, settings.max_players);
    }
    if (given.record_limit > 0 && !given.record_folder) {
        log::warning("record_limit does nothing, since record names no folder");
    }
    for (const std::optional<Path>& path : {given.record_folder, given.results_file}) {
        if (path && std::ranges::count(*path, Path("~")) > 0) {
            log::warning("in {}, ~ is a folder of that name and not your home: give the full path",
                         to_utf8(*path));
        }
    }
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
        if (!std::ranges::equal(word, model, alike)) {
            return fail("\"{}\" is not a fingerprint such as {}; /key in the chat shows a player "
                        "theirs",
                        printable(truncated(word, 64)), model);
        }
        if (fingerprints.size() == server::max_admins) {
            return fail("there can be at most {} admins", server::max_admins);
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

Result<std::optional<Level>> choose_level(const std::string& name, const Path& data_folder) {
    if (std::error_code missing; std::filesystem::is_other(path_from(name), missing)) {
        return fail("{} is not a plain file", printable(name));
    }
    Result<Level> level = find_level(name, data_folder);
    if (!level && fold_case(name) != "generated") {
        return level.error();
    }
    return level ? std::optional(std::move(*level)) : std::nullopt;
}

Status apply_options(const ServerOptions& options, server::Config& config) {
    MatchSettings& settings = config.settings;
    for (const OptionSpec* option : all_options()) {
        if (const auto given = options.values.find(option->key); given != options.values.end()) {
            settings.set(*option, given->second);
        }
    }
    settings.name = options.name.value_or(settings.name);
    config.password = options.password.value_or(config.password);
    config.admins = options.admins.value_or(config.admins);
    config.motd = options.motd.value_or(config.motd);
    config.ready_to_start = options.ready_to_start.value_or(config.ready_to_start);
    if (const int bots = std::max(settings.bots, settings.fill_to); bots > settings.max_players) {
        return fail("{} bots do not fit a limit of {} players: raise the limit, or ask for fewer",
                    bots, settings.max_players);
    }
    return {};
}

Result<server::HostingOptions> hosting_options(const ServerOptions& given, const Path& data_folder,
                                               bool discovery) {
    MatchSettings settings;
    settings.max_players = usual_player_limit(given.values);
    settings.record = given.record_folder.has_value();
    server::HostingOptions options{
        .config = {.settings = settings,
                   // Short enough to read out to a friend.
                   .seed = given.seed.value_or(fresh_seed() % 1'000'000),
                   .play_seed = given.seed.value_or(fresh_seed()),
                   .levels = given.levels,
                   .rotation = given.rotation,
                   .start_at_once = given.start},
        .listen =
            given.bind.value_or(net::Address{}).with_port(given.port.value_or(net::default_port)),
        .discovery = discovery,
        .web_page = given.web ? std::optional(gateway::shipped_page_folder()) : std::nullopt,
        .bans_file = server::bans_file(data_folder),
        .record_folder = given.record_folder.value_or(replay::replay_folder(data_folder)),
        .most_recorded_bytes = std::uintmax_t{1'000'000} * given.record_limit.value_or(0),
        .matches = given.matches.value_or(0),
    };
    if (const Status applied = apply_options(given, options.config); !applied) {
        return applied.error();
    }
    if (given.is_public && !given.rendezvous) {
        return fail("a public game needs a service to list it: name one with --rendezvous");
    }
    if (given.internet || given.rendezvous) {
        options.internet = {given.rendezvous, given.is_public};
    }
    if (given.map) {
        auto level = find_level(*given.map, data_folder);
        if (!level) {
            return level.error();
        }
        options.config.levels = {std::move(*level)};
    }
    for (const Path& file : list_folder(shipped_levels_folder()).files) {
        if (auto level = find_level(to_utf8(file), data_folder)) {
            options.config.spare_levels.push_back(std::move(*level));
        }
    }
    std::error_code error;
    if (given.record_folder) {
        std::filesystem::create_directories(*given.record_folder, error);
    }
    if (error) {
        return fail("cannot record into {}: {}", to_utf8(*given.record_folder), error.message());
    }
    warn_of_oversights(given, options.config);
    return options;
}

} // namespace mazewars::dedicated
