#include "hud_selection.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace mazewars::modes::siege {

Holdings holdings_of(const protocol::Member& member, const Battlefield& field) {
    Holdings own{.player = member.id, .side = member.side()};
    const auto owned = [&](const auto& thing) { return thing.owner == member.id; };
    std::ranges::copy_if(field.tanks, std::back_inserter(own.tanks), owned);
    if (const auto factory = std::ranges::find_if(field.factories, owned);
        factory != field.factories.end()) {
        own.factory = *factory;
    }
    if (const auto production = std::ranges::find_if(field.production, owned);
        production != field.production.end()) {
        own.production = *production;
    }
    own.beacons = static_cast<int>(std::ranges::count(field.beacons, own.side, &Beacon::holder));
    return own;
}

UnitIds ids_of(std::span<const Unit> units) {
    UnitIds ids(units.size());
    std::ranges::transform(units, ids.begin(), &Unit::id);
    return ids;
}

const Unit* standing_unit(const Battlefield& field, EntityId id) {
    for (const std::vector<Unit>* units : {&field.tanks, &field.factories}) {
        if (const auto found = std::ranges::lower_bound(*units, id, {}, &Unit::id);
            found != units->end() && found->id == id) {
            return &*found;
        }
    }
    return nullptr;
}

std::optional<EntityId> unit_under(const Battlefield& field, glm::vec2 point, float slack) {
    const auto nearest = [point](const std::vector<Unit>& units, float reach) {
        std::optional<EntityId> best;
        for (const Unit& unit : units) {
            if (const float away = glm::distance(client::to_vec(unit.position), point);
                away < reach) {
                reach = away;
                best = unit.id;
            }
        }
        return best;
    };
    const std::optional<EntityId> tank = nearest(field.tanks, tank_radius.to_float() + slack);
    return tank ? tank : nearest(field.factories, factory_radius.to_float() + slack);
}

UnitIds tanks_within(std::span<const Unit> tanks, glm::vec2 corner, glm::vec2 opposite) {
    UnitIds ids;
    for (const Unit& tank : tanks) {
        const glm::vec2 at = client::to_vec(tank.position);
        const glm::vec2 nearest =
            glm::clamp(at, glm::min(corner, opposite), glm::max(corner, opposite));
        if (glm::distance(at, nearest) <= tank_radius.to_float()) {
            ids.push_back(tank.id);
        }
    }
    return ids;
}

std::vector<Unit> Selection::among(std::span<const Unit> own) const {
    std::vector<Unit> selected;
    std::ranges::copy_if(own, std::back_inserter(selected),
                         [this](const Unit& unit) { return has(unit.id); });
    return selected;
}

void Selection::set(UnitIds ids) {
    ids_ = std::move(ids);
    std::ranges::sort(ids_);
    ids_.erase(std::unique(ids_.begin(), ids_.end()), ids_.end());
}

void Selection::prune(const Battlefield& field) {
    const auto gone = [&field](EntityId id) { return standing_unit(field, id) == nullptr; };
    std::erase_if(ids_, gone);
    for (UnitIds& members : groups_) {
        std::erase_if(members, gone);
    }
}

std::optional<int> Selection::group_of(EntityId id) const {
    for (int place = 0; place < groups; ++place) {
        if (std::ranges::count(group(place), id) > 0) {
            return place;
        }
    }
    return std::nullopt;
}

} // namespace mazewars::modes::siege
