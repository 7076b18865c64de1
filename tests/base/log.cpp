#include "mazewars/base/log.hpp"

#include "support/catch.hpp"

#ifndef _WIN32

#include <unistd.h>

#include <array>

using namespace mazewars;

namespace {

/// While it lasts, stderr is a pipe that is read only when the test asks.
class PipedStderr {
public:
    PipedStderr() {
        REQUIRE(pipe(ends_.data()) == 0);
        dup2(ends_[1], STDERR_FILENO);
    }
    ~PipedStderr() {
        log::flush();
        dup2(original_, STDERR_FILENO);
        for (const int stream : {original_, ends_[0], ends_[1]}) {
            close(stream);
        }
    }
    PipedStderr(const PipedStderr&) = delete;
    PipedStderr& operator=(const PipedStderr&) = delete;

    [[nodiscard]] std::string read_through(std::string_view ending) const {
        std::string text;
        for (char byte = 0; !text.ends_with(ending) && read(ends_[0], &byte, 1) == 1;) {
            text += byte;
        }
        return text;
    }

private:
    int original_ = dup(STDERR_FILENO);
    std::array<int, 2> ends_{};
};

} // namespace

TEST_CASE("a line of the log has its time and level, and cannot act on a terminal", "[threads]") {
    const PipedStderr piped;
    log::warning("a\nb{}", "\x1b");
    CHECK_THAT(piped.read_through("\n"),
               Catch::Matchers::Matches("[-0-9]{10} [:.0-9]{12} warning: a b\uFFFD\n"));
}

TEST_CASE("a log that nothing reads holds up nobody, and owns up to what it dropped", "[threads]") {
    const PipedStderr piped;
    const std::string line(1000, 'x');
    const std::size_t lines = 8 * log::max_waiting_bytes / line.size();
    for (std::size_t count = 0; count < lines; ++count) {
        log::info("{}", line);
    }
    std::size_t accounted_for = 0;
    while (accounted_for < lines) {
        const std::string text = piped.read_through("\n");
        const std::size_t notice = text.find("warning: ");
        accounted_for += notice == std::string::npos ? 1 : std::stoul(text.substr(notice + 9));
    }
    CHECK(accounted_for == lines);
}

#endif
