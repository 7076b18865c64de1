#include "dedicated/typed_lines.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <unistd.h>
#endif

#include <array>
#include <cerrno>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace mazewars::dedicated {
namespace {

/// The next bytes of standard input, or nothing at its end. It avoids stdio, whose lock on `stdin`
/// a program must take to exit.
std::optional<std::string> await_typing() {
    std::array<char, 2048> block{};
#ifdef _WIN32
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD count = 0;
    // A console gives letters outside ASCII only as UTF-16, which takes up to three bytes a unit.
    std::array<wchar_t, block.size() / 3> units{};
    if (ReadConsoleW(input, units.data(), units.size(), &count, nullptr)) {
        count = WideCharToMultiByte(CP_UTF8, 0, units.data(), static_cast<int>(count), block.data(),
                                    block.size(), nullptr, nullptr);
    } else if (!ReadFile(input, block.data(), block.size(), &count, nullptr) || count == 0) {
        return std::nullopt;
    }
    std::string typed(block.data(), count);
    std::erase(typed, '\r');
    return typed;
#else
    const auto count = read(STDIN_FILENO, block.data(), block.size());
    if (count <= 0) {
        return count < 0 && errno == EINTR ? std::optional<std::string>("") : std::nullopt;
    }
    return std::string(block.data(), static_cast<std::size_t>(count));
#endif
}

} // namespace

/// Holds one line. The reading thread waits until it is taken, so input is never lost or piled up.
struct TypedLines::Mailbox {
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

    void read_until_closed() {
        std::string text;
        while (const std::optional<std::string> typed = await_typing()) {
            for (const char byte : *typed) {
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

TypedLines::TypedLines() : mailbox_(std::make_shared<Mailbox>()) {
    // No portable call ends a read of a terminal, so the thread ends with the program.
    std::thread([mailbox = mailbox_] { mailbox->read_until_closed(); }).detach();
}

std::optional<Result<std::string>> TypedLines::next(Duration patience) {
    std::unique_lock lock(mailbox_->mutex);
    if (mailbox_->changed.wait_for(lock, patience, [this] { return mailbox_->line.has_value(); })) {
        mailbox_->changed.notify_all();
    }
    return std::exchange(mailbox_->line, std::nullopt);
}

} // namespace mazewars::dedicated
