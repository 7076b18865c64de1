#include "mazewars/hud/finale.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/hud/palette.hpp"
#include "mazewars/render/palette.hpp"

#include <cmath>

namespace mazewars::hud {

float finale_dimming(Duration age) {
    return 0.4F * std::min(1.F, seconds_of(age) / 0.5F);
}

void draw_finale(ui::DrawList& list, const Verdict& verdict, Duration age) {
    const ui::Rect window = list.window();
    if (verdict.kind == Verdict::Kind::Won) {
        draw_confetti(list, window, age);
    }
    const float open = 1 - std::exp(-12 * seconds_of(age));
    // Above the middle, where the last hit is to be seen.
    const ui::Vec centre{window.centre().x, window.h * 0.24F};
    const ui::Rect band = ui::Rect::around(centre, window.w, 160 * open);
    const Colour colour = HudPalette{}.legible(verdict.colour);
    list.fill(band, ui::colours::night.with_alpha(228));
    for (const float y : {band.y, band.bottom() - 2}) {
        list.fade({0, y, window.w / 2, 2}, colour.with_alpha(0), colour);
        list.fade({window.w / 2, y, window.w / 2, 2}, colour, colour.with_alpha(0));
    }
    list.push_clip(band);
    list.text(ui::Rect::around(centre - ui::Vec{0, 20}, window.w - 2 * margin, 80),
              verdict.headline, {{ui::Face::Bold, 66}, colour, ui::Align::Centre});
    list.text_at(centre + ui::Vec{0, 46}, verdict.detail,
                 {ui::type::heading, ui::colours::text, ui::Align::Centre});
    list.pop_clip();
}

void draw_confetti(ui::DrawList& list, ui::Rect rect, Duration age) {
    constexpr int pieces = 110;
    const float seconds = seconds_of(age);
    // The same seed at every frame makes each piece keep its own course.
    Random random(1);
    const auto share = [&] { return static_cast<float>(random.below(1000)) / 1000; };
    list.push_clip(rect);
    for (int piece = 0; piece < pieces; ++piece) {
        const float across = share();
        const float speed = 0.3F + 0.45F * share();
        const float down = seconds * speed - 0.7F * share() + 0.1F;
        const float spin = seconds * (3 + 6 * share());
        if (down > 0 && down < 1) {
            const ui::Vec at{rect.x + rect.w * across + 14 * std::sin(spin / 2),
                             rect.y + rect.h * down};
            const ui::Vec along = toward(spin / 2 + across * 40) * 6;
            const ui::Vec side = ui::Vec{-along.y, along.x} * (0.6F * std::sin(spin));
            list.polygon(
                {at - along - side, at + along - side, at + along + side, at - along + side},
                render::player_colour(piece));
        }
    }
    list.pop_clip();
}

} // namespace mazewars::hud
