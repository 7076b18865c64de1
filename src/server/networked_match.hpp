// A Match with remote players: their commands in, and their snapshots out.
#pragma once

#include "mazewars/protocol/room.hpp"
#include "mazewars/protocol/snapshot.hpp"
#include "mazewars/server/match.hpp"
#include "server/command_queue.hpp"

namespace mazewars::server {

class NetworkedMatch {
public:
    /// Seats the members of `room`, whose match has just begun. `age` is `Config::match_age`.
    NetworkedMatch(const protocol::Room& room, std::uint64_t seed, Tick age,
                   sim::Scoreboard scoreboard);

    void seat(const protocol::Member& member, Skill skill);
    void unseat(PlayerId id);

    /// Takes a person's command batch. False if it is malformed.
    [[nodiscard]] bool receive(PlayerId id, ByteView batch);

    void step();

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
    };

    std::uint8_t number_;
    Tick age_;
    Random seeds_;
    Match match_;
    std::map<PlayerId, Remote> remotes_;
};

} // namespace mazewars::server
