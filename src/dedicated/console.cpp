#include "dedicated/console.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/dedicated/match_options.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "mazewars/tools/reports.hpp"

#include <algorithm>

namespace mazewars::dedicated {
namespace {

using ConsoleReply = Result<std::string>;
using BanKind = protocol::Kick::Ban;

struct ConsoleCall {
    /// All that follows the command's name.
    std::string argument;
    server::Hosting& hosting;
    const Path& data_folder;

    /// Runs `job` on the gameplay thread, and replies `done` if it succeeds.
    ConsoleReply run(const std::function<Status(server::Server&)>& job, std::string done) const {
        const Status status = hosting.run(job);
        return status ? ConsoleReply(std::move(done)) : status.error();
    }

    ConsoleReply administer(const protocol::AdminCommand& command, std::string done) const {
        return run([&](server::Server& server) { return server.administer(command); },
                   std::move(done));
    }

    /// Replies with what `describe` makes of the server.
    ConsoleReply look(const std::function<std::string(const server::Server&)>& describe) const {
        std::string text;
        const Status status = hosting.run([&](const server::Server& server) -> Status {
            text = describe(server);
            return {};
        });
        return status ? ConsoleReply(text) : status.error();
    }
};

/// By the number that `status` shows, else by name. The number comes first so that nobody can
/// shield behind a name such as "#3".
Result<protocol::Member> member_called(const protocol::Room& room, const std::string& who) {
    for (const protocol::Member& member : room.members) {
        if (who == fmt::format("#{}", index_of(member.id))) {
            return member;
        }
    }
    for (const protocol::Member& member : room.members) {
        if (fold_case(who) == fold_case(member.name)) {
            return member;
        }
    }
    return fail("nobody here is called \"{}\": `status` gives names, and numbers such as #3", who);
}

/// Carries out the AdminCommand that `decide` gives for the member that the argument names.
ConsoleReply
judge(const ConsoleCall& call, std::string_view verdict,
      const std::function<Result<protocol::AdminCommand>(const protocol::Member&)>& decide) {
    std::string name;
    const Status status = call.hosting.run([&](server::Server& server) -> Status {
        const auto member = member_called(server.room(), call.argument);
        const auto command = member ? decide(*member) : member.error();
        name = member ? member->name : "";
        return command ? server.administer(*command) : command.error();
    });
    return status ? ConsoleReply(fmt::format("{} {}", verdict, name)) : status.error();
}

template <BanKind Kind>
ConsoleReply console_kick(const ConsoleCall& call) {
    return judge(call, Kind == BanKind::No ? "Kicked" : "Banned",
                 [](const protocol::Member& member) -> Result<protocol::AdminCommand> {
                     if (member.bot && Kind != BanKind::No) {
                         return fail("{} is a bot: kick it instead", member.name);
                     }
                     return protocol::AdminCommand(protocol::Kick{member.id, Kind});
                 });
}

template <bool Muted>
ConsoleReply console_mute(const ConsoleCall& call) {
    return judge(call, Muted ? "Muted" : "Unmuted", [](const protocol::Member& member) {
        return protocol::AdminCommand(protocol::Mute{member.id, Muted});
    });
}

ConsoleReply console_status(const ConsoleCall& call) {
    return call.look([&](const server::Server& server) {
        protocol::Details details = protocol::details_of(server.room());
        for (const protocol::Member& member : server.room().members) {
            if (member.spectator) {
                details.players.push_back({member});
            }
        }
        const server::TickStats time = call.hosting.tick_stats();
        return fmt::format(
            "{}\n{} packets dropped\n{} ticks, {} missed; the latest began {} ms late",
            tools::server_text(details), server.dropped() + call.hosting.dropped_unread(),
            time.played.count(), time.missed.count(), time.worst_lateness / 1ms);
    });
}

ConsoleReply console_bans(const ConsoleCall& call) {
    return call.look([](const server::Server& server) {
        std::string text = fmt::format("{} banned", server.bans().size());
        for (const server::Ban& ban : server.bans()) {
            text += fmt::format("\n{}  {:<15}  {}", fingerprint(ban.key),
                                ban.household ? ip_text(*ban.household) : "", printable(ban.name));
        }
        return text;
    });
}

ConsoleReply console_unban(const ConsoleCall& call) {
    return call.run([&](server::Server& server) { return server.unban(call.argument); },
                    "Unbanned " + printable(call.argument));
}

ConsoleReply console_say(const ConsoleCall& call) {
    const auto say = [&](server::Server& server) -> Status {
        server.say(call.argument);
        return {};
    };
    return call.run(say, "");
}

ConsoleReply console_map(const ConsoleCall& call) {
    if (fold_case(call.argument) == "generated") {
        return call.administer(protocol::ChooseLevel{}, "The next match is in a generated maze");
    }
    const auto level = find_level(call.argument, call.data_folder);
    if (!level) {
        return level.error();
    }
    return call.administer(protocol::ChooseLevel{*level},
                           "The next match is in " + printable(level->name));
}

ConsoleReply console_bots(const ConsoleCall& call) {
    const int count = whole_number(call.argument).value_or(-1);
    const auto change = [&](server::Server& server) -> Status {
        MatchSettings settings = server.room().settings;
        if (count < 0 || count > settings.max_players) {
            return fail("give a number of bots from 0 to {}", settings.max_players);
        }
        settings.bots = count;
        settings.fill_to = 0;
        return server.administer(protocol::ChangeSettings{settings});
    };
    return call.run(change, fmt::format("{} bots", count));
}

ConsoleReply console_password(const ConsoleCall& call) {
    if (call.argument == "off") {
        return call.administer(protocol::SetPassword{}, "No password is needed");
    }
    const auto password = check_password(call.argument);
    return password ? call.administer(protocol::SetPassword{*password}, "The password is set")
                    : password.error();
}

ConsoleReply console_start(const ConsoleCall& call) {
    return call.administer(protocol::StartMatch{}, "");
}

ConsoleReply console_end(const ConsoleCall& call) {
    return call.administer(protocol::EndMatch{}, "");
}

ConsoleReply console_reset_wins(const ConsoleCall& call) {
    return call.administer(protocol::ResetWins{}, "");
}

ConsoleReply console_quit(const ConsoleCall& call) {
    call.hosting.stop("The server was shut down.");
    return std::string();
}

ConsoleReply console_help(const ConsoleCall& call);

struct ConsoleCommand {
    std::string_view name;
    /// Empty if it takes no argument.
    std::string_view placeholder;
    std::string_view help;
    ConsoleReply (*carry_out)(const ConsoleCall&);
};

constexpr std::array<ConsoleCommand, 17> console_commands{{
    {"status", "", "who is here, with their numbers", console_status},
    {"say", "TEXT", "tell everyone", console_say},
    {"kick", "WHO", "by name, or by number as in #3", console_kick<BanKind::No>},
    {"ban", "WHO", "kick, and refuse their key from now on", console_kick<BanKind::ByKey>},
    {"banip", "WHO", "refuse everyone at their address too",
     console_kick<BanKind::ByKeyAndAddress>},
    {"bans", "", "list the bans", console_bans},
    {"unban", "WHO", "by name or fingerprint, as `bans` shows them", console_unban},
    {"mute", "WHO", "keep them out of the chat", console_mute<true>},
    {"unmute", "WHO", "let them chat again", console_mute<false>},
    {"map", "NAME|FILE|generated", "play this from the next match on", console_map},
    {"bots", "N", "have exactly this many bots", console_bots},
    {"password", "TEXT|off", "what new players need", console_password},
    {"start", "", "begin a match now", console_start},
    {"end", "", "end the match with the standings as they are", console_end},
    {"resetwins", "", "empty the table of wins", console_reset_wins},
    {"quit", "", "tell the players and stop", console_quit},
    {"help", "", "this list", console_help},
}};

std::string usage_of(const ConsoleCommand& command) {
    return std::string(trimmed(fmt::format("{} {}", command.name, command.placeholder)));
}

ConsoleReply console_help(const ConsoleCall& /*call*/) {
    std::string text;
    for (const ConsoleCommand& command : console_commands) {
        text +=
            fmt::format("{}{:<24} {}", text.empty() ? "" : "\n", usage_of(command), command.help);
    }
    return text;
}

} // namespace

Result<std::string> obey(std::string_view line, server::Hosting& hosting, const Path& data_folder) {
    line = trimmed(line);
    if (line.empty()) {
        return std::string();
    }
    const std::string_view name = line.substr(0, line.find_first_of(" \t"));
    const ConsoleCall call{std::string(trimmed(line.substr(name.size()))), hosting, data_folder};
    const auto* const command =
        std::find_if(console_commands.begin(), console_commands.end(),
                     [&](const ConsoleCommand& known) { return known.name == fold_case(name); });
    if (command == console_commands.end()) {
        return fail("there is no command \"{}\": `help` lists them", truncated(name, 32));
    }
    if (call.argument.empty() != command->placeholder.empty()) {
        return fail("usage: {}", usage_of(*command));
    }
    return command->carry_out(call);
}

} // namespace mazewars::dedicated
