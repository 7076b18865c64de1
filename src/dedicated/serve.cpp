#include "mazewars/dedicated/serve.hpp"

#include "dedicated/console.hpp"
#include "dedicated/typed_lines.hpp"
#include "mazewars/base/installation.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/base/terminal.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/gateway/gateway.hpp"
#include "mazewars/tools/interruption.hpp"
#include "mazewars/tools/reports.hpp"

#include <algorithm>
#include <atomic>

namespace mazewars::dedicated {
namespace {

void show_reply(const Result<std::string>& reply) {
    const std::string text = reply ? *reply : "error: " + printable(reply.error().message);
    if (!text.empty()) {
        write_to_terminal(stdout, text + '\n');
    }
}

void log_greeting(const server::Hosting& hosting, const net::Identity& identity) {
    log::info("Maze Wars {}, with the key {}", program_version(),
              fingerprint(identity.public_key()));
    for (const net::Address& address : hosting.shareable_addresses()) {
        log::info("Players can join at {}", to_string(address));
        if (hosting.admits_browsers()) {
            log::info("Browsers can join at {}", gateway::page_url(address));
        }
    }
    log::info("Listening on UDP port {}; type help for commands", hosting.listen_address().port);
}

/// Logs the invite and what has worked, but for the lines that `logged` holds.
void log_invite(const server::Hosting& hosting, std::vector<std::string>& logged) {
    const std::optional<online::Reachability> status = hosting.online_status();
    if (!status || !status->settled()) {
        return;
    }
    std::vector<std::string> lines = status->explain();
    lines.push_back("Invite: " + to_string(status->invite()));
    for (const std::string& line : lines) {
        if (std::ranges::count(logged, line) == 0) {
            log::info("{}", line);
        }
    }
    logged = std::move(lines);
}

void attend_console(const Console& console) {
    TypedLines typed;
    std::vector<std::string> invite_logged;
    while (!console.hosting.stopped() && !tools::interrupted()) {
        log_invite(console.hosting, invite_logged);
        if (const auto line = typed.next(100ms)) {
            show_reply(line->ok() ? obey(**line, "Console", console) : *line);
        }
        obey_admins(console);
    }
}

} // namespace

void answer_admins(server::Hosting& hosting, const Path& data_folder) {
    obey_admins({hosting, data_folder});
}

Status serve(const ServerOptions& flags, const std::optional<Path>& config_file,
             const Path& data_folder, bool discovery) {
    tools::catch_interruptions();
    const auto read_options = [&] {
        return config_file ? with_config(flags, *config_file, data_folder) : flags;
    };
    const Result<ServerOptions> given = read_options();
    auto setup = given ? hosting_options(*given, data_folder, discovery) : given.error();
    if (!setup) {
        return setup.error();
    }
    const ServerOptions& options = *given;

    std::atomic<int> lost_results = 0;
    if (const auto& file = options.results_file) {
        // Better to learn now than after a match.
        if (const Status writable = append_file(*file, {}); !writable) {
            return writable.error();
        }
        setup->on_outcome = [&](const protocol::Outcome& outcome,
                                const server::MatchFacts& facts) -> Status {
            const std::string line = tools::outcome_json(outcome, facts);
            const Status stored = append_line(*file, line);
            lost_results += stored ? 0 : 1;
            return stored ? stored : fail("{}. The result was {}", stored.error().message, line);
        };
    }
    const auto identity = net::Identity::load_or_create(server::key_file(data_folder));
    auto hosting =
        identity ? server::Hosting::start(std::move(*setup), *identity) : identity.error();
    if (!hosting) {
        return hosting.error();
    }
    log_greeting(*hosting, *identity);
    attend_console({*hosting, data_folder, options, read_options});
    hosting->stop("The server was shut down.");
    hosting->finish();
    log::info("Stopped");
    log::flush();
    if (lost_results > 0) {
        return fail("{} results could not be added to {}: they are in the log", lost_results.load(),
                    to_utf8(*options.results_file));
    }
    return {};
}

} // namespace mazewars::dedicated
