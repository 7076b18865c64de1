// **Entity interpolation.** Other players and entities are drawn a little in the past, between two
// snapshots, so that they move smoothly at any frame rate.
#pragma once

#include "mazewars/client/interpolated_view.hpp"

namespace mazewars::client {

/// After this the others stand still until the next snapshot.
inline constexpr Tick max_extrapolation{3};

/// `from` at 0 and `to` at 1.
[[nodiscard]] Point between(Point from, Point to, double share);

/// The others at `now`, interpolated linearly from `earlier` to `later`, and extrapolated a short
/// way if it is past both. What they look like is from the View before `now`; what is heard is from
/// `later`.
[[nodiscard]] View view_between(const View& earlier, const View& later, MatchTime now,
                                const Maze& maze);

} // namespace mazewars::client
