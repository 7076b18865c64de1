#include "client/interpolation.hpp"

#include "mazewars/base/sorted_cursor.hpp"

#include <algorithm>
#include <cmath>

namespace mazewars::client {
namespace {

/// Those who come into sight are shown at once, and those who leave it stay until `later`.
template <typename Thing>
std::vector<Thing> either(const std::vector<Thing>& earlier, const std::vector<Thing>& later) {
    std::vector<Thing> things;
    things.reserve(later.size());
    std::ranges::set_union(earlier, later, std::back_inserter(things), {}, &Thing::id, &Thing::id);
    return things;
}

/// Moves each of `things` that is in both lists, and that `travelled` between them.
template <typename Thing, typename Travelled>
void interpolate_all(std::vector<Thing>& things, const std::vector<Thing>& earlier,
                     const std::vector<Thing>& later, double share, const Maze& maze,
                     Travelled travelled) {
    SortedCursor earliers(earlier, &Thing::id);
    SortedCursor laters(later, &Thing::id);
    for (Thing& thing : things) {
        const Thing* const from = earliers.find(thing.id);
        const Thing* const to = laters.find(thing.id);
        if (from == nullptr || to == nullptr || !travelled(*from, *to)) {
            continue;
        }
        const Point position = between(from->position, to->position, share);
        if (maze.is_floor(cell_at(position))) {
            thing.position = position;
        }
        const double turn = turn_between(from->heading, to->heading) * std::min(share, 1.0);
        thing.heading = from->heading + Angle::units(static_cast<int>(turn));
    }
}

} // namespace

Point between(Point from, Point to, double share) {
    return from + (to - from) * Fixed{static_cast<std::int32_t>(share * Fixed::one)};
}

View view_between(const View& earlier, const View& later, MatchTime now, const Maze& maze) {
    now = std::clamp<MatchTime>(now, earlier.now, later.now + max_extrapolation);
    const Tick span = later.now - earlier.now;
    const double share = span > Tick(0) ? (now - earlier.now) / span : 1;

    View view = later;
    // Shots are computed from how they left, and the rest of `later` is shown as it is.
    auto& [tick, self, avatars, false_walls, shots, blips, footsteps, entities] = view;
    tick = std::chrono::floor<Tick>(now);
    if (now < later.now) {
        false_walls = earlier.false_walls;
        avatars = either(earlier.avatars, later.avatars);
        entities = either(earlier.entities, later.entities);
    }
    interpolate_all(avatars, earlier.avatars, later.avatars, share, maze,
                    [](const Avatar& from, const Avatar& to) { return from.life == to.life; });
    interpolate_all(entities, earlier.entities, later.entities, share, maze,
                    [span](const Entity& from, const Entity& to) {
                        const int ticks = static_cast<int>(std::min(span, Tick(1s)).count());
                        return from.kind == to.kind &&
                               within(from.position, to.position, 0.5_fx * ticks);
                    });
    return view;
}

} // namespace mazewars::client
