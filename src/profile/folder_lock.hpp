#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/base/time.hpp"

#include <cstdint>

namespace mazewars::profile {

/// Keeps other copies of the game from changing a folder's files while this lives. The system lets
/// go if the program dies. Where no lock can be had, as in a read-only folder, it does nothing and
/// leaves the write to report its own failure.
class FolderLock {
public:
    static constexpr Duration timeout = 2s;

    /// Makes the folder if need be.
    explicit FolderLock(const Path& folder);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

    /// Another copy held the lock for all of `timeout`.
    [[nodiscard]] bool timed_out() const { return timed_out_; }

private:
    /// False while another holds it.
    bool try_lock(const Path& folder);

    /// A file descriptor, or on Windows a handle. Both are -1 for none.
    std::intptr_t handle_ = -1;
    bool timed_out_ = false;
};

} // namespace mazewars::profile
