#pragma once

#include <future>
#include <utility>

namespace mazewars {

/// False in a browser, which gives none to a page that came by plain HTTP.
[[nodiscard]] bool has_threads();

/// `std::async` on a new thread. Where there are none, the job is done before this returns.
template <typename Job, typename... Args>
[[nodiscard]] auto in_background(Job&& job, Args&&... args) {
    auto future = std::async(has_threads() ? std::launch::async : std::launch::deferred,
                             std::forward<Job>(job), std::forward<Args>(args)...);
    if (!has_threads()) {
        future.wait();
    }
    return future;
}

/// Whether there is a job whose result can be taken without waiting.
template <typename T>
[[nodiscard]] bool has_finished(const std::future<T>& job) {
    return job.valid() && job.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

} // namespace mazewars
