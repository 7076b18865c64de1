#pragma once

#include "mazewars/base/time.hpp"

#include <functional>
#include <thread>

namespace mazewars::test {

/// Waits in real time, for the few tests that need threads.
inline bool eventually(const std::function<bool()>& done, Duration patience = 30s) {
    for (const Instant deadline = read_clock() + patience; read_clock() < deadline;) {
        if (done()) {
            return true;
        }
        std::this_thread::sleep_for(2ms);
    }
    return false;
}

} // namespace mazewars::test
