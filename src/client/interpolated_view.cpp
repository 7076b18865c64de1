#include "mazewars/client/interpolated_view.hpp"

#include "client/flight_path.hpp"
#include "client/interpolation.hpp"

#include <algorithm>

namespace mazewars::client {

const Avatar* find_avatar(const View& view, PlayerId id) {
    const auto found = std::ranges::lower_bound(view.avatars, id, {}, &Avatar::id);
    return found != view.avatars.end() && found->id == id ? &*found : nullptr;
}

bool has_false_wall(const View& view, Cell cell) {
    return std::ranges::binary_search(view.false_walls, cell, {}, &FalseWall::cell);
}

InterpolatedView interpolate(const View& earlier, const View& later, MatchTime now,
                             const Maze& maze, ModeId mode) {
    InterpolatedView interpolated{.now = now, .view = view_between(earlier, later, now, maze)};
    std::erase_if(interpolated.view.shots, [&](const Shot& shot) { return shot.fired_at > now; });
    for (const Shot& shot : interpolated.view.shots) {
        const Subtick end = end_of(shot, wall_time(shot, maze));
        if (now < end) {
            interpolated.tracers.push_back(tracer_at(shot, now));
        } else if (now - end < Impact::lasts) {
            interpolated.impacts.push_back(final_impact(shot, end, interpolated.view, mode));
            interpolated.impacts.back().age = now - end;
        }
    }
    return interpolated;
}

} // namespace mazewars::client
