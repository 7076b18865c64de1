#include "hud_scenery_fog.hpp"

#include <algorithm>
#include <utility>

namespace mazewars::modes::siege {
namespace {

constexpr int full_light = 255;

/// What is laid over a cell, from fog at a `light` of 0 to full light. A dark theme's floor is all
/// but black, so there the fog shows by the lit floor being lighter.
Pixel fog_shade(int light, bool on_paper) {
    const float share = static_cast<float>(light) / full_light;
    if (on_paper) {
        return hud::faded(Colour::rgb(0x7c8294), 0.34F * (1 - share)).pixel();
    }
    const float dark = 0.38F * (1 - share);
    const float pale = 0.14F * share;
    const Colour colour = mix(Colour::rgb(0x030409), Colour::rgb(0xb4c4ff), pale / (dark + pale));
    return hud::faded(colour.with_alpha(255), dark + pale).pixel();
}

void sort_without_repeats(std::vector<Cell>& cells) {
    std::ranges::sort(cells);
    cells.erase(std::ranges::unique(cells).begin(), cells.end());
}

} // namespace

Fog::Fog(const Maze& maze) : maze_(&maze), scouting_(maze), lit_(maze) {}

void Fog::follow(const hud::HudFrame& frame, const Battlefield& field, Side side,
                 std::span<const Point> eyes) {
    constexpr float lifts_in = 0.15F;
    constexpr float falls_in = 0.6F;
    const bool on_paper = frame.palette.on_paper;
    const bool afresh = std::exchange(on_paper_, on_paper) != on_paper || !shade_;
    if (afresh) {
        shade_ = std::make_shared<Image>(
            Image::filled(maze_->width(), maze_->height(), Colour::of(fog_shade(0, on_paper))));
        light_.assign(maze_->area(), 0);
        unshaded_.clear();
    }
    std::vector<Cell> units;
    std::vector<Cell> bodies;
    for (const std::vector<Unit>* kind : {&field.tanks, &field.factories}) {
        for (const Unit& unit : *kind) {
            if (unit.side == side) {
                units.push_back(cell_at(unit.position));
            }
        }
    }
    for (const Point eye : eyes) {
        if (maze_->contains(cell_at(eye))) {
            bodies.push_back(cell_at(eye));
        }
    }
    sort_without_repeats(units);
    if (afresh || units != units_ || bodies != bodies_) {
        units_ = std::move(units);
        bodies_ = std::move(bodies);
        look();
    }

    const auto step = [&](float takes) {
        return afresh ? full_light
                      : 1 + static_cast<int>(full_light * hud::seconds_of(frame.elapsed) / takes);
    };
    const int lift = step(lifts_in);
    const int fall = step(falls_in);
    std::erase_if(unshaded_, [&](Cell cell) {
        std::uint8_t& light = light_[maze_->index(cell)];
        const int wanted = std::clamp(light + (lit(cell) ? lift : -fall), 0, full_light);
        if (std::exchange(light, static_cast<std::uint8_t>(wanted)) != wanted) {
            shade_->at(cell.x, cell.y) = fog_shade(wanted, on_paper);
        }
        return wanted == 0;
    });
}

void Fog::look() {
    lit_.fill(false);
    for (const Cell cell : units_) {
        reveal(scouting_.of_unit(centre_of(cell)));
    }
    for (const Cell cell : bodies_) {
        reveal(scouting_.of_body(centre_of(cell)));
    }
}

void Fog::reveal(const CellSet& floor) {
    const auto [low, high] = floor.bounds();
    for (const Cell offset : CellRange{high.x - low.x + 1, high.y - low.y + 1}) {
        const Cell cell = low + offset;
        if (!floor.contains(cell) || lit(cell)) {
            continue;
        }
        reveal(cell);
        for (const Cell around : CellRange{3, 3}) {
            const Cell wall = cell + around - Cell{1, 1};
            if (maze_->contains(wall) && maze_->is_wall(wall) && !lit(wall)) {
                reveal(wall);
            }
        }
    }
}

void Fog::reveal(Cell cell) {
    lit_.add(cell);
    if (light_[maze_->index(cell)] == 0) {
        unshaded_.push_back(cell);
    }
}

} // namespace mazewars::modes::siege
