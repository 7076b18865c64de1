#include "mazewars/replay/memory_recording.hpp"

#include "replay/format.hpp"

#include <algorithm>

namespace mazewars::replay {

void MemoryRecording::add(RecordedTick frame) {
    if (!full_) {
        const Bytes chunk = recorder_.add(frame);
        full_ = whole_.size() + chunk.size() > max_bytes_;
        if (!full_) {
            whole_.insert(whole_.end(), chunk.begin(), chunk.end());
        }
    }
    if (std::ssize(recent_) == ending_lasts.count()) {
        for (const protocol::RoomEvent& event : recent_.front().events) {
            protocol::apply(room_, event);
        }
        recent_.pop_front();
    }
    recent_.push_back(std::move(frame));
}

Bytes MemoryRecording::take_ending() {
    if (!recent_.empty() && !recent_.front().first) {
        const TickEvents before = protocol::catch_up_events(room_);
        TickEvents& events = recent_.front().events;
        events.insert(events.begin(), before.begin(), before.end());
    }
    Recorder recorder({});
    Bytes file;
    for (RecordedTick& frame : std::exchange(recent_, {})) {
        const Bytes chunk = recorder.add(std::move(frame));
        file.insert(file.end(), chunk.begin(), chunk.end());
    }
    return file;
}

Bytes dated(Bytes file, std::chrono::sys_seconds recorded_at) {
    ByteView rest = file;
    if (const Result<FileHeader> header = take_header(rest)) {
        Bytes heading;
        put_header(heading, {recorded_at, header->start, header->version});
        std::ranges::copy(heading, file.begin());
    }
    return file;
}

} // namespace mazewars::replay
