// Who plays, and on which side. These only decide; Game acts.
#pragma once

#include "mazewars/protocol/room.hpp"

#include <span>

namespace mazewars::server {

struct Headcount {
    /// Those who play.
    int people = 0;
    int bots = 0;
    int spectators = 0;
    /// Of `people`.
    int ready = 0;
};

[[nodiscard]] Headcount count_heads(const protocol::Room& room);

/// How many bots belong beside so many people.
[[nodiscard]] int bots_wanted(const MatchSettings& settings, int people);

/// The first that nobody has. The room must not be full.
[[nodiscard]] PlayerId free_id(const protocol::Room& room);

/// A bot with a name like nobody's, in the role that the fewest bots have. It has no id or team
/// yet.
[[nodiscard]] protocol::Member recruit_bot(const protocol::Room& room, std::uint64_t seed);

/// The bot that is missed least: the last of the largest team that has one, counting someone who is
/// about to be `joining`. There must be a bot whose `solo` is not among `stand_ins`.
[[nodiscard]] PlayerId spare_bot(const protocol::Room& room, Team joining,
                                 std::span<const Side> stand_ins = {});

/// The bot that plays on for someone who has left: "Ada's bot".
[[nodiscard]] protocol::Member stand_in_bot(const protocol::Member& person);

[[nodiscard]] int size_of(Team team, const protocol::Room& room);

/// The first so many teams, the smallest first. Among equals, `preferred` leads.
[[nodiscard]] std::vector<Team> teams_by_size(const protocol::Room& room, int teams,
                                              Team preferred = Team::None);

/// The team that needs `newcomer` most. People are spread evenly, and bots even out the totals.
[[nodiscard]] Team team_for(const protocol::Member& newcomer,
                            std::span<const protocol::Member> members, int teams);

/// `members` dealt into teams. `wishes` has, by id, the team that each asked for or `None`.
[[nodiscard]] std::vector<protocol::Member>
dealt_into_teams(std::vector<protocol::Member> members, std::span<const Team> wishes, int teams);

} // namespace mazewars::server
