// A Match with remote players: their commands in, and their snapshots out.
#pragma once

#include "mazewars/protocol/room.hpp"
#include "mazewars/protocol/snapshot.hpp"
#include "mazewars/server/match.hpp"
#include "server/command_queue.hpp"

namespace mazewars::server {

class NetworkedMatch {
public:
    /// The least play between two switches by one person, so that switching is no way to travel.
    static constexpr Tick switch_interval = 15s;

    /// Seats the members of `room`, whose match has just begun. `age` is `Config::match_age`.
    NetworkedMatch(const protocol::Room& room, std::uint64_t seed, Tick age,
                   sim::Scoreboard scoreboard);

    void seat(const protocol::Member& member, Skill skill);
    void unseat(PlayerId id);
    /// For a member who has changed team, or between playing and watching. A person's streams of
    /// commands and snapshots go on.
    void reseat(const protocol::Member& member, Skill skill);

    /// Fails if a new body would rid a player of a grace, or of something that they carry.
    Status check_unencumbered(PlayerId id);
    /// Also fails if a person has only just switched, or would escape from a fight. It goes by what
    /// they can see, so a refusal gives nobody away.
    Status check_switch(PlayerId id);

    /// Takes a person's command batch. False if it is malformed.
    [[nodiscard]] bool receive(PlayerId id, ByteView batch);

    void step();
    /// Whether a person has touched their controls since the last call.
    [[nodiscard]] bool take_activity(PlayerId id) {
        return std::exchange(remotes_.at(id).active, false);
    }

    /// This tick's snapshot, if one is due, for a person whose link has the given RTT.
    [[nodiscard]] std::optional<Bytes> snapshot_for(PlayerId id, Duration round_trip);

    [[nodiscard]] sim::Simulation& simulation() { return match_.simulation(); }

private:
    struct Remote {
        bool spectator = false;
        CommandQueue queue;
        protocol::SnapshotWriter snapshots;
        /// Those of their last View.
        std::vector<Shot> shots_told;
        std::optional<Tick> switched_at;
        bool active = false;
        /// Of their last command.
        std::optional<Angle> heading;
    };

    void add_player(const protocol::Member& member, Skill skill, std::uint8_t life);

    std::uint8_t number_;
    Tick age_;
    Random seeds_;
    Match match_;
    std::map<PlayerId, Remote> remotes_;
};

} // namespace mazewars::server
