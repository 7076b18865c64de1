// What `bench bots --mode hunt` prints.

#include "bench/mode_report.hpp"
#include "hunt.hpp"
#include "mazewars/bench/bot_bench.hpp"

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
    const double survived = share_survived(bouts, 0, max_players);
    const std::string text =
        fmt::format("a hider lasts         {:5.1f}% of rounds among normal bots\n"
                    "  3 or 4 players {:.0f}%, 5 to 8 {:.0f}%, 9 or more {:.0f}%",
                    100 * survived, 100 * share_survived(bouts, 3, 4),
                    100 * share_survived(bouts, 5, 8), 100 * share_survived(bouts, 9, max_players));
    return mode_report(bouts, figures_of(bouts), {"hiders_survive_share", survived, text}, as_json);
}

} // namespace mazewars::bench
