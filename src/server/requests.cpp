#include "server/requests.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/base/overloaded.hpp"
#include "mazewars/protocol/words.hpp"

namespace mazewars::server {
namespace {

Status relay_chat(const protocol::Say& say, Session& speaker, Game& game, Sessions& sessions,
                  Instant now) {
    const protocol::Member& member = *game.room().member(*speaker.id);
    const bool among_spectators =
        member.spectator && game.match() != nullptr && !game.room().settings.spectator_chat;
    const protocol::ChatLine line{
        .name = member.name,
        .text = protocol::clean_line(say.text, protocol::max_chat_bytes),
        .id = member.id,
        .team = member.team,
        .team_only =
            among_spectators || (say.team_only && (member.team != Team::None || member.spectator)),
        .colour = member.badge.colour};
    if (line.text.empty()) {
        return {};
    }
    if (member.muted) {
        return fail("The host has muted you, so that was not sent.");
    }
    if (!speaker.chat.spend(now)) {
        return fail("You are chatting too fast, so that was not sent.");
    }
    log::info("<{}>{} {}", line.name, line.team_only ? " (team)" : "", line.text);
    if (!line.team_only) {
        game.announce(line);
        return {};
    }
    // Team chat is sent directly, so that it reaches neither the Room nor a replay.
    sessions.for_each_member([&](const Session& other, PlayerId id) {
        const protocol::Member& hearer = *game.room().member(id);
        if (hearer.team == member.team && hearer.spectator == member.spectator) {
            sessions.tell(other, line);
        }
    });
    return {};
}

} // namespace

Status grant(const protocol::Request& request, Session& asker, Game& game, Sessions& sessions,
             ReplaySender& replays, Instant now) {
    const PlayerId id = *asker.id;
    Status done;
    std::visit(
        Overloaded{
            [&](const protocol::Say& say) { done = relay_chat(say, asker, game, sessions, now); },
            [&](protocol::ChooseRole choice) { game.choose_role(id, choice.role); },
            [&](protocol::ChooseTeam choice) { done = game.choose_team(id, choice.team); },
            [&](const protocol::ChooseBadge& choice) { game.choose_badge(id, choice.wish); },
            [&](protocol::VoteNextGame vote) { game.vote_next_game(id, vote); },
            [&](protocol::SetPaused choice) { game.set_paused(choice.paused); },
            [&](protocol::SetReady choice) { game.set_ready(id, choice.ready); },
            [&](protocol::SetSpectating choice) {
                done = game.set_spectating(id, choice.spectating);
            },
            [&](protocol::FetchReplay) {
                replays.begin(asker.connection, protocol::ReplayPiece::Of::WholeMatch);
                done = replays.has_match() ? Status{} : fail("No match has ended here yet.");
            }},
        request);
    return done;
}

} // namespace mazewars::server
