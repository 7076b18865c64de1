#include "mazewars/hud/podium.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/emblems.hpp"
#include "mazewars/hud/palette.hpp"

#include <fmt/format.h>

#include <cmath>

namespace mazewars::hud {
namespace {

constexpr glm::vec2 onlooker{1.5F, 3.5F};
/// From the onlooker, who faces east: the winner in front, second on the left, third on the right.
constexpr std::array<glm::vec2, 3> podium_spots{{{0.86F, 0}, {1.3F, -0.58F}, {1.3F, 0.58F}}};
constexpr std::array<int, 3> podium_columns{1, 0, 2};

/// A room with a corridor that leads away behind the winner.
Maze make_hall() {
    Maze hall(12, 7);
    for (const Cell cell : hall.cells()) {
        if (!hall.on_border(cell) && (cell.x <= 4 ? cell.y >= 2 && cell.y <= 4 : cell.y == 3)) {
            hall.set(cell, Tile::Floor);
        }
    }
    return hall;
}

} // namespace

Podium::Podium(const protocol::Outcome& outcome, render::Theme theme)
    : theme_(theme), hall_(make_hall()) {
    for (const protocol::Standing& standing : outcome.players) {
        if (best_.size() < podium_spots.size() &&
            (outcome.teams.empty() || outcome.winners.empty() ||
             outcome.won(standing.member.side()))) {
            best_.push_back(standing);
        }
    }
    scene_.maze = &hall_;
    scene_.camera = {.position = onlooker, .field_of_view = 1.5F};
}

void Podium::draw(ui::DrawList& list, ui::Rect rect, Duration age) {
    const ui::Rect names = rect.cut_bottom(50, 6);
    scene_.clear();
    scene_.seconds = in_seconds(age);
    for (std::size_t place = 0; place < best_.size(); ++place) {
        const auto& [member, tally] = best_[place];
        const glm::vec2 spot = podium_spots.at(place);
        const float glance =
            0.4F * std::sin(seconds_of(age) * 0.9F + 2.1F * static_cast<float>(place));
        scene_.avatars.push_back({.shape = card_of(member.role).shape,
                                  .position = onlooker + spot,
                                  .heading = std::atan2(-spot.y, -spot.x) + glance,
                                  .colour = colour_of(member),
                                  .emblem = emblem_of(member.badge.mark)});

        const ui::Rect label = names.column(podium_columns.at(place), 3, 4);
        list.text(label.row(0, 2), member.name,
                  {{ui::Face::Bold, place == 0 ? 21.F : 17.F},
                   HudPalette{}.legible(colour_of(member)),
                   ui::Align::Centre});
        list.text(label.row(1, 2), fmt::format("{} points", tally.score),
                  {ui::type::small, place == 0 ? ui::colours::warning : ui::colours::muted,
                   ui::Align::Centre});
    }
    list.pixels(rect, [this](Canvas canvas) { renderer_.draw(scene_, theme_, canvas); });
    list.outline(rect, ui::colours::line);
}

} // namespace mazewars::hud
