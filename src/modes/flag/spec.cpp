#include "flag.hpp"

#include <algorithm>

namespace mazewars::modes::flag {
namespace {

using enum EntityKind::Visibility;

/// By Kind.
constexpr std::array<EntityKind, 5> entity_kinds{
    {{Everywhere}, {Everywhere}, {Everywhere}, {InSight}, {Everywhere}}};

constexpr std::array<Column, 2> columns{
    {{Captured, "captures", "Flags"}, {Returned, "returns", "Returns"}}};

void note(FlagReport& flag, const Entity& entity) {
    switch (entity.kind) {
    case FlagDropped:
        flag.state = FlagReport::State::Dropped;
        flag.position = entity.position;
        flag.seconds_left = entity.counter;
        break;
    case FlagCarried:
        flag.state = FlagReport::State::Carried;
        flag.position = entity.position;
        flag.in_sight = true;
        flag.heading = entity.heading;
        flag.carrier = entity.player;
        break;
    case CarrierBlip:
        flag.state = FlagReport::State::Carried;
        flag.position = flag.in_sight ? flag.position : entity.position;
        flag.carrier = entity.player;
        flag.last_blip = entity.position;
        flag.blips = entity.counter;
        break;
    default: break;
    }
}

} // namespace

constexpr ModeSpec spec{.summary =
                            "Bring an enemy flag to your own base, while your own flag is at home.",
                        .least_teams = 2,
                        .score_unit = "capture",
                        .options = {&captures, 1},
                        .entity_kinds = entity_kinds,
                        .columns = columns};

std::vector<FlagReport> flags_in(const View& view) {
    std::vector<FlagReport> flags;
    // The bases have the lowest ids, and so come first.
    for (const Entity& entity : view.entities) {
        const auto team = static_cast<Team>(entity.state);
        const auto known = std::ranges::find(flags, team, &FlagReport::team);
        if (known != flags.end()) {
            note(*known, entity);
        } else if (entity.kind == BasePad && entity.state >= 1 && entity.state <= max_teams) {
            flags.push_back({.team = team, .base = entity.position, .position = entity.position});
        }
    }
    return flags;
}

} // namespace mazewars::modes::flag
