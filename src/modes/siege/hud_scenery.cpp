// Follows the battlefield from frame to frame. hud_scenery_map.cpp draws it from above.
#include "hud_scenery.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/emblems.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace mazewars::modes::siege {
namespace {

using render::Allegiance;
using render::Machine;

/// In radians a second.
constexpr float turret_swing = 2 * hud::pi * turret_turn / Angle::turn * (Tick(1s) / Tick(1));
constexpr float hull_swing = 1.5F * turret_swing;
constexpr Colour unheld_colour = Colour::rgb(0xb4bac8);

float swung(float from, float to, float most) {
    const float left = std::remainder(to - from, 2 * hud::pi);
    return to - left + std::clamp(left, -most, most);
}

/// Gives a machine the colour and the emblem of a side, or those of `owner` if it is no team.
void paint_for(Machine& machine, Side side, PlayerId owner, const protocol::Room& room) {
    machine.colour = hud::member_colour(owner, team_of(side), room);
    machine.emblem = hud::emblem_of(owner, team_of(side), room);
}

} // namespace

const protocol::Member* member_of_side(Side side, const protocol::Room& room) {
    const auto found = std::ranges::find_if(room.members, [side](const protocol::Member& member) {
        return !member.spectator && (member.solo == side || member.side() == side);
    });
    return found == room.members.end() || side == Side::None ? nullptr : &*found;
}

void Scenery::follow(const hud::HudFrame& frame, std::vector<audio::Cue>& cues) {
    const client::MatchTime now = frame.interpolated.now;
    // After a seek nothing swings, explodes or sounds. A client's clock may be set back a little.
    const bool jumped = !shown_ || now - *shown_ > 1s || *shown_ - now > 100ms;
    elapsed_ = jumped ? 0 : std::max(0.F, hud::seconds_of(now - *shown_));
    shown_ = now;
    if (jumped) {
        figures_.clear();
    }
    field_ = battlefield_in(frame.interpolated.view, frame.maze());
    follow_fog(frame);

    for (const Unit& tank : field_.tanks) {
        follow_tank(tank, frame);
    }
    for (const Unit& factory : field_.factories) {
        follow_factory(factory, frame);
    }
    for (const Unit& wreck : field_.wrecks) {
        follow_remains(wreck, Machine::Kind::Tank, frame);
    }
    for (const Unit& ruin : field_.ruins) {
        follow_remains(ruin, Machine::Kind::Factory, frame);
    }
    for (const Beacon& beacon : field_.beacons) {
        follow_beacon(beacon, frame);
    }
    for (auto figure = figures_.begin(); figure != figures_.end();) {
        figure = std::exchange(figure->second.present, false) ? std::next(figure)
                                                              : figures_.erase(figure);
    }
    follow_gunfire(frame.interpolated);
    sounds_.release(frame, jumped, cues);

    for (std::vector<Unit>* units : {&field_.tanks, &field_.wrecks}) {
        std::erase_if(*units, [this](const Unit& unit) { return !figures_.at(unit.id).on_map; });
    }
}

void Scenery::follow_fog(const hud::HudFrame& frame) {
    const protocol::Member* me = frame.member(frame.player);
    const auto has_any = [me](const std::vector<Unit>& units) {
        return std::ranges::count(units, me->side(), &Unit::side) > 0;
    };
    // One who is out sees what their team does, until that is out too.
    if (me == nullptr ||
        (frame.self() == nullptr && !has_any(field_.factories) && !has_any(field_.tanks))) {
        fog_.reset();
        return;
    }
    std::vector<Point> eyes;
    if (const Self* self = frame.self(); self != nullptr && !self->body.down) {
        eyes.push_back(self->body.position);
    }
    for (const Avatar& avatar : frame.interpolated.view.avatars) {
        const protocol::Member* member = frame.room->member(avatar.id);
        if (member != nullptr && allied(member->team, me->team)) {
            eyes.push_back(avatar.position);
        }
    }
    if (!fog_ || !fog_->fits()) {
        fog_.emplace(frame.maze());
    }
    fog_->follow(frame, field_, me->side(), eyes);
}

/// A View also holds what is about to come into sight, which only the first-person view needs.
bool Scenery::shows_on_map(const Unit& unit) const {
    return lit(cell_at(unit.position)) ||
           std::ranges::count(field_.factories, unit.owner, &Unit::owner) == 0;
}

Machine& Scenery::pose(const Unit& unit, Machine::Kind kind, const hud::HudFrame& frame) {
    const auto [entry, is_new] = figures_.try_emplace(unit.id);
    Figure& figure = entry->second;
    Machine& machine = figure.machine;
    if (is_new || machine.kind != kind) {
        machine = {kind, client::to_vec(unit.position), unit.heading.to_radians(),
                   unit.aim.to_radians()};
    }
    figure.present = true;
    figure.on_map = kind != Machine::Kind::Tank || shows_on_map(unit);
    paint_for(machine, unit.side, unit.owner, *frame.room);
    const protocol::Member* me = frame.viewer();
    machine.allegiance = me == nullptr             ? Allegiance::Neutral
                         : unit.side != me->side() ? Allegiance::Enemy
                         : unit.owner == me->id    ? Allegiance::Own
                                                   : Allegiance::Ally;
    machine.since_fired = Machine::long_ago;
    machine.since_struck = Machine::long_ago;
    machine.progress.reset();
    return machine;
}

void Scenery::follow_tank(const Unit& tank, const hud::HudFrame& frame) {
    // A whole number of turns of the wheels, at which the distance wraps unseen.
    constexpr float track_repeats = 3.6F;
    Machine& machine = pose(tank, Machine::Kind::Tank, frame);
    const glm::vec2 position = client::to_vec(tank.position);
    const float driven = glm::distance(std::exchange(machine.position, position), position);
    if (driven > 0) {
        sounds_.add(audio::Sound::Tracks, tank.position);
    }
    machine.travelled = std::fmod(machine.travelled + driven, track_repeats);
    machine.heading = swung(machine.heading, tank.heading.to_radians(), hull_swing * elapsed_);
    machine.aim = swung(machine.aim, tank.aim.to_radians(), turret_swing * elapsed_);
    machine.health = static_cast<float>(tank.health) / tank_health;
    machine.since_destroyed.reset();
    machine.opacity = 1;
}

void Scenery::follow_factory(const Unit& factory, const hud::HudFrame& frame) {
    Machine& machine = pose(factory, Machine::Kind::Factory, frame);
    const int whole =
        std::max({frame.room->match_rules.value_of(factory_health), factory.health, 1});
    machine.position = client::to_vec(factory.position);
    machine.health = static_cast<float>(factory.health) / static_cast<float>(whole);
    machine.shielded = factory.shield_seconds > 0;
    machine.since_destroyed.reset();
    const auto production = std::ranges::find(field_.production, factory.owner, &Production::owner);
    if (production != field_.production.end() && production->queued > 0) {
        machine.progress = static_cast<float>(production->percent) / 100;
        machine.progress_colour = ui::colours::accent;
    }
}

void Scenery::follow_remains(const Unit& unit, Machine::Kind kind, const hud::HudFrame& frame) {
    const bool tank = kind == Machine::Kind::Tank;
    Machine& machine = pose(unit, kind, frame);
    machine.position = client::to_vec(unit.position);
    if (!machine.since_destroyed) {
        machine.since_destroyed = static_cast<float>(unit.destroyed_for);
        if (unit.destroyed_for == 0) {
            sounds_.add(tank ? audio::Sound::TankExplosion : audio::Sound::FactoryExplosion,
                        unit.position);
        }
    }
    *machine.since_destroyed += elapsed_;
    if (tank) {
        machine.opacity =
            std::clamp(2 * (hud::seconds_of(wreck_lasts) - *machine.since_destroyed), 0.F, 1.F);
        figures_.at(unit.id).on_map = lit(cell_at(unit.position));
    }
}

void Scenery::follow_beacon(const Beacon& beacon, const hud::HudFrame& frame) {
    Machine machine{Machine::Kind::Beacon, client::to_vec(beacon.position)};
    const auto paint = [&](Side side) {
        const protocol::Member* member = member_of_side(side, *frame.room);
        paint_for(machine, side, member != nullptr ? member->id : PlayerId{}, *frame.room);
    };
    if (beacon.taker != Side::None) {
        paint(beacon.taker);
        machine.progress = static_cast<float>(beacon.percent) / 100;
        machine.progress_colour = machine.colour;
    }
    if (beacon.holder != Side::None) {
        paint(beacon.holder);
    } else {
        machine.colour = unheld_colour;
        machine.emblem.reset();
    }
    figures_[beacon.id] = {.machine = machine, .present = true};
}

void Scenery::follow_gunfire(const client::InterpolatedView& shown) {
    for (const Shot& shot : shown.view.shots) {
        const float age = hud::seconds_of(shown.now - shot.fired_at);
        if (!shot.shell || age < 0 || age > 0.5F) {
            continue;
        }
        // A shell names only its owner. It is from their nearest tank, which may have driven on.
        const Unit* gunner = nullptr;
        float nearest = 0.4F + 2.5F * age;
        for (const Unit& tank : field_.tanks) {
            if (tank.owner != shot.owner) {
                continue;
            }
            const float distance =
                glm::distance(client::to_vec(tank.position), client::to_vec(shot.origin));
            if (distance < nearest) {
                nearest = distance;
                gunner = &tank;
            }
        }
        if (gunner != nullptr) {
            figures_.at(gunner->id).machine.since_fired = age;
        }
    }
    for (const client::Impact& impact : shown.impacts) {
        if (const auto struck = impact.struck ? figures_.find(*impact.struck) : figures_.end();
            struck != figures_.end()) {
            float& since = struck->second.machine.since_struck;
            since = std::clamp(hud::seconds_of(impact.age), 0.F, since);
        }
    }
}

std::vector<Machine> Scenery::machines(std::span<const EntityId> selected, bool for_map) const {
    std::vector<Machine> shown;
    shown.reserve(figures_.size());
    for (const auto& [id, figure] : figures_) {
        if (figure.on_map || !for_map) {
            shown.push_back(figure.machine);
            shown.back().selected = std::ranges::binary_search(selected, id);
        }
    }
    return shown;
}

void Scenery::stage(const hud::HudFrame& frame, render::Scene& scene,
                    std::span<const EntityId> selected) const {
    scene.machines = machines(selected, false);
    if (const std::optional<Rally> rally = own_rally(frame)) {
        scene.props.push_back({render::Prop::Kind::Flag, rally->point, 0, rally->factory->colour,
                               rally->factory->emblem.value_or(0)});
    }
}

std::optional<Scenery::Rally> Scenery::own_rally(const hud::HudFrame& frame) const {
    if (!frame.player) {
        return std::nullopt;
    }
    const auto production = std::ranges::find(field_.production, *frame.player, &Production::owner);
    const auto factory = std::ranges::find(field_.factories, *frame.player, &Unit::owner);
    if (production == field_.production.end() || factory == field_.factories.end() ||
        cell_at(production->rally) == cell_at(factory->position)) {
        return std::nullopt;
    }
    return Rally{client::to_vec(production->rally), &figures_.at(factory->id).machine};
}

} // namespace mazewars::modes::siege
