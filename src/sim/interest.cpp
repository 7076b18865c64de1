#include "sim/interest.hpp"

#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars::sim {
namespace {

/// An opponent is drawn where snapshots put them, so only the observer runs a whole lookahead
/// ahead. The opponent need only be sent early enough to be interpolated through a lost snapshot.
constexpr Duration opponent_notice = 100ms;

constexpr Fixed top_speed(Role role) {
    switch (role) {
    case Role::Sphere: return tuning::shrunk_speed;
    case Role::Cube: break;
    }
    return tuning::walking_speed;
}

constexpr Fixed furthest_walk(Role role, Duration time) {
    return top_speed(role) * Fixed::ratio(time.count(), Duration(1s).count());
}

constexpr Fixed eye_reach(Role role, Duration time) {
    return furthest_walk(role, time) + tuning::peek_reach;
}

static_assert(eye_reach(std::ranges::max(roles, {}, top_speed), tuning::max_lookahead) < 3_fx,
              "an InterestArea has room for three cells each way");

/// The work on new PVSs that all observers together may begin in a tick, in cells of those sets.
/// Each costs `pvs_overhead` besides. A full server on open ground gets one for each observer.
constexpr int pvs_budget = 300'000;
constexpr int pvs_overhead = 64;

constexpr CellBox in_range_of(Cell viewpoint) {
    constexpr Cell range{tuning::sight_range, tuning::sight_range};
    return {viewpoint - range, viewpoint + range};
}

} // namespace

InterestArea::InterestArea(const World& world, PvsCache& pvs_cache, const Player& observer,
                           Duration lookahead)
    : world_(world), pvs_cache_(pvs_cache),
      budget_(pvs_budget / static_cast<int>(world.players.size())) {
    lookahead = std::clamp(lookahead, Duration(0), tuning::max_lookahead);
    const Duration notice = std::min(lookahead, opponent_notice);
    for (const Role role : roles) {
        margins_[index_of(role)] = tuning::radius + furthest_walk(role, notice);
    }
    const Body& body = observer.self.body;
    const Fixed reach = eye_reach(body.role, lookahead);
    viewpoints_[viewpoint_count_++] = cell_at(body.position);
    bounds_ = {viewpoints_[0], viewpoints_[0]};
    for (std::size_t done = 0; done < viewpoint_count_; ++done) {
        const Pvs* const pvs = pvs_cache.find(world.maze, viewpoints_[done]);
        bounds_ = bounds_.with(pvs != nullptr ? pvs->bounds() : in_range_of(viewpoints_[done]));
        complete_ = complete_ && pvs != nullptr;
        for (const Cell side : sides) {
            const Cell next = viewpoints_[done] + side;
            if (world.maze.is_floor(next) &&
                within(body.position, nearest_in(next, body.position), reach) &&
                std::ranges::count(viewpoints(), next) == 0) {
                viewpoints_[viewpoint_count_++] = next;
            }
        }
    }
}

bool InterestArea::work_out_another(const CellBox& place) const {
    if (complete_ || budget_ <= 0) {
        return false;
    }
    for (const Cell viewpoint : viewpoints()) {
        if (in_range_of(viewpoint).meets(place) &&
            pvs_cache_.find(world_.maze, viewpoint) == nullptr) {
            budget_ -= pvs_overhead + pvs_cache_.from(world_.maze, viewpoint).size();
            return true;
        }
    }
    return false;
}

template <typename Test>
bool InterestArea::passes(const CellBox& place, Test test) const {
    if (!bounds_.meets(place)) {
        return false;
    }
    while (!test()) {
        if (!work_out_another(place)) {
            return false;
        }
    }
    return true;
}

bool InterestArea::in_a_known_pvs(Cell cell) const {
    return world_.maze.is_floor(cell) && std::ranges::any_of(viewpoints(), [&](Cell viewpoint) {
               const Pvs* const pvs = pvs_cache_.find(world_.maze, viewpoint);
               return pvs != nullptr && pvs->contains(cell);
           });
}

bool InterestArea::may_see(Point point, Fixed margin) const {
    const Cell first = cell_at(point - Point{margin, margin});
    const Cell last = cell_at(point + Point{margin, margin});
    return passes({first, last}, [&] {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                if (in_a_known_pvs({x, y})) {
                    return true;
                }
            }
        }
        return false;
    });
}

bool InterestArea::sees(const Player& other) const {
    return may_see(other.poses.at(world_.now).position, margins_[index_of(other.self.body.role)]);
}

bool InterestArea::sees(Cell false_wall) const {
    // A wall changes how the edges of its neighbours are drawn.
    return may_see(centre_of(false_wall), 1_fx);
}

bool InterestArea::sees(const Projectile& projectile) const {
    return passes(CellBox::round(cell_at(projectile.tail), cell_at(projectile.head)), [&] {
        return in_a_known_pvs(cell_at(projectile.tail)) ||
               trace(projectile.tail, projectile.head,
                     [&](Cell cell) { return in_a_known_pvs(cell); });
    });
}

bool InterestArea::sees(const Entity& entity) const {
    return may_see(entity.position, std::ranges::min(margins_));
}

LineOfSight::LineOfSight(const World& world, PvsCache& pvs_cache, const Player& observer)
    : world_(world), eye_(eye_of(observer.self.body, world.maze)),
      ahead_(direction(observer.self.body.heading)),
      pvs_(pvs_cache.from(world.maze, cell_at(eye_))) {}

/// The field of view is a right angle, as a player's is by default.
bool LineOfSight::faces(Point point, Fixed width) const {
    return abs(dot(point - eye_, right_of(ahead_))) <= dot(point - eye_, ahead_) + width;
}

/// The cell of `point` itself may be a false wall.
bool LineOfSight::unobstructed(Point point) const {
    if (!in_sight(world_.maze, eye_, point)) {
        return false;
    }
    return std::ranges::none_of(world_.players, [&](const Player& other) {
        if (other.self.body.form != BodyForm::Disguised) {
            return false;
        }
        const Cell cell = cell_at(other.self.body.position);
        return cell != cell_at(point) && pvs_.contains(cell) &&
               trace(eye_, point, [&](Cell met) { return met == cell; });
    });
}

bool LineOfSight::sees(const Player& other) const {
    const auto& [position, form] = other.poses.at(world_.now);
    if (!pvs_.contains(cell_at(position)) || !faces(position, radius_of(form))) {
        return false;
    }
    if (unobstructed(position)) {
        return true;
    }
    // A sliver of an edge does not catch the eye.
    const Point edge = right_of(direction(bearing(position - eye_))) * (radius_of(form) * 3 / 4);
    return unobstructed(position + edge) || unobstructed(position - edge);
}

bool LineOfSight::sees(Cell false_wall) const {
    if (!pvs_.contains(false_wall)) {
        return false;
    }
    constexpr Fixed in = 0.45_fx;
    constexpr std::array<Point, 5> spots{{{}, {in, in}, {-in, in}, {-in, -in}, {in, -in}}};
    return std::ranges::any_of(spots, [&](Point spot) {
        return faces(centre_of(false_wall) + spot, {}) &&
               unobstructed(centre_of(false_wall) + spot);
    });
}

bool LineOfSight::sees(const Projectile& projectile) const {
    return world_.now < projectile.ends_at && pvs_.contains(cell_at(projectile.position)) &&
           faces(projectile.position, {}) && unobstructed(projectile.position);
}

bool LineOfSight::sees(const Entity& entity) const {
    return pvs_.contains(cell_at(entity.position)) && faces(entity.position, tuning::radius) &&
           unobstructed(entity.position);
}

} // namespace mazewars::sim
