#include "tools/typed_lines.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace mazewars::tools {

/// Holds one line. The reading thread waits until it is taken, so input is never lost or piled up.
struct TypedLines::Hatch {
    std::mutex mutex;
    std::condition_variable changed;
    std::optional<Result<std::string>> line;

    void pass(std::string text) {
        std::unique_lock lock(mutex);
        changed.wait(lock, [this] { return !line; });
        line = text.size() <= max_line_bytes ? Result(std::move(text))
                                             : fail("that line is over {} bytes", max_line_bytes);
        changed.notify_all();
    }

    /// It avoids stdio, whose lock on `stdin` a program must take to exit.
    void read_until_closed() {
        std::string text;
        std::array<char, 512> block{};
        for (;;) {
            const auto count = read(STDIN_FILENO, block.data(), block.size());
            if (count < 0 && errno == EINTR) {
                continue;
            }
            if (count <= 0) {
                break;
            }
            for (const char byte :
                 std::string_view(block.data(), static_cast<std::size_t>(count))) {
                if (byte == '\n') {
                    pass(std::exchange(text, {}));
                } else if (text.size() <= max_line_bytes) {
                    text += byte;
                }
            }
        }
        pass(std::move(text));
    }
};

TypedLines::TypedLines() : hatch_(std::make_shared<Hatch>()) {
    // No portable call ends a read of a terminal, so the thread ends with the program.
    std::thread([hatch = hatch_] { hatch->read_until_closed(); }).detach();
}

std::optional<Result<std::string>> TypedLines::next(Duration patience) {
    std::unique_lock lock(hatch_->mutex);
    if (hatch_->changed.wait_for(lock, patience, [this] { return hatch_->line.has_value(); })) {
        hatch_->changed.notify_all();
    }
    return std::exchange(hatch_->line, std::nullopt);
}

} // namespace mazewars::tools
