#pragma once

#ifndef _WIN32

#include <sys/resource.h>

#include <csignal>

namespace mazewars::test {

/// While this lives, a write that would take any file past `bytes` fails. Assert only afterwards,
/// since the test's own output may be going to a file.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit limit{bytes, usual_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &usual_);
        std::signal(SIGXFSZ, handler_);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    void (*handler_)(int);
    rlimit usual_{};
};

} // namespace mazewars::test

#endif
