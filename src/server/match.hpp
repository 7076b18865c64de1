// One match: the world, and the commands and snapshots of everyone at it.
#pragma once

#include "mazewars/base/random.hpp"
#include "mazewars/bots/bot.hpp"
#include "mazewars/protocol/room.hpp"
#include "mazewars/protocol/snapshot.hpp"
#include "mazewars/server/config.hpp"
#include "mazewars/sim/world.hpp"
#include "server/command_queue.hpp"

#include <map>

namespace mazewars::server {

class Match {
public:
    /// Seats the members of `room`, whose match has just begun.
    Match(const protocol::Room& room, const FirstNumbers& first);
    /// The bots refer to the world's maze.
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;

    void seat(const protocol::Member& member, const Tally& tally, Skill skill);
    void unseat(PlayerId id);
    void choose_role(PlayerId id, Role role);

    /// Takes a person's command batch. False if it is malformed.
    [[nodiscard]] bool receive(PlayerId id, ByteView batch);

    [[nodiscard]] std::vector<Hit> step();

    /// This tick's snapshot for a person whose link has the given round trip.
    [[nodiscard]] Bytes snapshot_for(PlayerId id, Duration round_trip);

    [[nodiscard]] const sim::World& world() const { return world_; }

private:
    struct Seat {
        bool spectator = false;
        Team team = Team::None;
        std::optional<bots::Bot> bot;
        CommandQueue queue;
        protocol::SnapshotWriter snapshots;
        /// This tick's.
        std::vector<Command> commands;
    };

    std::uint8_t number_;
    FirstNumbers first_;
    Random random_;
    sim::World world_;
    std::map<PlayerId, Seat> seats_;
    /// Who is in each team. Nobody is listed under `None`.
    std::array<std::vector<PlayerId>, max_teams + 1> teams_;
};

} // namespace mazewars::server
