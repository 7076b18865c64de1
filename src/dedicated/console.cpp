#include "dedicated/console.hpp"

#include "dedicated/reconfigure.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/dedicated/match_options.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "mazewars/tools/reports.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <thread>

namespace mazewars::dedicated {
namespace {

using ConsoleReply = Result<std::string>;

struct ConsoleCall {
    /// All that follows the command's name.
    std::string argument;
    server::Hosting& hosting;
    const Console& console;

    /// Runs `job` on the gameplay thread, and replies `done` if it succeeds.
    ConsoleReply run(const std::function<Status(server::Server&)>& job, std::string done) const {
        const Status status = console.run(job);
        return status ? ConsoleReply(std::move(done)) : status.error();
    }

    ConsoleReply administer(const protocol::AdminCommand& command, std::string done) const {
        return run([&](server::Server& server) { return server.administer(command); },
                   std::move(done));
    }

    /// Replies with what `describe` makes of the server.
    ConsoleReply look(const std::function<std::string(const server::Server&)>& describe) const {
        std::string text;
        const Status status = console.run([&](const server::Server& server) -> Status {
            text = describe(server);
            return {};
        });
        return status ? ConsoleReply(text) : status.error();
    }
};

/// Runs `act` on the member that `who` names.
ConsoleReply judge(const ConsoleCall& call, std::string_view who, std::string_view verdict,
                   const std::function<Status(server::Server&, PlayerId)>& act) {
    std::string name;
    const Status status = call.console.run([&](server::Server& server) -> Status {
        const auto member = server::member_called(server.room(), who);
        name = member ? member->name : "";
        return member ? act(server, member->id) : member.error();
    });
    return status ? ConsoleReply(fmt::format("{} {}", verdict, name)) : status.error();
}

ConsoleReply console_kick(const ConsoleCall& call) {
    return judge(call, call.argument, "Kicked", [](server::Server& server, PlayerId id) {
        return server.administer(protocol::Kick{id});
    });
}

/// "WHO for 2h because REASON"
Result<server::BanOrder> parse_ban_order(std::string_view text) {
    server::BanOrder order{.reason = std::string(cut_clause(text, " because "))};
    if (const std::string_view length = cut_clause(text, " for "); !length.empty()) {
        const auto count = whole_number<std::uint16_t>(length.substr(0, length.size() - 1));
        const std::size_t unit = std::string_view("mhd").find(length.back());
        if (count.value_or(0) == 0 || unit == std::string_view::npos) {
            return fail("give a ban's length as in 30m, 2h or 7d");
        }
        order.length = std::chrono::minutes(*count * std::array{1, 60, 24 * 60}.at(unit));
    }
    if (order.reason.size() > server::BanOrder::max_reason_bytes) {
        return fail("a reason has at most {} bytes", server::BanOrder::max_reason_bytes);
    }
    order.who = trimmed(text);
    return order;
}

template <bool ByAddress>
ConsoleReply console_ban(const ConsoleCall& call) {
    ConsoleReply name = std::string();
    const Status status = call.console.run([&](server::Server& server) {
        // A name may have those words in it.
        auto order = server::member_called(server.room(), call.argument)
                         ? server::BanOrder{call.argument}
                         : parse_ban_order(call.argument);
        if (order) {
            order->by_address = ByAddress;
        }
        name = order ? server.ban(*order) : order.error();
        return Status{};
    });
    return !status ? status.error() : name ? "Banned " + *name : name;
}

template <bool Muted>
ConsoleReply console_mute(const ConsoleCall& call) {
    return judge(call, call.argument, Muted ? "Muted" : "Unmuted",
                 [](server::Server& server, PlayerId id) {
                     return server.administer(protocol::Mute{id, Muted});
                 });
}

ConsoleReply console_move(const ConsoleCall& call) {
    const std::string_view text = call.argument;
    const std::size_t last_word = text.find_last_of(" \t") + 1;
    for (int number = 1; number <= max_teams && last_word > 0; ++number) {
        if (const auto team = static_cast<Team>(number);
            fold_case(name_of(team)) == fold_case(text.substr(last_word))) {
            return judge(
                call, trimmed(text.substr(0, last_word)), "Moved",
                [=](server::Server& server, PlayerId id) { return server.move_to_team(id, team); });
        }
    }
    return fail("usage: move WHO blue|orange|pink|green");
}

ConsoleReply console_shuffle(const ConsoleCall& call) {
    return call.run(&server::Server::shuffle_teams, "");
}

template <bool Locked>
ConsoleReply console_lock(const ConsoleCall& call) {
    const auto lock = [](server::Server& server) {
        server.lock_teams(Locked);
        return Status{};
    };
    return call.run(lock, "");
}

template <bool Paused>
ConsoleReply console_pause(const ConsoleCall& call) {
    return call.run([](server::Server& server) { return server.pause(Paused); }, "");
}

ConsoleReply console_set(const ConsoleCall& call) {
    return set_key(call.argument, call.console);
}

ConsoleReply console_reload(const ConsoleCall& call) {
    return reload_config(call.console);
}

ConsoleReply console_maps(const ConsoleCall& call) {
    return call.look(&server::Server::rotation);
}

ConsoleReply console_status(const ConsoleCall& call) {
    return call.look([&](const server::Server& server) {
        protocol::Details details = protocol::details_of(server.room());
        for (const protocol::Member& member : server.room().members) {
            if (member.spectator) {
                details.players.push_back({member});
            }
        }
        for (auto& [member, tally] : details.players) {
            member.name +=
                member.bot ? "" : fmt::format("  [{}]", server.fingerprint_of(member.id));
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
            text += fmt::format("\n{}  {:<15}  {}{}", fingerprint(ban.key),
                                ban.household ? ip_text(*ban.household) : "", printable(ban.name),
                                ban.terms().empty() ? "" : "  (" + ban.terms() + ")");
        }
        return text;
    });
}

ConsoleReply console_unban(const ConsoleCall& call) {
    return call.administer(protocol::Unban{call.argument}, "Unbanned " + printable(call.argument));
}

ConsoleReply console_say(const ConsoleCall& call) {
    const auto say = [&](server::Server& server) -> Status {
        server.say(call.argument);
        return {};
    };
    return call.run(say, "");
}

template <bool Once>
ConsoleReply console_map(const ConsoleCall& call) {
    std::optional<Level> level;
    if (fold_case(call.argument) != "generated") {
        Result<Level> found = find_level(call.argument, call.console.data_folder);
        if (!found) {
            return found.error();
        }
        level = std::move(*found);
    }
    const auto choose = [&](server::Server& server) {
        if (Once) {
            server.queue_level(level);
        }
        return Once ? Status{} : server.administer(protocol::ChooseLevel{level});
    };
    return call.run(choose, "The next match is in " +
                                (level ? printable(level->name) : "a generated maze"));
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

ConsoleReply console_invite(const ConsoleCall& call) {
    // Only `serve` may wait: a host's commands run between the frames of its window.
    const Instant end = read_clock() + (call.console.reread ? 6s : 0s);
    std::optional<online::Reachability> status = call.hosting.online_status();
    for (; status && !status->settled() && read_clock() < end;
         status = call.hosting.online_status()) {
        std::this_thread::sleep_for(20ms);
    }
    return fmt::format(
        "{}\n{}", to_string(status ? status->invite() : call.hosting.invite()),
        fmt::join(
            status ? status->explain()
                   : std::vector<std::string>{"This works on the local network. For the internet, "
                                              "use Invite friends or --internet."},
            "\n"));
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

constexpr std::array<ConsoleCommand, 29> console_commands{{
    {"status", "", "who is here, with their numbers and fingerprints", console_status},
    {"say", "TEXT", "tell everyone", console_say},
    {"kick", "WHO", "by name, or by number as in #3; for a minute", console_kick},
    {"ban", "WHO", "refuse their key; `for 2h` and `because REASON` may follow",
     console_ban<false>},
    {"banip", "WHO", "refuse everyone at their address too", console_ban<true>},
    {"bans", "", "list the bans", console_bans},
    {"unban", "WHO", "by name or fingerprint, as `bans` shows them", console_unban},
    {"mute", "WHO", "keep them out of the chat", console_mute<true>},
    {"unmute", "WHO", "let them chat again", console_mute<false>},
    {"map", "NAME|FILE|generated", "play this from the next match on", console_map<false>},
    {"nextmap", "NAME|FILE|generated", "play this once, and go on with the rotation",
     console_map<true>},
    {"maps", "", "list the rotation", console_maps},
    {"set", "KEY VALUE", "change a key of the configuration, until a reload", console_set},
    {"reload", "", "read the configuration again", console_reload},
    {"pause", "", "stop the match for everyone", console_pause<true>},
    {"resume", "", "let it go on", console_pause<false>},
    {"move", "WHO TEAM", "put a player in a team", console_move},
    {"shuffle", "", "deal the teams afresh", console_shuffle},
    {"lock", "", "keep the teams as they are", console_lock<true>},
    {"unlock", "", "let them be changed and evened again", console_lock<false>},
    {"bots", "N", "have exactly this many bots", console_bots},
    {"password", "TEXT|off", "what new players need", console_password},
    {"start", "", "begin a match now", console_start},
    {"end", "", "end the match with the standings as they are", console_end},
    {"resetwins", "", "empty the table of wins", console_reset_wins},
    {"invite", "", "the link that friends join with, and how far it reaches", console_invite},
    {"quit", "", "tell the players and stop", console_quit},
    {"help", "", "this list", console_help},
    {"commands", "", "the same, from the chat", console_help},
}};

std::string usage_of(const ConsoleCommand& command) {
    return std::string(trimmed(fmt::format("{} {}", command.name, command.placeholder)));
}

ConsoleReply console_help(const ConsoleCall& /*call*/) {
    std::string text;
    for (const ConsoleCommand& command : console_commands) {
        text +=
            fmt::format("{}{:<28} {}", text.empty() ? "" : "\n", usage_of(command), command.help);
    }
    return text;
}

} // namespace

Result<std::string> obey(std::string_view line, std::string_view who, const Console& console) {
    const auto [name, argument] = first_word_and_rest(line);
    if (name.empty()) {
        return std::string();
    }
    const auto* const command = std::ranges::find(console_commands, name, &ConsoleCommand::name);
    if (command == console_commands.end()) {
        return fail("there is no command \"{}\": `help` lists them", truncated(name, 32));
    }
    if (argument.empty() != command->placeholder.empty()) {
        return fail("usage: {}", usage_of(*command));
    }
    const bool secret = name == "password" || first_word_and_rest(argument).first == "password";
    log::info("{}: {}", who, secret ? "password" : trimmed(line));
    return command->carry_out({argument, console.hosting, console});
}

void obey_admins(const Console& console) {
    for (const server::RemoteLine& line : console.hosting.take_remote_lines()) {
        const Result<std::string> reply = obey(line.text, line.who, console);
        static_cast<void>(console.run([&](server::Server& server) {
            server.answer(line.from, reply);
            return Status{};
        }));
    }
}

} // namespace mazewars::dedicated
