// Siege: build tanks at your factory, command them from above, and fight beside them.
//
// This is what the rules, the bots and the HUD share: the numbers, and what the entities mean.
#pragma once

#include "mazewars/maze/pvs.hpp"
#include "mazewars/rules/mode_spec.hpp"
#include "mazewars/rules/tuning.hpp"
#include "mazewars/rules/view.hpp"

namespace mazewars::modes::siege {

inline constexpr int max_tanks = 16;
inline constexpr int max_queue = 8;

inline constexpr OptionSpec build_seconds{.key = "build_seconds",
                                          .label = "Build seconds",
                                          .help = "How long a factory takes over a tank in siege.",
                                          .low = 1,
                                          .high = 30,
                                          .usual = 5};
inline constexpr OptionSpec start_tanks{.key = "start_tanks",
                                        .label = "Starting tanks",
                                        .help = "How many tanks each player begins siege with.",
                                        .low = 0,
                                        .high = max_tanks,
                                        .usual = 0};
inline constexpr OptionSpec factory_health{.key = "factory_health",
                                           .label = "Factory health",
                                           .help = "How many hits destroy a factory in siege.",
                                           .low = 10,
                                           .high = 250,
                                           .usual = 60,
                                           .step = 10,
                                           .goal = true};

inline constexpr int tank_health = 3;
/// Four tanks stand in a cell, one in each quarter, so none may look longer than half a cell.
inline constexpr Fixed tank_radius = 0.22_fx;
/// A factory stands in the middle of a floor cell. Anything can pass through it but shots.
inline constexpr Fixed factory_radius = 0.45_fx;
inline constexpr Fixed gun_range = 6_fx;
inline constexpr Tick gun_reload{40};
/// In Angle units a tick. An entity has only where its turret is to point; screens swing it there.
inline constexpr int turret_turn = Angle::turn / 24;
/// How far a tank or a factory sees along each axis, in cells.
inline constexpr int unit_sight = 7;

inline constexpr Tick respawn_takes = 5s;
inline constexpr Tick shield_lasts = 30s;
inline constexpr Tick wreck_lasts = 3s;

/// A side takes a beacon by being alone within this of it, with a tank or a body, for a time.
inline constexpr Fixed beacon_reach = 1.6_fx;
inline constexpr Tick beacon_takes = 3s;
/// How many percent faster each beacon makes its side build.
inline constexpr int beacon_bonus = 20;

/// Points rank the players, and do not decide who wins.
inline constexpr Points for_tank{.player = 10, .team = 10};
inline constexpr Points for_factory{.player = 200, .team = 200};
inline constexpr Points for_beacon{.player = 15, .team = 15};
inline constexpr Points for_hit{.player = 5, .team = 5};

/// An Award's cause.
enum Cause : std::uint8_t {
    /// Its `player` has one tank more, or one fewer.
    TankBuilt,
    TankLost,
    /// `against` is the owner's `Member::solo`, also in a team.
    TankDestroyed,
    FactoryDestroyed,
    /// `against` is the side that held it, if any.
    BeaconTaken,
    /// Its `player` is out.
    Eliminated,
};

/// An Order's verb.
enum Verb : std::uint8_t {
    SpawnTank,
    /// Takes the last tank off the queue.
    CancelTank,
    /// New tanks attack-move to `cell`.
    SetRally,
    /// `units` drive to `cell`, firing as they go and stopping only for what bars the way.
    Move,
    /// The same, but they stop to fight whatever comes in range.
    AttackMove,
    /// `units` go after `target`, a tank or a factory that their side can see.
    Attack,
    Stop,
    /// `units` keep near their owner's body.
    Follow,
};

/// An Entity's kind. `player` is its owner, if it has one.
enum Kind : std::uint8_t {
    /// `heading` is the hull's, `state` the health and `counter` the turret's aim in 256ths.
    TankEntity,
    /// The same, of a player with no factory. Everyone sees it, so that it cannot hide for ever.
    StrayTankEntity,
    /// `state` has the seconds of shield left, and `counter` the health.
    FactoryEntity,
    /// At the rally point. `state` is the length of the queue, and `counter` the first one's
    /// progress in percent.
    ProductionEntity,
    BeaconEntity,
    /// On a beacon that its `side` is taking. `counter` has the progress in percent.
    CaptureEntity,
    /// A tank or a factory that is destroyed keeps its id as one of these. `counter` has the whole
    /// seconds since, up to 3. A ruin stays.
    WreckEntity,
    RuinEntity,
};

/// A tank, a factory or what is left of one, as far as a View tells.
struct Unit {
    EntityId id{};
    Side side = Side::None;
    PlayerId owner{};
    Point position;
    Angle heading;
    Angle aim;
    int health = 0;
    int shield_seconds = 0;
    /// Whole seconds since it was destroyed, up to 3.
    int destroyed_for = 0;
};

struct Production {
    PlayerId owner{};
    /// At the factory if none is set.
    Point rally;
    int queued = 0;
    int percent = 0;
};

struct Beacon {
    EntityId id{};
    Point position;
    Side holder = Side::None;
    /// Who is taking it, if that is in sight.
    Side taker = Side::None;
    int percent = 0;
};

/// A View's entities by what they are, each list in order of id.
struct Battlefield {
    std::vector<Unit> tanks;
    std::vector<Unit> factories;
    std::vector<Unit> wrecks;
    std::vector<Unit> ruins;
    /// A player's own, while they have a factory. A spectator has everyone's.
    std::vector<Production> production;
    std::vector<Beacon> beacons;
};

/// Entities that make no sense are passed over, and every position is inside `maze`.
[[nodiscard]] Battlefield battlefield_in(const View& view, const Maze& maze);

/// Lifts the fog: the server decides by this what a side is sent, and a screen what to shade.
class Scouting {
public:
    /// `maze` must outlive it.
    explicit Scouting(const Maze& maze) : maze_(&maze) {}

    /// What a tank or a factory at `position` sees, and what a body does. Each is valid until the
    /// next call.
    [[nodiscard]] const CellSet& of_unit(Point position) {
        return near_.from(*maze_, cell_at(position)).cells();
    }
    [[nodiscard]] const CellSet& of_body(Point position) {
        return far_.from(*maze_, cell_at(position)).cells();
    }

private:
    const Maze* maze_;
    PvsCache near_{unit_sight};
    PvsCache far_{tuning::sight_range};
};

} // namespace mazewars::modes::siege
