#include "client/interpolation.hpp"

#include <algorithm>
#include <cmath>

namespace mazewars::client {
namespace {

/// After this the others stand still until there is news of them.
constexpr Tick longest_guess{3};

} // namespace

Point between(Point from, Point to, double share) {
    return from + (to - from) * Fixed{static_cast<std::int32_t>(share * Fixed::one)};
}

View view_between(const View& earlier, const View& later, MatchTime now, const Maze& maze) {
    now = std::clamp<MatchTime>(now, earlier.now, later.now + longest_guess);
    const bool beyond = now >= later.now;
    const double share =
        later.now > earlier.now ? (now - earlier.now) / (later.now - earlier.now) : 1;

    View view = later;
    view.now = std::chrono::floor<Tick>(now);
    if (!beyond) {
        // Those who come into sight are shown at once, and those who go stay to the last.
        view.false_walls = earlier.false_walls;
        view.avatars.clear();
        std::ranges::set_union(earlier.avatars, later.avatars, std::back_inserter(view.avatars), {},
                               &Avatar::id, &Avatar::id);
    }
    for (Avatar& avatar : view.avatars) {
        const Avatar* from = find_avatar(earlier, avatar.id);
        const Avatar* to = find_avatar(later, avatar.id);
        if (from == nullptr || to == nullptr || from->life != to->life) {
            continue;
        }
        const Point position = between(from->position, to->position, share);
        if (maze.is_floor(cell_at(position))) {
            avatar.position = position;
        }
        const double turn = turn_between(from->heading, to->heading) * std::min(share, 1.0);
        avatar.heading = from->heading + Angle::units(static_cast<int>(turn));
    }
    return view;
}

} // namespace mazewars::client
