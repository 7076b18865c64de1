#include "mazewars/hud/emblems.hpp"

#include "mazewars/hud/appearance.hpp"

namespace mazewars::hud {

int emblem_of(PlayerId id, Team team, const protocol::Room& room) {
    return team != Team::None ? emblem_of(team) : emblem_of(badge_of(id, room).mark);
}

void draw_emblem(ui::DrawList& list, ui::Vec centre, float radius, int emblem, Colour colour) {
    std::vector<ui::Vec> outline;
    // In radii and in turns clockwise from the right, with both ends included.
    const auto arc = [&](ui::Vec middle, float size, float from, float to, int steps) {
        for (int step = 0; step <= steps; ++step) {
            const float turn =
                from + (to - from) * static_cast<float>(step) / static_cast<float>(steps);
            outline.push_back(centre + (middle + toward(2 * pi * turn) * size) * radius);
        }
    };
    const auto bar = [&](float aside, float width, float height) {
        const ui::Vec at = centre + ui::Vec{aside * radius, 0};
        // A polygon, since a box would snap to pixels and lose its shape when small.
        const ui::Rect box = ui::Rect::around(at, width * radius, height * radius);
        list.polygon({box.corner(),
                      {box.right(), box.y},
                      {box.right(), box.bottom()},
                      {box.x, box.bottom()}},
                     colour);
    };
    switch (marks.at(static_cast<unsigned>(emblem) % marks.size())) {
    case Mark::Dot: list.disc(centre, 0.9F * radius, colour); return;
    case Mark::Ring: list.ring(centre, 0.82F * radius, colour, 0.42F * radius); return;
    case Mark::Cross:
        bar(0, 2.1F, 0.66F);
        bar(0, 0.66F, 2.1F);
        return;
    case Mark::Bars:
        bar(-0.56F, 0.56F, 1.8F);
        bar(0.56F, 0.56F, 1.8F);
        return;
    case Mark::Triangle: arc({0, 0.12F}, 1.2F, -0.25F, 5 / 12.F, 2); break;
    case Mark::Diamond:
        outline = {centre + ui::Vec{0, -1.2F} * radius, centre + ui::Vec{0.85F, 0} * radius,
                   centre + ui::Vec{0, 1.2F} * radius, centre + ui::Vec{-0.85F, 0} * radius};
        break;
    case Mark::Heart:
        arc({-0.52F, -0.36F}, 0.54F, 0.38F, 0.95F, 7);
        arc({0.52F, -0.36F}, 0.54F, 0.55F, 1.12F, 7);
        outline.push_back(centre + ui::Vec{0, 1.05F * radius});
        break;
    case Mark::Moon:
        arc({}, 1, 0.085F, 0.804F, 12);
        arc({0.55F, -0.2F}, 0.78F, 0.705F, 0.184F, 9);
        break;
    }
    list.polygon(std::move(outline), colour);
}

void draw_pennant(ui::DrawList& list, ui::Vec foot, float height, Colour colour,
                  const HudPalette& palette) {
    const ui::Vec top = foot - ui::Vec{0, height};
    const std::vector<ui::Vec> cloth{top, top + ui::Vec{0.8F, 0.3F} * height,
                                     top + ui::Vec{0, 0.6F} * height, top};
    const Colour edge = palette.plate.with_alpha(255);
    list.line(foot, top, edge, 4);
    list.polyline(cloth, edge, 3.5F);
    list.polygon(cloth, colour);
    list.line(foot, top, palette.text, 1.5F);
}

} // namespace mazewars::hud
