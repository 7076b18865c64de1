// Reading a recorded match. Any bytes are safe to give it.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/protocol/room.hpp"
#include "mazewars/rules/view.hpp"

#include <memory>
#include <vector>

namespace mazewars::replay {

/// A recording stops here, and a larger file is refused unread.
inline constexpr std::size_t max_replay_bytes = std::size_t{256} << 20;

struct ReplayInfo {
    std::chrono::sys_seconds recorded_at;
    /// False if the file was cut short or is damaged. It plays up to there.
    bool complete = false;
    /// The match's result, or the standings at the cut.
    protocol::Outcome outcome;
    /// The first and last ticks that were recorded. `start` is in the countdown, so negative.
    Tick start{};
    Tick end{};
};

/// A place in a replay, with what a spectator knew there.
class Playback {
public:
    /// At the start. Fails if the bytes are no replay, are from a newer version or hold no frame.
    static Result<Playback> open(Bytes bytes);
    /// The same, with the file's name in the error.
    static Result<Playback> load(const Path& file);

    ~Playback();
    Playback(Playback&&) noexcept;
    Playback& operator=(Playback&&) noexcept;

    [[nodiscard]] const ReplayInfo& summary() const;

    /// Moves either way to `tick`, or to the nearer end. Going forward by at most 2 s gives the
    /// events on the way, for the hit feed and for sounds; any other move gives none.
    std::vector<protocol::RoomEvent> go_to(Tick tick);

    /// With all the events up to and including the present tick. Shots are counted as they are
    /// fired.
    [[nodiscard]] const protocol::Room& room() const;
    /// At the present tick, and at the next (at the end, the same): the pair to draw between.
    [[nodiscard]] const View& view() const;
    [[nodiscard]] const View& next_view() const;

private:
    class Reader;
    explicit Playback(std::unique_ptr<Reader> reader);

    std::unique_ptr<Reader> reader_;
};

} // namespace mazewars::replay
