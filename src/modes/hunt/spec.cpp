#include "hunt.hpp"

#include <algorithm>

namespace mazewars::modes::hunt {
namespace {

using Visibility = EntityKind::Visibility;

/// By Kind.
constexpr std::array<EntityKind, 7> entity_kinds{{{Visibility::Everywhere},
                                                  {Visibility::Everywhere},
                                                  {Visibility::Everywhere},
                                                  {Visibility::Private},
                                                  {Visibility::Private},
                                                  {Visibility::Private},
                                                  {Visibility::Private}}};

constexpr std::array<Column, 2> columns{
    {{Hidden, "seconds_hidden", "Hidden"}, {Survived, "survived", "Lasted"}}};

constexpr std::array match_options{rounds, hide_seconds, seek_seconds};

void note_private(Report& report, const Entity& entity) {
    if (entity.kind == HiderStatus) {
        report.flags = entity.state;
        report.unpaid = entity.counter;
    } else if (entity.kind == GunLock) {
        report.locked_for = std::min(Tick(entity.counter), lock_lasts);
    } else if (entity.kind == CallHeard && entity.state < Call::rings.size()) {
        report.calls.push_back(
            {{cell_at(entity.position), entity.heading, entity.state}, entity.counter});
    } else if (entity.kind == SeekerHeard) {
        report.seekers.push_back(cell_at(entity.position));
    }
}

} // namespace

constexpr ModeSpec spec{.summary = "Hide as a wall, or seek the wall that is not on your map.",
                        .options = match_options,
                        .entity_kinds = entity_kinds,
                        .columns = columns,
                        .deals_roles = true,
                        .allied_role = seeker,
                        .spoiled_by_watching = true};

int automatic_rounds(const MatchSize& size) {
    return std::clamp(size.players, 2, rounds_in_a_turn);
}

Call Call::between(Cell listener, Cell source) {
    constexpr int sector = Angle::turn / bearings;
    const Cell offset = source - listener;
    const Angle exact = mazewars::bearing(centre_of(source) - centre_of(listener));
    const int square = offset.x * offset.x + offset.y * offset.y;
    return {listener, Angle::units((exact + Angle::units(sector / 2)).raw / sector * sector),
            static_cast<int>(std::ranges::count_if(
                rings, [&](int radius) { return square > radius * radius; }))};
}

bool Report::hides(PlayerId id) const {
    return std::ranges::find(hiders, id, &Hider::id) != hiders.end();
}

Report report_of(const View& view, std::optional<PlayerId> player) {
    Report report;
    report.hiders.reserve(view.entities.size());
    for (const Entity& entity : view.entities) {
        if (entity.kind == PhaseClock && entity.state <= static_cast<int>(RoundPhase::Interval)) {
            report.phase = static_cast<RoundPhase>(entity.state);
            report.seconds_left = entity.counter;
        } else if (entity.kind == RoundCount) {
            report.round = entity.state;
            report.seconds_to_call = entity.counter;
        } else if (entity.kind == HiderMark && entity.player) {
            report.hiders.push_back({*entity.player, entity.position});
        } else if (player && entity.player == player) {
            note_private(report, entity);
        }
    }
    return report;
}

bool faces(Point eye, Angle heading, Point point) {
    const Point ahead = direction(heading);
    return abs(dot(point - eye, right_of(ahead))) <= dot(point - eye, ahead) + 0.5_fx;
}

} // namespace mazewars::modes::hunt
