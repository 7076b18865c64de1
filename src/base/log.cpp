#include "mazewars/base/log.hpp"

#include "mazewars/base/terminal.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/base/time.hpp"

#include <spdlog/pattern_formatter.h>

#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <thread>

namespace mazewars::log {
namespace {

std::atomic<Severity> least_level = Severity::Info;

/// Lines on their way to stderr. spdlog's own asynchronous logger will not do: it joins its thread
/// at exit, which a blocked stderr would make last for ever.
class LogQueue {
public:
    void add(spdlog::level::level_enum level, std::string_view line) {
        const std::lock_guard lock(mutex_);
        if (waiting_.size() < max_waiting_bytes) {
            stamp(level, line);
            changed_.notify_all();
        } else {
            ++dropped_;
        }
    }

    void await_written() {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, 1s, [this] { return waiting_.empty() && !writing_; });
    }

    [[noreturn]] void write_for_ever() {
        for (;;) {
            write_to_terminal(stderr, await_lines());
        }
    }

private:
    void stamp(spdlog::level::level_enum level, std::string_view line) {
        spdlog::memory_buf_t stamped;
        formatter_.format({"", level, {line.data(), line.size()}}, stamped);
        waiting_.append(stamped.data(), stamped.size());
    }

    std::string await_lines() {
        std::unique_lock lock(mutex_);
        writing_ = false;
        changed_.notify_all();
        changed_.wait(lock, [this] { return !waiting_.empty(); });
        writing_ = true;
        if (const std::size_t dropped = std::exchange(dropped_, 0)) {
            stamp(spdlog::level::warn,
                  fmt::format("{} lines were dropped while nothing read the log", dropped));
        }
        return std::exchange(waiting_, {});
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    spdlog::pattern_formatter formatter_{"%Y-%m-%d %H:%M:%S.%e %l: %v",
                                         spdlog::pattern_time_type::local, "\n"};
    std::string waiting_;
    std::size_t dropped_ = 0;
    bool writing_ = false;
};

/// Never destroyed, since no portable call ends a write that is blocked.
LogQueue& spool() {
    static LogQueue* const only = [] {
        auto* const made = new LogQueue;
        std::thread(&LogQueue::write_for_ever, made).detach();
        std::atexit(flush);
        return made;
    }();
    return *only;
}

} // namespace

void set_level(Severity level) {
    least_level = level;
}

void write(Severity level, std::string_view line) {
    if (level >= least_level) {
        spool().add(level == Severity::Info ? spdlog::level::info : spdlog::level::warn,
                    printable(line));
    }
}

void flush() {
    spool().await_written();
}

} // namespace mazewars::log
