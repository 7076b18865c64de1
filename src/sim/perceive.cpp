#include "mazewars/sim/perceive.hpp"

#include "mazewars/base/sorted_cursor.hpp"
#include "sim/interest.hpp"
#include "sim/pickups.hpp"

#include <algorithm>

namespace mazewars::sim {
namespace {

Avatar avatar_of(const World& world, const Player& player) {
    const Body& body = player.self.body;
    const auto morph = body.hidden_for * (Avatar::morph_stages + 1) / tuning::morph_takes.count();
    return {.id = player.id,
            .role = body.role,
            .form = body.form,
            .morph = static_cast<std::uint8_t>(body.form == BodyForm::Morphing ? morph : 0),
            .in_grace = world.now < player.self.safe_until,
            .life = static_cast<std::uint8_t>(player.self.life % Avatar::lives),
            .position = player.poses.at(world.now).position,
            .heading = body.heading};
}

/// Tells all there is to know of a player, as to a team-mate or a spectator.
void show_openly(View& view, const World& world, const Player& player) {
    view.avatars.push_back(avatar_of(world, player));
    if (const Body& body = player.self.body; body.form == BodyForm::Disguised) {
        view.false_walls.push_back({cell_at(body.position), shimmering(body)});
    }
}

/// Reckoned from cell to cell, so that it is rough and changes seldom.
void listen_to(View& view, const Player& listener, const Player& walker) {
    constexpr int carry = tuning::footsteps_carry;
    const Cell offset = cell_at(walker.self.body.position) - cell_at(listener.self.body.position);
    const int square = offset.x * offset.x + offset.y * offset.y;
    if (square > carry * carry || view.now >= walker.heard_until ||
        walker.self.body.form != BodyForm::Plain) {
        return;
    }
    constexpr int sector = Angle::turn / Footsteps::bearings;
    const Angle from =
        bearing(offset == Cell{} ? walker.self.body.position - listener.self.body.position
                                 : Point{Fixed::whole(offset.x), Fixed::whole(offset.y)});
    Footsteps heard{.bearing =
                        static_cast<std::uint8_t>((from + Angle::units(sector / 2)).raw / sector)};
    for (int ring = 1; ring < Footsteps::loudest; ++ring) {
        const bool inside =
            square * Footsteps::loudest * Footsteps::loudest <= ring * ring * carry * carry;
        heard.loudness = static_cast<std::uint8_t>(heard.loudness + (inside ? 1 : 0));
    }
    const auto place =
        std::ranges::lower_bound(view.footsteps, heard.bearing, {}, &Footsteps::bearing);
    if (place == view.footsteps.end() || place->bearing != heard.bearing) {
        view.footsteps.insert(place, heard);
    } else {
        place->loudness = std::max(place->loudness, heard.loudness);
    }
}

void add_blip(View& view, const Blip& blip) {
    if (view.blips.empty() || view.blips.back() != blip) {
        view.blips.push_back(blip);
    }
}

/// What the observer's `Sight` shows, and whatever is in the cells that their side sees together.
template <typename Sight>
class SideSight {
public:
    SideSight(const Sight& own, const World& world, const Player& observer)
        : own_(observer.self.body.down ? nullptr : &own) {
        const auto shared = world.shared_sight.find(observer.side);
        shared_ = shared != world.shared_sight.end() ? &shared->second : nullptr;
    }

    template <typename Thing>
    [[nodiscard]] bool sees(const Thing& thing, Point at) const {
        return (shared_ != nullptr && shared_->contains(cell_at(at))) ||
               (own_ != nullptr && own_->sees(thing));
    }

private:
    const Sight* own_;
    const CellSet* shared_;
};

bool may_know(const Player& observer, const Entity& entity, const EntityKind& kind,
              const auto& sight) {
    switch (kind.visibility) {
    case EntityKind::Visibility::Everywhere: return true;
    case EntityKind::Visibility::Private: return entity.player == observer.id;
    case EntityKind::Visibility::InSight: break;
    }
    return entity.side == observer.side || sight.sees(entity, entity.position);
}

template <typename Sight>
View perceive_with(const Sight& own_sight, const World& world, const Player& observer,
                   std::span<const Shot> told) {
    const SideSight sight(own_sight, world, observer);
    View view{.now = world.now, .self = observer.self};
    for (const Player& other : world.players) {
        const Body& body = other.self.body;
        if (other.id == observer.id || body.down) {
            continue;
        }
        if (allied(world, other, observer)) {
            show_openly(view, world, other);
        } else if (body.form == BodyForm::Disguised) {
            if (sight.sees(cell_at(body.position), body.position)) {
                view.false_walls.push_back({cell_at(body.position), shimmering(body)});
            }
        } else if (sight.sees(other, body.position)) {
            view.avatars.push_back(avatar_of(world, other));
        } else if (!observer.self.body.down) {
            listen_to(view, observer, other);
        }
    }
    // In the order of their owners, they would hint at who is inside.
    std::ranges::sort(view.false_walls, {}, &FalseWall::cell);
    const auto name = [](const Shot& shot) { return std::pair(shot.owner, shot.fired_at); };
    SortedCursor known(told, name);
    view.shots.reserve(told.size());
    for (const Projectile& projectile : world.projectiles) {
        const Shot& shot = projectile.shot;
        if ((shot.owner != observer.id || shot.shell || shot.struck_at) &&
            (known.find(name(shot)) != nullptr || sight.sees(projectile, projectile.position))) {
            view.shots.push_back(shot);
        }
    }
    for (const Gunshot& gunshot : world.gunshots) {
        if (gunshot.hearers[index_of(observer.id)]) {
            add_blip(view, gunshot.blip);
        }
    }
    const std::span<const EntityKind> kinds = spec_of(world.rules.mode).entity_kinds;
    view.entities.reserve(world.entities.size());
    std::ranges::copy_if(world.entities, std::back_inserter(view.entities),
                         [&](const Entity& entity) {
                             return may_know(observer, entity, kinds[entity.kind], sight);
                         });
    tell_of_pickups(view, world, &observer);
    return view;
}

} // namespace

View perceive(const World& world, PvsCache& pvs_cache, PlayerId observer, Duration lookahead,
              std::span<const Shot> told) {
    const Player* const player = find_player(world, observer);
    return player != nullptr ? perceive_with(InterestArea(world, pvs_cache, *player, lookahead),
                                             world, *player, told)
                             : View{.now = world.now};
}

View perceive_narrowly(const World& world, PvsCache& pvs_cache, PlayerId observer) {
    const Player* const player = find_player(world, observer);
    return player != nullptr
               ? perceive_with(LineOfSight(world, pvs_cache, *player), world, *player, {})
               : View{.now = world.now};
}

View perceive_all(const World& world) {
    View view{.now = world.now, .entities = world.entities};
    for (const Player& player : world.players) {
        if (!player.self.body.down) {
            show_openly(view, world, player);
        }
    }
    std::ranges::sort(view.false_walls, {}, &FalseWall::cell);
    for (const Projectile& projectile : world.projectiles) {
        view.shots.push_back(projectile.shot);
    }
    for (const Gunshot& gunshot : world.gunshots) {
        add_blip(view, gunshot.blip);
    }
    tell_of_pickups(view, world, nullptr);
    return view;
}

} // namespace mazewars::sim
