#pragma once

#include "mazewars/protocol/command_batch.hpp"
#include "mazewars/protocol/snapshot.hpp"

#include <array>
#include <deque>
#include <vector>

namespace mazewars::server {

/// The server's jitter buffer for one client's commands. However fast they come, no more are
/// applied than the time that has passed allows, which rules out speed hacks. It can be kept
/// nearly empty, since a few late commands are guessed, and made up as soon as they come.
class CommandQueue {
public:
    /// The most extra commands that are run for a late client to catch up.
    static constexpr int max_catch_up = 8;

    explicit CommandQueue(std::int64_t first_number = 0) : applied_(first_number) {}

    /// Keeps the commands that come next in order, up to `protocol::max_batch_commands` waiting.
    void receive(const protocol::CommandBatch& batch);

    /// Replaces `due` with this tick's commands.
    void take(std::vector<Command>& due);

    /// Replaces `guessed` with a stand-in for each command that is late after `take`. They repeat
    /// as many of the latest, not the last one alone: so a Pose is only ever ahead of its body by
    /// what that has just walked, and no pattern of commands can keep it aside.
    void guess(std::vector<Command>& guessed) const;

    /// From now on no more commands are applied than steps have passed. A body's timers count
    /// commands, so making up for earlier lateness would end those that a hit sets before its
    /// grace.
    void forfeit_catch_up() { catch_up_ = late_ = 0; }

    [[nodiscard]] std::int64_t applied() const { return applied_; }
    [[nodiscard]] std::int64_t received() const { return applied_ + std::ssize(waiting_); }
    /// As `protocol::Snapshot::backlog`.
    [[nodiscard]] int backlog() const { return backlog_; }

private:
    std::deque<Command> waiting_;
    std::int64_t applied_;
    int catch_up_ = 0;
    int backlog_ = 0;
    /// How many commands were due and have not come. Never more than `catch_up_`.
    int late_ = 0;
    /// The last that were applied.
    std::array<Command, protocol::Snapshot::max_late> latest_{};
};

} // namespace mazewars::server
