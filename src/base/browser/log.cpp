// The log goes to the browser's console, which never blocks. A line begins with the seconds since
// the address was opened.
#include "mazewars/base/log.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/base/time.hpp"

#include <cstdio>

namespace mazewars::log {
namespace {

Severity least_level = Severity::Info;

} // namespace

void set_level(Severity level) {
    least_level = level;
}

void write(Severity level, std::string_view line) {
    if (level >= least_level) {
        fmt::print(stderr, "{:.3f} {}: {}\n", in_seconds(read_clock().time_since_epoch()),
                   level == Severity::Info ? "info" : "warning", printable(line));
    }
}

void flush() {}

} // namespace mazewars::log
