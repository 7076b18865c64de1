#include "mazewars/hud/emblems.hpp"

#include "mazewars/render/palette.hpp"

namespace mazewars::hud {

int emblem_of(PlayerId id, Team team) {
    constexpr int emblems = 4;
    const int place = index_of(id);
    return team != Team::None
               ? emblem_of(team)
               : (place % render::player_colours + place / render::player_colours) % emblems;
}

void draw_emblem(ui::DrawList& list, ui::Vec centre, float radius, int emblem, Colour colour) {
    const auto corners = [&](int count) {
        std::vector<ui::Vec> points;
        points.reserve(count);
        for (int corner = 0; corner < count; ++corner) {
            const float turn = static_cast<float>(corner) / static_cast<float>(count) - 0.25F;
            points.push_back(centre + toward(2 * pi * turn) * (radius * 1.2F));
        }
        return points;
    };
    if (emblem == 0) {
        list.disc(centre, radius, colour);
    } else if (emblem == 3) {
        list.fill(ui::Rect::around(centre, 2 * radius, 0.7F * radius), colour);
        list.fill(ui::Rect::around(centre, 0.7F * radius, 2 * radius), colour);
    } else {
        list.polygon(corners(emblem == 1 ? 3 : 4), colour);
    }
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
