// What a bot knows of the battle: whose each thing in its View is, and how far from home.
#pragma once

#include "mazewars/bots/strategy.hpp"
#include "siege.hpp"

namespace mazewars::modes::siege {

/// One player's or one side's, each list in order of id.
struct Forces {
    std::vector<Unit> tanks;
    std::vector<Unit> factories;
};

/// A beacon, and what is known of its defence.
struct Outpost {
    Point position;
    /// Its side holds it.
    bool ours = false;
    /// The most enemy tanks that have been seen by it lately, and when.
    int guards = 0;
    Tick counted_at{};
};

/// How many of `units` are within `reach` of `point`, walls or no walls.
[[nodiscard]] int count_near(std::span<const Unit> units, Point point, Fixed reach);

class Intel {
public:
    explicit Intel(const bots::Briefing& briefing) : maze_(briefing.maze), id_(briefing.id) {}

    void update(const View& view, std::span<const PlayerId> allies);

    /// From home, through the maze. Beyond `horizon` it is a guess.
    [[nodiscard]] int steps_to(Point point) const;
    /// The cell that is `steps` from home on a shortest way to `goal`, or `goal` if that is nearer.
    /// It is home for a goal beyond the horizon.
    [[nodiscard]] Cell toward(Point goal, int steps) const;

    /// Bounds the one search that it makes, on a maze of any size.
    static constexpr int horizon = 200;

    Tick now{};
    /// None until it is seen to have a factory or a tank.
    Side side = Side::None;
    /// Where its factory is or was, or else where it first had a tank.
    Cell home;
    Forces own;
    Forces allied;
    Forces enemy;
    std::vector<Point> enemy_bodies;
    std::optional<Production> production;
    std::vector<Outpost> outposts;
    /// When its factory last lost health.
    Tick struck_at = Tick::min();

private:
    void find_home(const Battlefield& field);
    void watch_beacons(std::span<const Beacon> beacons);

    const Maze& maze_;
    PlayerId id_;
    std::vector<std::uint8_t> steps_;
};

} // namespace mazewars::modes::siege
