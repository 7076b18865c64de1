#pragma once

#include "mazewars/replay/recorder.hpp"

#include <deque>

namespace mazewars::replay {

/// One match, kept in memory as two replay files: all of it, and its last seconds. It reads no
/// clock, so both have a date of 0 until `dated` gives them one.
class MemoryRecording {
public:
    static constexpr Tick ending_lasts = 2s;

    /// The whole match is cut short before it passes `max_bytes`. Its ending is kept all the same.
    explicit MemoryRecording(std::size_t max_bytes) : max_bytes_(max_bytes) {}

    void add(RecordedTick frame);

    /// Each is called once, after the last frame.
    [[nodiscard]] Bytes take_whole() { return std::move(whole_); }
    [[nodiscard]] Bytes take_ending();

private:
    std::size_t max_bytes_;
    Recorder recorder_{{}};
    Bytes whole_;
    bool full_ = false;

    std::deque<RecordedTick> recent_;
    /// As it was before the first of `recent_`.
    protocol::Room room_;
};

/// `file` with the date in its heading changed. What is no replay is given back as it is.
[[nodiscard]] Bytes dated(Bytes file, std::chrono::sys_seconds recorded_at);

} // namespace mazewars::replay
