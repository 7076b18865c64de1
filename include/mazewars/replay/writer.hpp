#pragma once

#include "mazewars/base/bounded_queue.hpp"
#include "mazewars/base/files.hpp"
#include "mazewars/replay/recorder.hpp"

#include <functional>
#include <mutex>
#include <thread>

namespace mazewars::replay {

/// Records each match to a file of its own, on a thread of its own. A disk that is full or too
/// slow ends that match's recording, which still plays up to there; the next match tries afresh.
class Writer {
public:
    /// Half a minute of play.
    static constexpr std::size_t max_waiting_frames = 900;

    /// The folder is made, and the thread started, when the first frame comes. `report` is told why
    /// a recording ended early, on either thread. With `most_bytes`, the folder is pruned to that
    /// after each recording.
    Writer(Path folder, std::function<void(Error)> report, std::uintmax_t most_bytes = 0)
        : folder_(std::move(folder)), report_(std::move(report)), most_bytes_(most_bytes) {}
    ~Writer() { finish(); }
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;

    /// Never waits. Call it from one thread.
    void add(RecordedTick frame);

    /// The file of the recording that began last. Empty until the other thread has named it.
    [[nodiscard]] Path latest_file() const;

    /// Waits until all that was added is written. Add nothing afterwards.
    void finish();

private:
    void write_until_closed();
    void report(const Error& cause) const;

    Path folder_;
    std::function<void(Error)> report_;
    std::uintmax_t most_bytes_;
    mutable std::mutex naming_;
    Path latest_file_;
    /// The present match has lost a frame, so the rest of it is of no use.
    bool overrun_ = false;
    BoundedQueue<RecordedTick> frames_{max_waiting_frames};
    std::thread thread_;
};

} // namespace mazewars::replay
