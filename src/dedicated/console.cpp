#include "dedicated/console.hpp"

#include "dedicated/reconfigure.hpp"
#include "mazewars/base/iso_time.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/tools/reports.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <thread>

namespace mazewars::dedicated {
namespace {

using Reply = Result<std::string>;

Reply reply_if(const Status& status, std::string text) {
    return status ? Reply(std::move(text)) : status.error();
}

struct ConsoleCall {
    /// All that follows the command's name.
    std::string argument;
    const Console& console;

    Reply administer(const protocol::AdminCommand& command, const std::string& done = "") const {
        return console.ask(
            [&](server::Server& server) { return reply_if(server.administer(command), done); });
    }

    /// Replies with `done` and the name of the member whom `who` stands for.
    Reply act_on(std::string_view who, std::string_view done,
                 const std::function<Status(server::Server&, PlayerId)>& act) const {
        return console.ask([&](server::Server& server) {
            const auto member = server::member_called(server.room(), who);
            return member
                       ? reply_if(act(server, member->id), fmt::format("{} {}", done, member->name))
                       : member.error();
        });
    }
};

Reply console_kick(const ConsoleCall& call) {
    return call.act_on(call.argument, "Kicked", [](server::Server& server, PlayerId id) {
        return server.administer(protocol::Kick{id});
    });
}

/// "30m", "2h" or "7d"
std::optional<std::chrono::minutes> parse_ban_length(std::string_view text) {
    const std::size_t unit =
        text.empty() ? std::string_view::npos : std::string_view("mhd").find(text.back());
    const int count = whole_number<std::uint16_t>(text.substr(0, text.size() - 1)).value_or(0);
    if (count == 0 || unit == std::string_view::npos) {
        return std::nullopt;
    }
    return std::chrono::minutes(count * std::array{1, 60, 24 * 60}.at(unit));
}

/// "WHO for 2h because REASON"
Result<server::BanOrder> parse_ban_order(std::string_view text) {
    std::string_view reason = cut_clause(text, " because ");
    const std::string_view length = cut_clause(text, " for ");
    server::BanOrder order{.who = std::string(trimmed(text)),
                           .length = parse_ban_length(length),
                           .reason = std::string(reason)};
    if (!length.empty() && !order.length) {
        return fail("give a ban's length as in 30m, 2h or 7d");
    }
    if (reason.size() > server::BanOrder::max_reason_bytes) {
        return fail("a reason has at most {} bytes", server::BanOrder::max_reason_bytes);
    }
    if (!order.length && parse_ban_length(cut_clause(reason, " for "))) {
        return fail("put the length before the reason, as in: ban Eve for 2h because spam");
    }
    return order;
}

template <bool ByAddress>
Reply console_ban(const ConsoleCall& call) {
    return call.console.ask([&](server::Server& server) -> Reply {
        // A name may have those words in it.
        auto order = server::member_called(server.room(), call.argument)
                         ? server::BanOrder{call.argument}
                         : parse_ban_order(call.argument);
        if (!order) {
            return order.error();
        }
        order->by_address = ByAddress;
        const Result<server::Ban> ban = server.ban(*order);
        return ban ? Reply("Banned " + ban->name + ban->terms_clause()) : ban.error();
    });
}

template <bool Muted>
Reply console_mute(const ConsoleCall& call) {
    return call.act_on(call.argument, Muted ? "Muted" : "Unmuted",
                       [](server::Server& server, PlayerId id) {
                           return server.administer(protocol::Mute{id, Muted});
                       });
}

Reply console_move(const ConsoleCall& call) {
    const std::string_view text = call.argument;
    const std::size_t last_word = text.find_last_of(" \t") + 1;
    for (int number = 1; number <= max_teams && last_word > 0; ++number) {
        if (const auto team = static_cast<Team>(number);
            fold_case(name_of(team)) == fold_case(text.substr(last_word))) {
            return call.act_on(
                trimmed(text.substr(0, last_word)), "Moved",
                [=](server::Server& server, PlayerId id) { return server.move_to_team(id, team); });
        }
    }
    return fail("usage: move WHO blue|orange|pink|green");
}

Reply console_shuffle(const ConsoleCall& call) {
    return reply_if(call.console.run(&server::Server::shuffle_teams), "");
}

template <bool Locked>
Reply console_lock(const ConsoleCall& call) {
    return call.console.ask([](server::Server& server) {
        server.lock_teams(Locked);
        return Reply();
    });
}

template <bool Paused>
Reply console_pause(const ConsoleCall& call) {
    return call.console.ask(
        [](server::Server& server) { return reply_if(server.pause(Paused), ""); });
}

Reply console_set(const ConsoleCall& call) {
    return set_key(call.argument, call.console);
}

Reply console_reload(const ConsoleCall& call) {
    return reload_config(call.console);
}

Reply console_maps(const ConsoleCall& call) {
    return call.console.ask(&server::Server::rotation);
}

Reply console_status(const ConsoleCall& call) {
    return call.console.ask([&](const server::Server& server) {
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
        const server::TickStats time = call.console.hosting.tick_stats();
        return fmt::format(
            "{}\n{} packets dropped\n{} ticks, {} missed; the latest began {} ms late",
            tools::server_text(details), server.dropped() + call.console.hosting.dropped_unread(),
            time.played.count(), time.missed.count(), time.worst_lateness / 1ms);
    });
}

Reply console_bans(const ConsoleCall& call) {
    return call.console.ask([](const server::Server& server) {
        std::vector<server::Ban> bans = server.bans();
        std::erase_if(bans, [now = calendar_now()](const auto& ban) { return ban.has_ended(now); });
        std::string text = fmt::format("{} banned", bans.size());
        for (const server::Ban& ban : bans) {
            text += fmt::format("\n{}  {:<15}  {}{}", fingerprint(ban.key),
                                ban.source_prefix ? ip_text(*ban.source_prefix) : "",
                                printable(ban.name),
                                ban.terms().empty() ? "" : "  (" + ban.terms() + ")");
        }
        return text;
    });
}

Reply console_unban(const ConsoleCall& call) {
    return call.administer(protocol::Unban{call.argument}, "Unbanned " + printable(call.argument));
}

Reply console_say(const ConsoleCall& call) {
    return call.console.ask([&](server::Server& server) {
        server.say(call.argument);
        return Reply();
    });
}

template <bool Once>
Reply console_map(const ConsoleCall& call) {
    const auto level = fold_case(call.argument) == "generated"
                           ? std::optional<Level>()
                           : choose_level(call.argument, call.console.data_folder);
    if (!level) {
        return level.error();
    }
    const std::string done =
        "The next match is in " + (*level ? printable((*level)->name) : "a generated maze");
    if (!Once) {
        return call.administer(protocol::ChooseLevel{*level}, done);
    }
    return call.console.ask([&](server::Server& server) {
        server.queue_level(*level);
        return Reply(done);
    });
}

Reply console_bots(const ConsoleCall& call) {
    const int count = whole_number(call.argument).value_or(-1);
    return call.console.ask([&](server::Server& server) -> Reply {
        MatchSettings settings = server.room().settings;
        if (count < 0 || count > settings.max_players) {
            return fail("give a number of bots from 0 to {}", settings.max_players);
        }
        settings.bots = count;
        settings.fill_to = 0;
        return reply_if(server.administer(protocol::ChangeSettings{settings}),
                        fmt::format("{} bots", count));
    });
}

Reply console_password(const ConsoleCall& call) {
    if (call.argument == "off") {
        return call.administer(protocol::SetPassword{}, "No password is needed");
    }
    const auto password = check_password(call.argument);
    return password ? call.administer(protocol::SetPassword{*password}, "The password is set")
                    : password.error();
}

Reply console_start(const ConsoleCall& call) {
    return call.administer(protocol::StartMatch{});
}

Reply console_end(const ConsoleCall& call) {
    return call.administer(protocol::EndMatch{});
}

Reply console_reset_wins(const ConsoleCall& call) {
    return call.administer(protocol::ResetWins{});
}

Reply console_invite(const ConsoleCall& call) {
    // Only `serve` may wait: a host's commands run between the frames of its window.
    const Instant end = read_clock() + (call.console.reread ? 6s : 0s);
    std::optional<online::Reachability> status = call.console.hosting.online_status();
    for (; status && !status->settled() && read_clock() < end;
         status = call.console.hosting.online_status()) {
        std::this_thread::sleep_for(20ms);
    }
    return fmt::format(
        "{}\n{}", to_string(status ? status->invite() : call.console.hosting.invite()),
        fmt::join(
            status ? status->explain()
                   : std::vector<std::string>{"This works on the local network. For the internet, "
                                              "use Invite friends or --internet."},
            "\n"));
}

Reply console_quit(const ConsoleCall& call) {
    call.console.hosting.stop("The server was shut down.");
    return std::string();
}

Reply console_help(const ConsoleCall& call);

struct ConsoleCommand {
    std::string_view name;
    /// Empty if it takes no argument.
    std::string_view placeholder;
    std::string_view help;
    Reply (*carry_out)(const ConsoleCall&);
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

Reply console_help(const ConsoleCall& /*call*/) {
    std::string text;
    for (const ConsoleCommand& command : console_commands) {
        text +=
            fmt::format("{}{:<28} {}", text.empty() ? "" : "\n", usage_of(command), command.help);
    }
    return text;
}

} // namespace

Result<std::string>
Console::ask(const std::function<Result<std::string>(server::Server&)>& job) const {
    Reply reply;
    const Status ran = run([&](server::Server& server) {
        reply = job(server);
        return Status{};
    });
    return ran ? reply : ran.error();
}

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
    const bool secret =
        name == "password" || (name == "set" && fold_case(argument).starts_with("password"));
    log::info("{}: {}", who, secret ? "password" : trimmed(line));
    return command->carry_out({argument, console});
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
