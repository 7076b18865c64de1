// What `bench bots --mode hunt` prints.

#include "hunt.hpp"
#include "mazewars/bench/bot_bench.hpp"
#include "mazewars/tools/json_line.hpp"

namespace mazewars::bench {
namespace {

/// Of the rounds among normal bots, from `fewest` to `most` of them.
double share_survived(std::span<const Bout> bouts, int fewest, int most) {
    int survived = 0;
    int played = 0;
    for (const Bout& bout : bouts) {
        const bool equals =
            bout.contest == Contest::AmongEquals || bout.contest == Contest::Defaults;
        if (equals && bout.players >= fewest && bout.players <= most) {
            survived += bout.awards[modes::hunt::HidersWon];
            played += bout.awards[modes::hunt::HidersWon] + bout.awards[modes::hunt::SeekersWon];
        }
    }
    return played > 0 ? static_cast<double>(survived) / played : 0;
}

} // namespace

std::string hunt_report(std::span<const Bout> bouts, bool as_json) {
    const BotFigures figures = figures_of(bouts);
    const double survived = share_survived(bouts, 0, max_players);
    if (as_json) {
        return tools::json_line({{"hard_beats_normal", figures.hard_beats_normal},
                                 {"normal_beats_easy", figures.normal_beats_easy},
                                 {"hiders_survive_share", survived},
                                 {"decided_share", figures.decided_share},
                                 {"stuck_share", figures.stuck_share},
                                 {"match_minutes", figures.match_minutes},
                                 {"matches", bouts.size()}});
    }
    return fmt::format("{} matches\n"
                       "hard beats normal     {:5.1f}%\n"
                       "normal beats easy     {:5.1f}%\n"
                       "a hider lasts         {:5.1f}% of rounds among normal bots\n"
                       "  3 or 4 players {:.0f}%, 5 to 8 {:.0f}%, 9 or more {:.0f}%\n"
                       "ended before the time {:5.1f}%\n"
                       "time spent stuck      {:7.3f}%\n"
                       "eight players take    {:5.1f} minutes",
                       bouts.size(), 100 * figures.hard_beats_normal,
                       100 * figures.normal_beats_easy, 100 * survived,
                       100 * share_survived(bouts, 3, 4), 100 * share_survived(bouts, 5, 8),
                       100 * share_survived(bouts, 9, max_players), 100 * figures.decided_share,
                       100 * figures.stuck_share, figures.match_minutes);
}

} // namespace mazewars::bench
