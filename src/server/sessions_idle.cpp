// People who do nothing: they are taken out of a match, and give up their place to a newcomer.

#include "server/sessions.hpp"

namespace mazewars::server {
namespace {

/// However long someone sat in the lobby, a match gives them this long to move.
constexpr Tick time_to_move = 30s;

/// Then they have nothing left to do but watch.
bool is_out(const sim::World& world, PlayerId id) {
    const sim::Player* player = sim::find_player(world, id);
    return player != nullptr && player->self.out;
}

} // namespace

bool Sessions::is_idle(const Session& session, Instant now) const {
    const std::chrono::seconds limit = game_.room().settings.idle_limit;
    return limit > 0s && now - session.active_at >= limit &&
           !game_.room().member(*session.id)->host;
}

void Sessions::drop_idle(const Session& session) {
    expel(session,
          {protocol::DisconnectReason::Idle,
           "You were idle for too long. Join again when you are back."},
          "was idle, and has left");
}

bool Sessions::drop_idlest(bool spectator, Instant now) {
    const Session* idlest = nullptr;
    for_each_member([&](const Session& session, PlayerId id) {
        if (game_.room().member(id)->spectator == spectator && is_idle(session, now) &&
            (idlest == nullptr || session.active_at < idlest->active_at)) {
            idlest = &session;
        }
    });
    if (idlest != nullptr) {
        drop_idle(*idlest);
    }
    return idlest != nullptr;
}

void Sessions::remove_idlers(Instant now) {
    NetworkedMatch* const match = game_.match();
    const Tick least_play = std::min<Tick>(time_to_move, game_.room().settings.idle_limit);
    std::vector<const Session*> idle;
    for (auto& [connection, session] : sessions_) {
        if (!session.id) {
            continue;
        }
        const protocol::Member& member = *game_.room().member(*session.id);
        if (match != nullptr ? match->take_activity(member.id) || game_.paused() : member.ready) {
            session.active_at = now;
        }
        if (match != nullptr && !member.spectator && is_idle(session, now) &&
            match->simulation().world().now >= least_play &&
            !is_out(match->simulation().world(), member.id)) {
            idle.push_back(&session);
        }
    }
    for (const Session* session : idle) {
        // Where nobody may watch, idling must be no way to see everyone.
        if (game_.make_spectator(*session->id)) {
            tell(*session, protocol::ChatLine{
                               .text = "You were idle, so you are watching. The menu has Play."});
        } else {
            drop_idle(*session);
        }
    }
}

} // namespace mazewars::server
