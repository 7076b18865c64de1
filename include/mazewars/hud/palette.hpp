// The colours and small shapes that every part of the HUD is drawn with.
#pragma once

#include "mazewars/protocol/room.hpp"
#include "mazewars/render/theme.hpp"
#include "mazewars/ui/draw_list.hpp"

#include <numbers>

namespace mazewars::hud {

inline constexpr float pi = std::numbers::pi_v<float>;
/// Between the HUD and the window's edge, in units.
inline constexpr float margin = 16;

/// Light on dark glass, or black on paper over a bright theme.
struct HudPalette {
    Colour plate = ui::colours::night.with_alpha(222);
    Colour edge = ui::colours::line;
    Colour text = ui::colours::text;
    Colour muted = ui::colours::muted;
    Colour accent = ui::colours::accent;
    Colour good = ui::colours::good;
    Colour warning = ui::colours::warning;
    Colour danger = ui::colours::danger;
    bool on_paper = false;

    /// A player's colour, made fit for text on a plate.
    [[nodiscard]] Colour legible(Colour colour) const;
};

[[nodiscard]] HudPalette palette_for(render::Theme theme);

[[nodiscard]] Colour colour_of(const protocol::Member& member);
/// Also for someone who has left.
[[nodiscard]] Colour colour_of(PlayerId id, const protocol::Room& room);

[[nodiscard]] Colour faded(Colour colour, float opacity);

/// The opacity of something that appears quickly at an `age` of 0, and has faded out at `lasts`.
[[nodiscard]] float presence(Duration age, Duration lasts);

/// `value` after `elapsed` on its way to `target`, covering most of the distance in `takes`.
[[nodiscard]] float eased(float value, float target, Duration elapsed, Duration takes);

[[nodiscard]] float seconds_of(std::chrono::duration<double> duration);

/// The unit vector at `radians` clockwise from the right.
[[nodiscard]] ui::Vec toward(float radians);

void draw_plate(ui::DrawList& list, ui::Rect rect, const HudPalette& palette, float opacity = 1);

/// One line on a plate of its own.
void draw_pill(ui::DrawList& list, ui::Vec centre, std::string_view text, ui::Font font,
               Colour colour, const HudPalette& palette, float opacity = 1);

/// In black or white, whichever shows on `ground`.
void draw_mark(ui::DrawList& list, ui::Vec centre, float radius, Mark mark, Colour ground);

/// A disc for a Sphere, a square for a Cube.
void draw_chip(ui::DrawList& list, ui::Vec centre, float radius, Role role, Colour colour);
/// A member's, with their mark, and an edge where a pale colour would be lost on paper.
void draw_chip(ui::DrawList& list, ui::Vec centre, float radius, const protocol::Member& member,
               const HudPalette& palette);

/// `rect`, filled from the left as far as `share` goes from 0 to 1.
void draw_bar(ui::DrawList& list, ui::Rect rect, float share, Colour colour,
              const HudPalette& palette);

/// A ring, drawn clockwise from its top as far as `share` goes from 0 to 1.
void draw_dial(ui::DrawList& list, ui::Vec centre, float radius, float share, Colour colour,
               float width);

[[nodiscard]] float keycap_width(const ui::Fonts& fonts, std::string_view key);
/// `left` is the middle of its left edge. Gives its width.
float draw_keycap(ui::DrawList& list, ui::Vec left, std::string_view key, const HudPalette& palette,
                  float opacity = 1);

} // namespace mazewars::hud
