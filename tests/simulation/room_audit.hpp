#pragma once

#include "mazewars/server/server.hpp"
#include "mazewars/sim/world.hpp"
#include "simulation/breach.hpp"

#include <algorithm>
#include <utility>

namespace mazewars::test {

/// Checks what surrounds the play at every tick: pauses, badges, votes, the table of wins and chat.
class RoomAudit {
public:
    /// `matches` have ended so far.
    void check(const server::TickOutput& output, const server::Server& server, int matches) {
        const protocol::Room& room = server.room();
        check_pause(room, server.world());
        check_evening(output, room, matches);
        insist(room.chat.size() <= protocol::Room::chat_kept, "the room keeps too much chat");
    }

    int games_voted_for = 0;

private:
    void check_evening(const server::TickOutput& output, const protocol::Room& room, int matches) {
        for (const protocol::Member& member : room.members) {
            insist(std::ranges::count(room.members, member.badge, &protocol::Member::badge) == 1,
                   "two members wear one badge");
        }
        for (const auto& [voter, game] : room.ballot.votes) {
            insist(room.member(voter) != nullptr && !room.member(voter)->bot &&
                       game < std::ssize(room.ballot.games),
                   "a vote is nobody's, or is for no game");
        }
        insist(!room.ballot.open() || room.phase != protocol::Phase::Playing,
               "a vote is open in a match");
        for (const protocol::WinTable::Row& row : room.wins.rows) {
            insist(row.wins <= row.played && row.played <= room.wins.matches &&
                       room.wins.matches <= matches,
                   "the table of wins counts more than was played");
        }
        for (const protocol::RoomEvent& event : output.events) {
            const auto* line = std::get_if<protocol::ChatLine>(&event);
            if (line != nullptr && line->text.starts_with("The vote")) {
                ++games_voted_for;
            }
        }
    }

    void check_pause(const protocol::Room& room, const sim::World* world) {
        const auto now = world != nullptr ? std::optional(world->now) : std::nullopt;
        if (std::exchange(last_tick_, now) == now && now) {
            insist(std::ranges::count(room.members, false, &protocol::Member::bot) == 1,
                   "a match stands still with other people in it");
        }
    }

    std::optional<Tick> last_tick_;
};

} // namespace mazewars::test
