#include "bot_eye.hpp"

#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars::modes::hunt {

const HuntSkill& hunt_skill(Skill skill) {
    static constexpr std::array<HuntSkill, skills.size()> by_skill{{
        {.places_tried = 1,
         .restlessness = 60,
         .alertness = 3,
         .hearing = 30,
         .rashness = 40,
         .greed = 5},
        {.places_tried = 60,
         .cheek = 10,
         .caution = 12,
         .alertness = 11,
         .hearing = 85,
         .rashness = 15,
         .nose = 6,
         .greed = 8},
        {.places_tried = 400,
         .restlessness = 50,
         .cheek = 30,
         .caution = 16,
         .alertness = 60,
         .hearing = 100,
         .rashness = 4,
         .nose = 12,
         .greed = 10,
         .dashes = true},
    }};
    return by_skill.at(static_cast<std::size_t>(skill));
}

int oddness(const Maze& maze, Cell cell) {
    const int ways = exits(maze, cell);
    if (ways <= 1) {
        return 1;
    }
    if (ways > 2) {
        return 2 * ways;
    }
    Cell between = cell;
    for (const Cell side : sides) {
        between = maze.is_floor(cell + side) ? between + side : between;
    }
    const bool bend = between != cell;
    // The corner of a room, which can be walked round; a bend, which then looks like a dead end.
    return !bend ? 5 : maze.is_floor(between) ? 2 : 4;
}

bool has_pickup(const View& view, Cell cell) {
    return std::ranges::any_of(pickups::pads_in(view), [&](const pickups::Pad& pad) {
        return pad.cell == cell && pad.stocked();
    });
}

std::optional<Cell> pickup_near(const bots::Situation& situation, const View& view, int limit) {
    std::vector<pickups::Pad> pads = pickups::pads_in(view);
    std::erase_if(pads, [&](const pickups::Pad& pad) {
        return !pad.stocked() || !suits(pad.power, situation.body.role) ||
               grid_distance(pad.cell, situation.here()) >= limit;
    });
    if (pads.empty()) {
        return std::nullopt;
    }
    for (const bots::NearbyCell& near : bots::floor_around(situation, limit)) {
        if (std::ranges::count(pads, near.cell, &pickups::Pad::cell) > 0) {
            return near.cell;
        }
    }
    return std::nullopt;
}

bool on_screen(const bots::Situation& situation, const View& view, Cell cell, Fixed reach) {
    const Point eye = situation.body.position;
    const Point centre = centre_of(cell);
    if (!within(eye, centre, reach) || !faces(eye, situation.body.heading, centre)) {
        return false;
    }
    const Point face = centre + (nearest_in(cell, eye) - centre) * 0.8_fx;
    return bots::unobstructed(situation.maze, view, eye, face);
}

} // namespace mazewars::modes::hunt
