#include "profile/folder_lock.hpp"

#include <thread>

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#endif

namespace mazewars::profile {

FolderLock::FolderLock(const Path& folder) {
    const Path place = folder.empty() ? Path(".") : folder;
    std::error_code ignored;
    std::filesystem::create_directories(place, ignored);
    const Instant deadline = read_clock() + timeout;
    while (!timed_out_ && !try_lock(place)) {
        std::this_thread::sleep_for(1ms);
        timed_out_ = read_clock() > deadline;
    }
}

#ifdef _WIN32

bool FolderLock::try_lock(const Path& folder) {
    // A file that is open with no sharing cannot be opened a second time.
    handle_ = reinterpret_cast<std::intptr_t>(CreateFileW((folder / ".lock").c_str(), GENERIC_WRITE,
                                                          0, nullptr, OPEN_ALWAYS,
                                                          FILE_ATTRIBUTE_HIDDEN, nullptr));
    return handle_ != -1 || GetLastError() != ERROR_SHARING_VIOLATION;
}

FolderLock::~FolderLock() {
    if (handle_ != -1) {
        CloseHandle(reinterpret_cast<HANDLE>(handle_));
    }
}

#else

bool FolderLock::try_lock(const Path& folder) {
    if (handle_ == -1) {
        handle_ = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    }
    return handle_ == -1 || flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) == 0 ||
           errno != EWOULDBLOCK;
}

FolderLock::~FolderLock() {
    if (handle_ != -1) {
        close(static_cast<int>(handle_));
    }
}

#endif

} // namespace mazewars::profile
