#include "app/commands/match_options.hpp"

namespace mazewars::app {
namespace {

Result<int> parse_teams(const std::string& text) {
    const auto teams = parse_whole(text, 0, max_teams);
    return teams ? dedicated::check_teams(*teams) : teams.error();
}

} // namespace

void add_match_options(Subcommand command, dedicated::MatchOptions& match) {
    command.option({"--port", "N", "The UDP port (default 34254; 0 takes a free one)"},
                   whole_into<std::uint16_t>(match.port, 0, UINT16_MAX));
    command.option({"--bind", "IP", "Listen on this address alone (default: all, IPv4 and IPv6)"},
                   into<net::Address>(match.bind, dedicated::check_bind));
    command.option({"--server-name", "TEXT", "What lists of servers show"},
                   into<std::string>(match.name, dedicated::check_server_name));
    command.option({"--map", "NAME|FILE", "The level (default: a generated maze)"},
                   [&match](const std::string& text) -> Status {
                       match.maps = {text};
                       return {};
                   });
    command.choice("--difficulty", "Of a generated maze (default normal)", match.difficulty,
                   difficulties);
    command.option({"--seed", "N", "Of generated mazes, spawns and bots (default: a new one)"},
                   seed_into(match.seed));
    command.option({"--win-score", "N", "The score that wins, up to 100000 (default 200)"},
                   whole_into(match.win_score, 1, MatchRules::max_win_score));
    command.option({"--time-limit", "MINUTES", "0 for none (default 10)"},
                   decimal_into(match.time_limit_minutes, 0, dedicated::max_time_limit_minutes));
    command.option({"--max-players", "N", "Up to 128, bots included (default 30)"},
                   whole_into(match.max_players, 1, max_players));
    command.option({"--bots", "N", "Add this many bots"}, whole_into(match.bots, 0, max_players));
    command.option({"--fill", "N", "Add bots until there are this many players"},
                   whole_into(match.fill_to, 0, max_players));
    command.choice("--bot-skill", "How well bots play (default normal)", match.bot_skill, skills);
    command.option({"--teams", "N", "2 to 4, or 0 for none (default)"},
                   into<int>(match.teams, parse_teams));
    command.option({"--password", "TEXT", "What players need to join"},
                   into<std::string>(match.password, dedicated::check_password));
    command.option({"--record", "DIR", "Write a replay of each match into this folder"},
                   path_into(match.record_folder));
    command.flag("--start", "Begin without waiting in the lobby", match.start);
    command.flag("--no-respawn", "A player who is hit stays put", match.no_respawn);
    command.flag("--allow-spectators", "Let people watch, who then see everyone",
                 match.allow_spectators);
    command.flag("--unlisted", "Do not answer searches of the local network", match.unlisted);
}

} // namespace mazewars::app
