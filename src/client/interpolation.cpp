#include "client/interpolation.hpp"

#include <algorithm>
#include <cmath>

namespace mazewars::client {
namespace {

/// After this the others stand still until the next snapshot.
constexpr Tick max_extrapolation{3};

/// Those who come into sight are shown at once, and those who leave it stay until `later`.
template <typename Thing>
std::vector<Thing> either(const std::vector<Thing>& earlier, const std::vector<Thing>& later) {
    std::vector<Thing> things;
    std::ranges::set_union(earlier, later, std::back_inserter(things), {}, &Thing::id, &Thing::id);
    return things;
}

/// Moves each of `things` that is in both lists, and that `travelled` between them.
template <typename Thing, typename Travelled>
void interpolate_all(std::vector<Thing>& things, const std::vector<Thing>& earlier,
                     const std::vector<Thing>& later, double share, const Maze& maze,
                     Travelled travelled) {
    for (Thing& thing : things) {
        const auto from = std::ranges::equal_range(earlier, thing.id, {}, &Thing::id);
        const auto to = std::ranges::equal_range(later, thing.id, {}, &Thing::id);
        if (from.empty() || to.empty() || !travelled(from[0], to[0])) {
            continue;
        }
        const Point position = between(from[0].position, to[0].position, share);
        if (maze.is_floor(cell_at(position))) {
            thing.position = position;
        }
        const double turn = turn_between(from[0].heading, to[0].heading) * std::min(share, 1.0);
        thing.heading = from[0].heading + Angle::units(static_cast<int>(turn));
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
