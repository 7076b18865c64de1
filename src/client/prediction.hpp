// **Client-side prediction and reconciliation.** Commands move the player's body at once, without
// waiting a round trip. Each snapshot resets it to the authoritative state, and the commands that
// the server has not yet applied are replayed on top.
#pragma once

#include "mazewars/client/interpolated_view.hpp"
#include "mazewars/protocol/command_batch.hpp"

#include <deque>

namespace mazewars::client {

/// The player's own body, run ahead of the server by the commands that it has yet to apply.
class Prediction {
public:
    /// Starts from the server's body after `applied` commands. `maze` must outlive it.
    Prediction(const Maze& maze, const Body& start, std::int64_t applied)
        : maze_(&maze), body_(start), body_before_(start), applied_(applied) {}

    /// Whether a batch could hold no more commands.
    [[nodiscard]] bool is_full() const {
        return std::ssize(pending_) >= protocol::max_batch_commands;
    }

    /// A command that fires nothing is kept without its `fire`, so that no shot is ever fired that
    /// the player did not see leave.
    Fired run(Command command);

    /// Replays the pending commands from the server's body after `applied` commands, and gives the
    /// prediction error in cells. A small error is smoothed out over several frames, unless the
    /// player has `respawned`.
    float reconcile(const Body& confirmed, std::int64_t applied, bool respawned);

    void fade_correction(Duration elapsed);

    /// `phase` of the way through the last command.
    [[nodiscard]] Eye eye(float phase) const;
    /// Where the others' shots can hit, likewise.
    [[nodiscard]] Point exposed(float phase) const;

    [[nodiscard]] const Body& body() const { return body_; }
    [[nodiscard]] Step lead() const { return Step(pending_.size()); }
    [[nodiscard]] protocol::CommandBatch batch() const;

private:
    const Maze* maze_;
    Body body_;
    Body body_before_;
    std::int64_t applied_;
    std::deque<Command> pending_;
    /// What is still to fade: where the eye is drawn, less where it is.
    glm::vec2 correction_{};
};

} // namespace mazewars::client
