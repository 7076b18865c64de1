#include "mazewars/base/log.hpp"

#include "mazewars/base/text.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <atomic>

namespace mazewars::log {
namespace {

std::atomic<Level> least_level = Level::Info;

spdlog::logger make_logger() {
    spdlog::logger logger("mazewars", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    logger.set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
    return logger;
}

} // namespace

void set_level(Level level) {
    least_level = level;
}

void write(Level level, std::string_view line) {
    if (level < least_level) {
        return;
    }
    static spdlog::logger logger = make_logger();
    const std::string safe = printable(line);
    logger.log(level == Level::Info ? spdlog::level::info : spdlog::level::warn,
               spdlog::string_view_t(safe));
}

} // namespace mazewars::log
