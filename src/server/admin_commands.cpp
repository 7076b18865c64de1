#include "server/admin_commands.hpp"

#include "mazewars/base/iso_time.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/base/overloaded.hpp"
#include "mazewars/protocol/words.hpp"

namespace mazewars::server {
namespace {

/// One call for each kind of AdminCommand.
struct CommandHandler {
    Game& game;
    AccessControl& access;
    Sessions& sessions;

    Status operator()(const protocol::ChangeSettings& change) const {
        game.change_settings(change.settings, access.has_password());
        return {};
    }

    Status operator()(const protocol::SetPassword& change) const {
        access.set_password(change.password);
        game.change_settings(game.room().settings, access.has_password());
        return {};
    }

    Status operator()(const protocol::ChooseLevel& choice) const {
        return game.choose_level(choice.level);
    }

    Status operator()(protocol::RerollMaze /*reroll*/) const {
        game.reroll_maze();
        return {};
    }

    Status operator()(protocol::ResetWins /*reset*/) const {
        game.reset_wins();
        game.notify("The table of wins was reset");
        return {};
    }

    Status operator()(protocol::StartMatch /*start*/) const { return game.start_match(); }
    Status operator()(protocol::EndMatch /*end*/) const { return game.end_match(); }

    Status operator()(const protocol::Kick& kick) const {
        using Kind = protocol::Kick::Ban;
        using protocol::DisconnectReason;
        const protocol::Member* member = game.room().member(kick.id);
        if (member == nullptr) {
            return fail("That player has gone.");
        }
        if (member->host) {
            return fail("The host cannot be kicked.");
        }
        const Session* session = sessions.find(kick.id);
        if (session == nullptr) {
            game.dismiss_bot(kick.id);
            return {};
        }
        if (kick.ban == Kind::No) {
            sessions.expel_key(net::PublicKey(session->key),
                               {DisconnectReason::Kicked,
                                "You were kicked from the server, and can come back in a minute."},
                               "was kicked");
            return {};
        }
        const auto banned =
            ban_player({fmt::format("#{}", index_of(kick.id)), kick.ban == Kind::ByKeyAndAddress},
                       game, access, sessions);
        return banned ? Status{} : banned.error();
    }

    Status operator()(const protocol::Unban& unban) const { return access.unban(unban.who); }

    Status operator()(const protocol::Mute& mute) const {
        const Session* session = sessions.find(mute.id);
        if (session == nullptr) {
            return fail("Only a person who is here can be muted.");
        }
        sessions.set_muted(*session, mute.muted);
        return {};
    }
};

} // namespace

Result<protocol::Member> member_called(const protocol::Room& room, std::string_view who) {
    for (const protocol::Member& member : room.members) {
        if (who == fmt::format("#{}", index_of(member.id)) ||
            fold_case(who) == fold_case(member.name)) {
            return member;
        }
    }
    return fail("nobody here is called \"{}\": `status` gives names, and numbers such as #3",
                printable(who));
}

Result<Ban> ban_player(const BanOrder& order, const Game& game, AccessControl& access,
                       Sessions& sessions) {
    const Result<protocol::Member> member = member_called(game.room(), order.who);
    const Session* const session = member ? sessions.find(member->id) : nullptr;
    const Departure* const gone = member ? nullptr : sessions.departures().called(order.who);
    if (member && (member->bot || member->host)) {
        return member->bot ? fail("{} is a bot: kick it instead", member->name)
                           : fail("The host cannot be kicked.");
    }
    if (session == nullptr && gone == nullptr) {
        return member.error();
    }
    const auto address = session != nullptr ? sessions.address_of(*session) : gone->address;
    const Ban ban{.key = session != nullptr ? session->key : gone->key,
                  .source_prefix = address && order.by_address
                                       ? std::optional(net::source_prefix_of(*address))
                                       : std::nullopt,
                  .name = member ? member->name : gone->standing.member.name,
                  .until =
                      order.length ? std::optional(calendar_now() + *order.length) : std::nullopt,
                  .reason = protocol::clean_line(order.reason, BanOrder::max_reason_bytes)};
    if (access.is_admin(ban.key)) {
        return fail("{} is an admin, whom no ban keeps out.", ban.name);
    }
    if (const Status banned = access.ban(ban); !banned) {
        return banned.error();
    }
    log::info("The key {} is banned{}", net::fingerprint(ban.key), ban.terms_clause());
    sessions.expel_key(ban.key, refusal_for(ban), "was banned");
    return ban;
}

std::string describe(const protocol::AdminCommand& command, const protocol::Room& room) {
    const auto name_of_id = [&](PlayerId id) {
        return room.member(id) != nullptr ? room.member(id)->name : "nobody";
    };
    const auto changes = [&](const MatchSettings& settings) {
        std::string text = settings.name != room.settings.name ? "set name" : "set";
        for (const OptionSpec* option : all_options()) {
            if (settings.get(*option) != room.settings.get(*option)) {
                text += fmt::format(" {} = {}", option->key, settings.get(*option));
            }
        }
        return text;
    };
    return std::visit(
        Overloaded{[&](const protocol::ChangeSettings& change) { return changes(change.settings); },
                   [](const protocol::SetPassword&) -> std::string { return "password"; },
                   [](const protocol::ChooseLevel& choice) {
                       return "map " + (choice.level ? choice.level->name : "generated");
                   },
                   [](protocol::RerollMaze) -> std::string { return "reroll"; },
                   [](protocol::StartMatch) -> std::string { return "start"; },
                   [](protocol::EndMatch) -> std::string { return "end"; },
                   [](protocol::ResetWins) -> std::string { return "resetwins"; },
                   [&](protocol::Kick kick) {
                       return (kick.ban == protocol::Kick::Ban::No ? "kick " : "ban ") +
                              name_of_id(kick.id);
                   },
                   [&](protocol::Mute mute) {
                       return (mute.muted ? "mute " : "unmute ") + name_of_id(mute.id);
                   },
                   [](const protocol::Unban& unban) { return "unban " + unban.who; }},
        command);
}

Status carry_out(const protocol::AdminCommand& command, Game& game, AccessControl& access,
                 Sessions& sessions) {
    return std::visit(CommandHandler{game, access, sessions}, command);
}

} // namespace mazewars::server
