#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>
#include <vector>

namespace mazewars {

/// Carries values between threads. A producer never waits: a full queue refuses the value.
template <typename T>
class BoundedQueue {
public:
    explicit BoundedQueue(std::size_t capacity) : capacity_(capacity) {}

    /// False if the queue is full or closed.
    [[nodiscard]] bool push(T value) {
        {
            const std::lock_guard lock(mutex_);
            if (closed_ || values_.size() >= capacity_) {
                return false;
            }
            values_.push_back(std::move(value));
        }
        changed_.notify_one();
        return true;
    }

    /// Up to `most` of the oldest values, without waiting.
    std::vector<T> take(std::size_t most = SIZE_MAX) {
        const std::lock_guard lock(mutex_);
        return take_locked(most);
    }

    /// Waits for values and takes them all. Empty only once the queue is closed and drained.
    std::vector<T> wait_and_take() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return closed_ || !values_.empty(); });
        return take_locked(SIZE_MAX);
    }

    void close() {
        {
            const std::lock_guard lock(mutex_);
            closed_ = true;
        }
        changed_.notify_all();
    }

private:
    std::vector<T> take_locked(std::size_t most) {
        std::vector<T> taken;
        for (; !values_.empty() && taken.size() < most; values_.pop_front()) {
            taken.push_back(std::move(values_.front()));
        }
        return taken;
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<T> values_;
    std::size_t capacity_;
    bool closed_ = false;
};

} // namespace mazewars
