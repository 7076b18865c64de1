#pragma once

#include "mazewars/client/interpolated_view.hpp"

namespace mazewars::client {

/// `from` at 0 and `to` at 1.
[[nodiscard]] Point between(Point from, Point to, double share);

/// The others at `now`, moving evenly from `earlier` to `later`, and for a short way beyond if it
/// is past both. What they look like is from the View before `now`; what is heard is from `later`.
[[nodiscard]] View view_between(const View& earlier, const View& later, MatchTime now,
                                const Maze& maze);

} // namespace mazewars::client
