#include "app/commands/match_options.hpp"

#include "mazewars/base/text.hpp"

#include <fmt/ranges.h>

namespace mazewars::app {
namespace {

Result<int> parse_value(const OptionSpec& option, const std::string& text) {
    if (option.automatic != nullptr && option.named(text)) {
        return 0;
    }
    std::optional<int> value;
    if (option.kind == OptionSpec::Kind::Choice) {
        value = option.named(text);
    } else if (option.kind == OptionSpec::Kind::Number) {
        value = whole_number(text);
    } else if (const auto minutes = parse_decimal(text, 0, option.high)) {
        value = seconds_in(*minutes);
    }
    if (!value || !option.allows_written(*value)) {
        return fail("\"{}\" is not {}", text, option.expected());
    }
    return *value;
}

Usage usage_of(const OptionSpec& option) {
    std::string name = "--" + std::string(option.key);
    std::ranges::replace(name, '_', '-');
    const int usual = MatchSettings{}.get(option);
    if (option.kind == OptionSpec::Kind::Choice) {
        return {name, fmt::format("{}", fmt::join(option.names, "|")),
                fmt::format("{} (default {})", option.help, option.names[usual - option.low])};
    }
    const bool minutes = option.kind == OptionSpec::Kind::Minutes;
    const bool automatic = option.automatic != nullptr && usual == 0;
    return {name,
            minutes                       ? "MINUTES"
            : option.automatic != nullptr ? "N|auto"
                                          : "N",
            fmt::format("{} ({}; default {})", option.help, option.expected(),
                        automatic ? "auto" : std::to_string(minutes ? usual / 60 : usual))};
}

} // namespace

void add_option(Subcommand command, const OptionSpec& option, std::function<void(int)> take) {
    if (option.kind != OptionSpec::Kind::Switch) {
        command.option(usage_of(option),
                       [&option, take = std::move(take)](const std::string& text) -> Status {
                           const Result<int> value = parse_value(option, text);
                           if (!value) {
                               return value.error();
                           }
                           take(*value);
                           return {};
                       });
    } else if (!option.flag.empty()) {
        const bool on = MatchSettings{}.get(option) == 0;
        command.flag(
            std::string(option.flag),
            fmt::format("Turn {} \"{}\". {}", on ? "on" : "off", option.label, option.help),
            [on, take = std::move(take)] { take(on ? 1 : 0); });
    }
}

void add_match_options(Subcommand command, dedicated::ServerOptions& match) {
    command.option({"--port", "N", "The UDP port (default 34254; 0 takes a free one)"},
                   whole_into<std::uint16_t>(match.port, 0, UINT16_MAX));
    command.option({"--bind", "IP", "Listen on this address alone (default: all, IPv4 and IPv6)"},
                   into<net::Address>(match.bind, dedicated::check_bind));
    command.option({"--server-name", "TEXT", "What lists of servers show"},
                   into<std::string>(match.name, dedicated::check_server_name));
    command.option({"--map", "NAME|FILE", "The level (default: a generated maze)"},
                   text_into(match.map));
    command.option({"--seed", "N", "Of generated mazes, spawns and bots (default: a new one)"},
                   seed_into(match.seed));
    for (const OptionSpec* option : all_options()) {
        add_option(command, *option,
                   [&match, option](int value) { match.values[std::string(option->key)] = value; });
    }
    command.flag("--no-next-game-vote",
                 "Turn off \"Vote on next game\", which is on for host and off for serve",
                 [&match] { match.values[std::string(options::next_game_vote.key)] = 0; });
    command.option({"--password", "TEXT", "What players need to join"},
                   into<std::string>(match.password, dedicated::check_password));
    command.option({"--record", "DIR", "Write a replay of each match into this folder"},
                   path_into(match.record_folder));
    command.flag("--start", "Begin without waiting in the lobby", match.start);
    command.flag("--web", "Let browsers join, on the TCP port of the same number", match.web);
    command.flag("--internet", "Ask the router for a port, and make an invite", match.internet);
    command.option(
        {"--rendezvous", "ADDRESS", "Register with this service too; implies --internet"},
        into<net::HostPort>(match.rendezvous, online::parse_rendezvous_address));
    command.flag("--public", "Have that service list the game for all to see", match.is_public);
}

} // namespace mazewars::app
