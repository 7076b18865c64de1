// Numbers and results as a player reads them.
#pragma once

#include "mazewars/base/image.hpp"
#include "mazewars/protocol/room.hpp"

#include <optional>
#include <string>

namespace mazewars::hud {

/// "4:07", or "1:04:07" from an hour on. Never negative.
[[nodiscard]] std::string clock_text(std::chrono::seconds time);

/// The time left at `now`, or with no limit the time played.
[[nodiscard]] std::chrono::seconds clock_reading(const MatchRules& rules,
                                                 std::chrono::duration<double> now);

/// "+10" or "−5".
[[nodiscard]] std::string signed_text(int points);

/// "1 tank", "3 tanks" or "−5 points".
[[nodiscard]] std::string count_text(std::ptrdiff_t count, std::string_view noun);
/// "1st", "12th", "23rd".
[[nodiscard]] std::string ordinal(int number);

/// Also for someone who has left.
[[nodiscard]] std::string name_in(const protocol::Room& room, PlayerId id);

/// "Ann", or "Ann's tank".
[[nodiscard]] std::string shooter_text(const protocol::Room& room, const Hit& hit);

/// From 0 for the leader. Empty for a spectator.
[[nodiscard]] std::optional<int> place_of(const protocol::Outcome& outcome,
                                          std::optional<PlayerId> id);

/// How a match ended for one who was there.
struct Verdict {
    enum class Kind : std::uint8_t { Won, Lost, Drew, Watched };

    Kind kind = Kind::Watched;
    /// "Victory", or who won.
    std::string headline;
    /// What decided it; if points did, the player's own place and score, or else the winner's.
    std::string detail;
    Colour colour;
};

[[nodiscard]] Verdict verdict_of(const protocol::Outcome& outcome, std::optional<PlayerId> me);

} // namespace mazewars::hud
