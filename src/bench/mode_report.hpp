#pragma once

#include "mazewars/bench/bot_bench.hpp"

namespace mazewars::bench {

/// The one share that a mode reports beside those that all have.
struct OwnShare {
    /// Its name in JSON.
    const char* key = "";
    double value = 0;
    /// The same for people, with no last line break.
    std::string text;
};

[[nodiscard]] std::string mode_report(std::span<const Bout> bouts, const BotFigures& figures,
                                      const OwnShare& own, bool as_json);

} // namespace mazewars::bench
