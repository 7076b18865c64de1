#include "bench/mode_report.hpp"

#include "mazewars/tools/json_line.hpp"

#include <fmt/format.h>

namespace mazewars::bench {

std::string mode_report(std::span<const Bout> bouts, const BotFigures& figures, const OwnShare& own,
                        bool as_json) {
    if (as_json) {
        return tools::json_line({{"hard_beats_normal", figures.hard_beats_normal},
                                 {"normal_beats_easy", figures.normal_beats_easy},
                                 {own.key, own.value},
                                 {"decided_share", figures.decided_share},
                                 {"stuck_share", figures.stuck_share},
                                 {"match_minutes", figures.match_minutes},
                                 {"matches", bouts.size()}});
    }
    return fmt::format("{} matches\n"
                       "hard beats normal     {:5.1f}%\n"
                       "normal beats easy     {:5.1f}%\n"
                       "{}\n"
                       "ended before the time {:5.1f}%\n"
                       "time spent stuck      {:7.3f}%\n"
                       "eight players take    {:5.1f} minutes",
                       bouts.size(), 100 * figures.hard_beats_normal,
                       100 * figures.normal_beats_easy, own.text, 100 * figures.decided_share,
                       100 * figures.stuck_share, figures.match_minutes);
}

} // namespace mazewars::bench
