#include "app/commands/network.hpp"

#include "app/commands/finding.hpp"
#include "app/commands/match_options.hpp"
#include "mazewars/client/link.hpp"
#include "mazewars/dedicated/serve.hpp"
#include "mazewars/profile/history.hpp"
#include "mazewars/tools/interruption.hpp"
#include "mazewars/tools/relay.hpp"
#include "mazewars/tools/remote_console.hpp"
#include "mazewars/tools/reports.hpp"
#include "mazewars/tools/swarm.hpp"

#include <fmt/ranges.h>

namespace mazewars::app {
namespace {

constexpr Duration query_patience = 4s;
constexpr Duration admin_patience = 14s;

Result<online::ServerAddress> server_called(const std::string& typed, const CommonOptions& common) {
    const auto saved = profile::load_history(profile::history_file(common.data_folder));
    return online::parse_server_address(saved.history.address_called(typed).value_or(typed));
}

void add_serve(Subcommand root) {
    struct Options {
        dedicated::ServerOptions flags;
        std::optional<Path> config;
    };
    const auto options = std::make_shared<Options>();
    const auto serve = [=](const CommonOptions& common) -> Status {
        return dedicated::serve(options->flags, options->config, common.data_folder,
                                common.discovery);
    };
    Subcommand command = root.add("serve", "Run a server with no window", serve);
    add_match_options(command, options->flags);
    command.option({"--config", "FILE", "Settings, as in config/server.toml; flags override them"},
                   path_into(options->config));
    command.option({"--ready", "N", "How many must be ready for a match to begin (default 1)"},
                   whole_into(options->flags.ready_to_start, 1, max_players));
    command.option({"--matches", "N", "Stop after this many matches (default 0: never)"},
                   whole_into(options->flags.matches, 0, dedicated::ServerOptions::max_matches));
    command.option({"--results", "FILE", "Add a line of JSON to this file for each match"},
                   path_into(options->flags.results_file));
    command.option(
        {"--record-limit", "MB", "Delete the oldest replays beyond this (default 0: never)"},
        whole_into(options->flags.record_limit, 0, dedicated::ServerOptions::max_record_limit));
    command.option({"--motd", "TEXT", "Said to each player who joins"},
                   into<std::string>(options->flags.motd, dedicated::check_motd));
    command.option(
        {"--admins", "KEYS", "The fingerprints of the admins' keys, with commas between"},
        into<std::vector<std::string>>(options->flags.admins, dedicated::check_admins));
}

void add_admin(Subcommand root) {
    struct Options {
        std::string address;
        std::vector<std::string> words;
    };
    const auto options = std::make_shared<Options>();
    const auto admin = [=](const CommonOptions& common) -> Status {
        tools::catch_interruptions();
        const auto identity = net::Identity::load_or_create(client::key_file(common.data_folder));
        const auto server = identity ? server_called(options->address, common) : identity.error();
        if (!server) {
            return server.error();
        }
        const auto saved = profile::load_history(profile::history_file(common.data_folder));
        const auto give_up = [deadline = read_clock() + admin_patience] {
            return tools::interrupted() || read_clock() >= deadline;
        };
        const auto reply = tools::run_remotely(
            *server, net::parse_key(saved.history.key_of(online::to_string(*server)).value_or("")),
            *identity, fmt::format("{}", fmt::join(options->words, " ")), give_up);
        return tools::interrupted() || (reply && reply->empty()) ? Status{} : print_report(reply);
    };
    Subcommand command =
        root.add("admin", "Run one command at a server's console, as its admin", admin);
    command.option({"ADDRESS", "", server_help, true}, text_into(options->address));
    command.words({"COMMAND", "", "Such as status; help lists them", true}, options->words);
}

void add_query(Subcommand root) {
    struct Options {
        std::string address;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    const auto query = [=](const CommonOptions& common) -> Status {
        tools::catch_interruptions();
        const auto give_up = [deadline = read_clock() + query_patience] {
            return tools::interrupted() || read_clock() >= deadline;
        };
        const auto server = server_called(options->address, common);
        const auto report = server ? client::query_server(*server, give_up) : server.error();
        if (!report) {
            return tools::interrupted() ? Status{} : report.error();
        }
        return print_report(options->json ? tools::server_json(*report)
                                          : tools::server_text(report->details));
    };
    Subcommand command = root.add("query", "Ask a server who is playing", query);
    command.option({"ADDRESS", "", server_help, true}, text_into(options->address));
    command.flag("--json", "Print one JSON object", options->json);
}

void add_swarm(Subcommand root) {
    struct Options {
        std::string address;
        tools::SwarmOptions swarm;
        double seconds = 0;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    const auto swarm = [=](const CommonOptions& common) -> Status {
        tools::catch_interruptions();
        options->swarm.length = from_seconds(options->seconds);
        const auto server = server_called(options->address, common);
        const auto report =
            server ? tools::swarm(*server, options->swarm, tools::interrupted) : server.error();
        if (!report) {
            return tools::interrupted() ? Status{} : report.error();
        }
        Status printed = print_report(options->json ? swarm_json(*report) : swarm_text(*report));
        if (report->refused == report->clients && !tools::interrupted()) {
            return fail("no client could join. {}", report->endings.begin()->first);
        }
        return printed;
    };
    Subcommand command = root.add("swarm", "Fill a server with clients that bots play", swarm);
    command.option({"ADDRESS", "", server_help, true}, text_into(options->address));
    command.option({"--clients", "N", "How many, up to 256", true},
                   whole_into(options->swarm.clients, 1, tools::SwarmOptions::max_clients));
    command.option({"--seconds", "S", "How long they play", true},
                   decimal_into(options->seconds, 0.1, 1'000'000));
    command.option({"--name", "PREFIX", "Each is called this and a number (default Swarm)"},
                   text_into(options->swarm.prefix));
    command.option({"--password", "TEXT", "The server's password"},
                   into<std::string>(options->swarm.password, dedicated::check_password));
    command.flag("--json", "Print one JSON object", options->json);
}

/// In seconds, as they are typed.
struct FaultFlags {
    double stall = 0;
    double cut_up = 0;
    double cut_down = 0;
    double after = 10;
    double every = 0;

    [[nodiscard]] tools::RelayFaults faults() const {
        return {from_seconds(stall), from_seconds(cut_up), from_seconds(cut_down),
                from_seconds(after), from_seconds(every)};
    }
};

void add_fault_flags(Subcommand& command, FaultFlags& flags) {
    constexpr double day = 86'400;
    command.option({"--stall", "S", "Hold every packet for this long, and then deliver them"},
                   decimal_into(flags.stall, 0, day));
    command.option({"--cut-up", "S", "Lose every packet to the server for this long"},
                   decimal_into(flags.cut_up, 0, day));
    command.option({"--cut-down", "S", "Lose every packet to the clients for this long"},
                   decimal_into(flags.cut_down, 0, day));
    command.option(
        {"--after", "S", "Stalls and cuts begin so long after the first packet (default 10)"},
        decimal_into(flags.after, 0, day));
    command.option({"--every", "S", "They begin again at this interval (default 0: never)"},
                   decimal_into(flags.every, 0, day));
}

void add_relay(Subcommand root) {
    struct Options {
        std::uint16_t port = 0;
        net::Address bind;
        std::string to;
        double delay_ms = 0;
        double jitter_ms = 0;
        double loss_percent = 0;
        double duplicate_percent = 0;
        int kilobits_per_second = 0;
        double queue_ms = 500;
        std::uint16_t largest_datagram = 0;
        FaultFlags faults;
        std::uint64_t seed = fresh_seed();
    };
    const auto options = std::make_shared<Options>();
    const auto relay = [=](const CommonOptions& common) -> Status {
        const auto server = server_called(options->to, common);
        if (!server) {
            return server.error();
        }
        return tools::relay({.listen = options->bind.with_port(options->port),
                             .server = *server,
                             .conditions = {.delay = from_seconds(options->delay_ms / 1000),
                                            .jitter = from_seconds(options->jitter_ms / 1000),
                                            .loss = options->loss_percent / 100,
                                            .duplicates = options->duplicate_percent / 100,
                                            .bytes_per_second = options->kilobits_per_second * 125,
                                            .queue = from_seconds(options->queue_ms / 1000),
                                            .largest_datagram = options->largest_datagram},
                             .faults = options->faults.faults(),
                             .seed = options->seed});
    };
    Subcommand command = root.add("relay", "Put a bad network in front of a server", relay);
    command.option({"--listen", "PORT", "The UDP port that clients join; 0 takes a free one", true},
                   whole_into<std::uint16_t>(options->port, 0, UINT16_MAX));
    command.option({"--to", "ADDRESS", server_help, true}, text_into(options->to));
    command.option({"--bind", "IP", "Listen on this address alone"},
                   into<net::Address>(options->bind, dedicated::check_bind));
    command.option({"--delay", "MS", "Added in each direction"},
                   decimal_into(options->delay_ms, 0, 10'000));
    command.option({"--jitter", "MS", "Each packet's delay is up to this much more or less"},
                   decimal_into(options->jitter_ms, 0, 10'000));
    command.option({"--loss", "PCT", "Packets lost in each direction"},
                   decimal_into(options->loss_percent, 0, 100));
    command.option({"--duplicate", "PCT", "Packets that arrive twice"},
                   decimal_into(options->duplicate_percent, 0, 100));
    command.option({"--rate", "KBIT", "Kilobits a second in each direction (default 0: no limit)"},
                   whole_into(options->kilobits_per_second, 0, 1'000'000));
    command.option({"--queue", "MS", "How long a packet may wait for that rate (default 500)"},
                   decimal_into(options->queue_ms, 0, 60'000));
    command.option({"--max-datagram", "BYTES", "Lose packets with more payload (default 0: none)"},
                   whole_into<std::uint16_t>(options->largest_datagram, 0, UINT16_MAX));
    add_fault_flags(command, options->faults);
    command.option({"--seed", "N", "Of each packet's fate (default: a new one)"},
                   seed_into(options->seed));
}

} // namespace

void add_network_commands(Subcommand root) {
    add_serve(root);
    add_admin(root);
    add_query(root);
    add_finding_commands(root);
    add_swarm(root);
    add_relay(root);
}

} // namespace mazewars::app
