#include "mazewars/client/picture.hpp"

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

Picture picture_between(const View& earlier, const View& later, MatchTime now, const Maze& maze) {
    Picture picture{.now = now, .view = view_between(earlier, later, now, maze)};
    std::erase_if(picture.view.shots, [&](const Shot& shot) { return shot.fired_at > now; });
    for (const Shot& shot : picture.view.shots) {
        const Subtick end = end_of(shot, wall_time(shot, maze));
        if (now < end) {
            picture.tracers.push_back(tracer_at(shot, now));
        } else if (now - end < Impact::lasts) {
            picture.impacts.push_back(impact_at(shot, end, !shot.struck_at));
            picture.impacts.back().age = now - end;
        }
    }
    return picture;
}

} // namespace mazewars::client
