#include "server/admin_commands.hpp"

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
            sessions.expel(*session, {DisconnectReason::Kicked, "You were kicked from the server."},
                           "was kicked");
            return {};
        }
        Ban ban{.key = session->key, .name = member->name};
        if (const auto address = sessions.address_of(*session);
            address && kick.ban == Kind::ByKeyAndAddress) {
            ban.household = net::source_prefix_of(*address);
        }
        if (Status banned = access.ban(std::move(ban)); !banned) {
            return banned;
        }
        sessions.expel(*session, {DisconnectReason::Banned, "You were banned from the server."},
                       "was banned");
        return {};
    }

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

Status carry_out(const protocol::AdminCommand& command, Game& game, AccessControl& access,
                 Sessions& sessions) {
    return std::visit(CommandHandler{game, access, sessions}, command);
}

} // namespace mazewars::server
