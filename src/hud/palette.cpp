#include "mazewars/hud/palette.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/emblems.hpp"

#include <cmath>

namespace mazewars::hud {
namespace {

constexpr ui::Font keycap_font{ui::Face::MonoBold, 12};
constexpr float keycap_height = 20;

float luminance(Colour colour) {
    return static_cast<float>(54 * colour.r + 183 * colour.g + 19 * colour.b) / (256 * 255);
}

} // namespace

Colour HudPalette::legible(Colour colour) const {
    const float light = luminance(colour);
    if (on_paper) {
        return mix(colour, {0, 0, 0}, std::max(0.F, 1 - 0.36F / light));
    }
    return mix(colour, {255, 255, 255}, std::max(0.F, (0.62F - light) / (1 - light)));
}

HudPalette palette_for(render::Theme theme) {
    if (!render::is_bright(theme)) {
        return {};
    }
    return {.plate = Colour::rgb(0xfffefb).with_alpha(240),
            .edge = Colour::rgb(0x1c1c20),
            .text = Colour::rgb(0x101014),
            .muted = Colour::rgb(0x555b66),
            .accent = Colour::rgb(0x00707a),
            .good = Colour::rgb(0x0d7a35),
            .warning = Colour::rgb(0xa35a00),
            .danger = Colour::rgb(0xc4162e),
            .on_paper = true};
}

Colour colour_of(const protocol::Member& member) {
    return member_colour(member.badge.colour, member.team);
}

Colour colour_of(PlayerId id, const protocol::Room& room) {
    const protocol::Member* member = room.member(id);
    return member_colour(id, member != nullptr ? member->team : Team::None, room);
}

Colour faded(Colour colour, float opacity) {
    const float alpha = static_cast<float>(colour.a) * std::clamp(opacity, 0.F, 1.F);
    return colour.with_alpha(static_cast<std::uint8_t>(alpha));
}

float presence(Duration age, Duration lasts) {
    const float fading = std::min(0.5F, seconds_of(lasts) / 2);
    const float arriving = age < 0s ? 0 : 0.4F + seconds_of(age) / 0.12F;
    return std::clamp(std::min(arriving, seconds_of(lasts - age) / fading), 0.F, 1.F);
}

float eased(float value, float target, Duration elapsed, Duration takes) {
    const float left = (value - target) * std::exp(-3 * seconds_of(elapsed) / seconds_of(takes));
    return std::abs(left) < 0.005F ? target : target + left;
}

float seconds_of(std::chrono::duration<double> duration) {
    return static_cast<float>(duration.count());
}

ui::Vec toward(float radians) {
    return {std::cos(radians), std::sin(radians)};
}

void draw_plate(ui::DrawList& list, ui::Rect rect, const HudPalette& palette, float opacity) {
    list.fill(rect, faded(palette.plate, opacity), ui::corner_radius);
    list.outline(rect, faded(palette.edge, opacity), ui::corner_radius);
}

void draw_pill(ui::DrawList& list, ui::Vec centre, std::string_view text, ui::Font font,
               Colour colour, const HudPalette& palette, float opacity) {
    if (opacity <= 0) {
        return;
    }
    const float width = list.fonts().width(text, font) + font.size * 1.3F;
    draw_plate(list, ui::Rect::around(centre, width, font.size * 1.65F), palette, opacity);
    list.text_at(centre, text, {font, faded(colour, opacity), ui::Align::Centre});
}

void draw_mark(ui::DrawList& list, ui::Vec centre, float radius, Mark mark, Colour ground) {
    draw_emblem(list, centre, radius, emblem_of(mark),
                luminance(ground) < 0.45F ? Colour{255, 255, 255} : ui::colours::night);
}

void draw_chip(ui::DrawList& list, ui::Vec centre, float radius, Role role, Colour colour) {
    if (card_of(role).round) {
        list.disc(centre, radius, colour);
    } else {
        list.fill(ui::Rect::around(centre, 1.8F * radius, 1.8F * radius), colour, 1);
    }
}

void draw_chip(ui::DrawList& list, ui::Vec centre, float radius, const protocol::Member& member,
               const HudPalette& palette) {
    if (palette.on_paper) {
        draw_chip(list, centre, radius + 1, member.role, palette.edge);
    }
    draw_chip(list, centre, radius, member.role, colour_of(member));
    draw_mark(list, centre, 0.64F * radius, member.badge.mark, colour_of(member));
}

void draw_bar(ui::DrawList& list, ui::Rect rect, float share, Colour colour,
              const HudPalette& palette) {
    list.fill(rect, faded(palette.muted, 0.25F), rect.h / 2);
    rect.w *= std::clamp(share, 0.F, 1.F);
    list.fill(rect, colour, rect.h / 2);
}

void draw_dial(ui::DrawList& list, ui::Vec centre, float radius, float share, Colour colour,
               float width) {
    list.arc(centre, radius, -pi / 2, (2 * share - 0.5F) * pi, colour, width);
}

float keycap_width(const ui::Fonts& fonts, std::string_view key) {
    return std::max(keycap_height, fonts.width(key, keycap_font) + 12);
}

float draw_keycap(ui::DrawList& list, ui::Vec left, std::string_view key, const HudPalette& palette,
                  float opacity) {
    const ui::Rect cap{left.x, left.y - keycap_height / 2, keycap_width(list.fonts(), key),
                       keycap_height};
    list.fill(cap, faded(palette.muted, 0.16F * opacity), 3);
    list.outline(cap, faded(palette.muted, 0.8F * opacity), 3);
    list.text_at(cap.centre(), key, {keycap_font, faded(palette.text, opacity), ui::Align::Centre});
    return cap.w;
}

} // namespace mazewars::hud
