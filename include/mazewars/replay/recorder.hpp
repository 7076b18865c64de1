// From what a spectator is told to the bytes of a replay. It does no I/O.
#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/protocol/room.hpp"
#include "mazewars/rules/view.hpp"

#include <memory>
#include <vector>

namespace mazewars::replay {

/// What a spectator was told in one tick of a recorded match. The first frame's events are
/// `protocol::catch_up_events` of the room, and the last one's end with MatchEnded.
struct RecordedTick {
    std::vector<protocol::RoomEvent> events;
    View view;
    bool first = false;
    bool last = false;
};

/// `view` as a replay gives it back: positions are quantized to 1/256 of a cell and headings to
/// 1/4096 of a turn, and nobody is `self`.
[[nodiscard]] View as_recorded(View view);

class ViewEncoder;

/// Makes one replay. Each View is encoded as it comes, so that no tick pays for a whole chunk.
class Recorder {
public:
    explicit Recorder(std::chrono::sys_seconds recorded_at);
    ~Recorder();
    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;

    /// What to append to the file: nothing for most frames, and a chunk every 2 s and at the last.
    /// A frame of a tick that is already recorded adds only its events.
    [[nodiscard]] Bytes add(RecordedTick frame);

    /// What is still held back, for a recording that stops early. Add nothing afterwards.
    [[nodiscard]] Bytes finish();

private:
    void add_tick(View view, Bytes& out);
    void flush(Bytes& out);

    std::chrono::sys_seconds recorded_at_;
    bool begun_ = false;
    /// Of the chunk under way: each tick's events, its views, and the last of those.
    std::vector<std::vector<protocol::RoomEvent>> events_;
    std::unique_ptr<ViewEncoder> views_;
    View last_view_;
};

} // namespace mazewars::replay
