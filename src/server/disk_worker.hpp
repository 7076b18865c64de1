#pragma once

#include "mazewars/base/bounded_queue.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/base/result.hpp"

#include <functional>
#include <thread>

namespace mazewars::server {

/// Runs a server's file writes in order on a thread of its own, so that a slow disk delays no tick.
class DiskWorker {
public:
    DiskWorker() = default;
    ~DiskWorker() { finish(); }
    DiskWorker(const DiskWorker&) = delete;
    DiskWorker& operator=(const DiskWorker&) = delete;

    /// Never waits.
    void submit(std::function<Status()> job) {
        if (!jobs_.push(std::move(job))) {
            report(fail("the disk is not keeping up: a result or a ban was not stored"));
        }
    }

    void report(Error failure) {
        log::warning("{}", failure.message);
        // One that finds no room has been logged all the same.
        static_cast<void>(failures_.push(std::move(failure)));
    }

    [[nodiscard]] std::vector<Error> take_failures() { return failures_.take(); }

    /// Waits until every submitted job is done.
    void finish() {
        jobs_.close();
        if (thread_.joinable()) {
            thread_.join();
        }
    }

private:
    void work() {
        for (auto batch = jobs_.wait_and_take(); !batch.empty(); batch = jobs_.wait_and_take()) {
            for (const auto& job : batch) {
                if (const Status done = job(); !done) {
                    report(done.error());
                }
            }
        }
    }

    BoundedQueue<std::function<Status()>> jobs_{256};
    BoundedQueue<Error> failures_{16};
    std::thread thread_{[this] { work(); }};
};

} // namespace mazewars::server
