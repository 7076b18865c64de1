#pragma once

#include "mazewars/rules/clock.hpp"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <utility>

namespace mazewars::server {

/// Keeps the read and gameplay threads in step with few wake-ups, each of which costs as much as
/// handling a dozen packets. Nothing looks at a datagram before the next tick, so the read thread
/// may sleep until that is due, and the tick then waits for it to empty the socket.
class ReadTickSync {
public:
    /// For the gameplay thread: returns once the socket has been read as of `due`, or at `latest`.
    void await_reading(Instant due, Instant latest) {
        std::unique_lock lock(mutex_);
        due_ = due;
        changed_.wait_until(lock, latest, [&] { return read_at_ >= due; });
    }

    /// For the gameplay thread: no tick is due until `wake`, be that before or after this call.
    void sleep() {
        std::unique_lock lock(mutex_);
        due_.reset();
        changed_.wait(lock, [this] { return std::exchange(woken_, false); });
        due_ = read_clock();
    }

    void wake() {
        std::unique_lock lock(mutex_);
        woken_ = true;
        notify_if(!due_, lock);
    }

    /// For the read thread, which has queued all that had arrived by `moment`. Gives when the next
    /// tick will want it to read again, or nothing while the gameplay thread sleeps.
    std::optional<Instant> note_reading(Instant moment) {
        std::unique_lock lock(mutex_);
        const Instant before = std::exchange(read_at_, moment);
        const std::optional<Instant> next = first_due_after(moment);
        notify_if(due_ && before < *due_ && *due_ <= moment, lock);
        return next;
    }

    /// The same answer for the gateway's thread, which no tick waits for.
    std::optional<Instant> next_tick(Instant moment) {
        const std::lock_guard lock(mutex_);
        return first_due_after(moment);
    }

private:
    [[nodiscard]] std::optional<Instant> first_due_after(Instant moment) const {
        if (!due_ || *due_ > moment) {
            return due_;
        }
        return *due_ +
               std::chrono::ceil<Duration>(std::chrono::floor<Tick>(moment - *due_) + Tick(1));
    }

    /// Unlocks first, or the thread that is woken would block again at once.
    void notify_if(bool awaited, std::unique_lock<std::mutex>& lock) {
        lock.unlock();
        if (awaited) {
            changed_.notify_one();
        }
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::optional<Instant> due_ = read_clock();
    Instant read_at_;
    bool woken_ = false;
};

} // namespace mazewars::server
