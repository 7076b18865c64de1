#include "app/commands/finding.hpp"

#include "mazewars/client/discovery.hpp"
#include "mazewars/dedicated/server_options.hpp"
#include "mazewars/online/directory.hpp"
#include "mazewars/tools/interruption.hpp"
#include "mazewars/tools/rendezvous.hpp"
#include "mazewars/tools/reports.hpp"

#include <thread>

namespace mazewars::app {
namespace {

/// Time to ask twice, in case the first question is lost.
constexpr Duration search_time = 1500ms;

Status find_nearby(bool discovery_allowed, bool json) {
    using Scope = client::Discovery::Scope;
    auto discovery =
        client::Discovery::open(discovery_allowed ? Scope::LocalNetwork : Scope::ThisMachine);
    if (!discovery) {
        return discovery.error();
    }
    for (const Instant end = read_clock() + search_time;
         read_clock() < end && !tools::interrupted(); std::this_thread::sleep_for(2ms)) {
        discovery->pump();
    }
    const auto servers = discovery->listing().nearby;
    return print_report(json ? tools::nearby_json(servers) : tools::nearby_text(servers));
}

Status find_listed(const net::HostPort& service, bool json) {
    for (online::DirectoryQuery query(service); !tools::interrupted();
         std::this_thread::sleep_for(2ms)) {
        if (const auto listed = query.poll()) {
            const auto describe = json ? tools::listed_json : tools::listed_text;
            return *listed ? print_report(describe(client::public_games(**listed)))
                           : listed->error();
        }
    }
    return {};
}

void add_find(Subcommand root) {
    struct Options {
        std::optional<net::HostPort> service;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    const auto find = [=](const CommonOptions& common) {
        tools::catch_interruptions();
        return options->service ? find_listed(*options->service, options->json)
                                : find_nearby(common.discovery, options->json);
    };
    Subcommand command = root.add("find", "List the servers on the local network", find);
    command.option({"--rendezvous", "ADDRESS", "List the public games of this service instead"},
                   into<net::HostPort>(options->service, online::parse_rendezvous_address));
    command.flag("--json", "Print one JSON object", options->json);
}

void add_rendezvous(Subcommand root) {
    struct Options {
        std::uint16_t port = online::default_rendezvous_port;
        net::Address bind;
    };
    const auto options = std::make_shared<Options>();
    Subcommand command =
        root.add("rendezvous", "Introduce players over the internet, and relay for them",
                 [=](const CommonOptions&) {
                     return tools::run_rendezvous(options->bind.with_port(options->port));
                 });
    command.option({"--port", "N", "The UDP port (default 34252; 0 takes a free one)"},
                   whole_into<std::uint16_t>(options->port, 0, UINT16_MAX));
    command.option({"--bind", "IP", "Listen on this address alone (default: all, IPv4 and IPv6)"},
                   into<net::Address>(options->bind, dedicated::check_bind));
}

} // namespace

void add_finding_commands(Subcommand root) {
    add_find(root);
    add_rendezvous(root);
}

} // namespace mazewars::app
