#include "mazewars/dedicated/serve.hpp"

#include "dedicated/console.hpp"
#include "dedicated/typed_lines.hpp"
#include "mazewars/base/installation.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/base/terminal.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/tools/interruption.hpp"
#include "mazewars/tools/reports.hpp"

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
    }
    log::info("Listening on UDP port {}; type help for commands", hosting.listen_address().port);
}

void attend_console(server::Hosting& hosting, const Path& data_folder) {
    TypedLines console;
    while (!hosting.stopped() && !tools::interrupted()) {
        if (const auto line = console.next(200ms)) {
            show_reply(line->ok() ? obey(**line, hosting, data_folder) : *line);
        }
    }
}

} // namespace

Status serve(const ServeOptions& options, const Path& data_folder, bool discovery) {
    tools::catch_interruptions();
    auto setup = hosting_options(options.match, data_folder, discovery);
    if (!setup) {
        return setup.error();
    }
    setup->config.ready_to_start = options.ready_to_start.value_or(1);
    setup->matches = options.matches.value_or(0);

    std::atomic<int> lost_results = 0;
    if (const auto& file = options.results_file) {
        // Better to learn now than after a match.
        if (const Status writable = append_file(*file, {}); !writable) {
            return writable.error();
        }
        setup->on_outcome = [&](const protocol::Outcome& outcome) -> Status {
            const std::string line = tools::outcome_json(outcome);
            const Status stored = append_file(*file, bytes_of(line + '\n'));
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
    attend_console(*hosting, data_folder);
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
