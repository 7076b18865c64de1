#include "mazewars/screens/logo.hpp"

#include <array>
#include <cmath>

namespace mazewars::screens {
namespace {

/// In the letters' own measure: the two words, and the room for their glow.
constexpr ui::Vec logo_size{25.5, 18};
constexpr float logo_margin = 2;

using Glyph = std::vector<std::vector<ui::Vec>>;

/// The strokes of a letter of the title, six high, as a vector display would trace them.
Glyph logo_letter(char letter) {
    switch (letter) {
    case 'M': return {{{0, 6}, {0, 0}, {2.5, 3.25}, {5, 0}, {5, 6}}};
    case 'W': return {{{0, 0}, {0, 6}, {2.5, 2.75}, {5, 6}, {5, 0}}};
    case 'A': return {{{0, 6}, {0, 1.5}, {1.5, 0}, {4, 0}, {4, 6}}, {{0, 3.75}, {4, 3.75}}};
    case 'Z': return {{{0, 0}, {4, 0}, {4, 1}, {0, 5}, {0, 6}, {4, 6}}};
    case 'E': return {{{4, 0}, {0, 0}, {0, 6}, {4, 6}}, {{0, 3}, {3, 3}}};
    case 'R':
        return {{{0, 6}, {0, 0}, {3, 0}, {4, 1}, {4, 2.5}, {3, 3.5}, {0, 3.5}}, {{2, 3.5}, {4, 6}}};
    default:
        return {{{4, 0}, {1, 0}, {0, 1}, {0, 2}, {1, 3}, {3, 3}, {4, 4}, {4, 5}, {3, 6}, {0, 6}}};
    }
}

/// Paints the list as light on black, and makes the black clear.
Image as_light(const ui::DrawList& list) {
    Image image = Image::filled(static_cast<int>(list.window().w * list.scale()),
                                static_cast<int>(list.window().h * list.scale()));
    ui::paint(list, image.canvas());
    for (Pixel& pixel : image.pixels) {
        const Colour light = Colour::of(pixel);
        const std::uint8_t most = std::max({light.r, light.g, light.b});
        const auto full = [most](int channel) {
            return static_cast<std::uint8_t>(channel * 255 / std::max(1, int{most}));
        };
        pixel = Colour{full(light.r), full(light.g), full(light.b), most}.pixel();
    }
    return image;
}

/// `width` pixels across, and clear wherever it does not glow.
Image paint_logo(const ui::Fonts& fonts, int width) {
    ui::DrawList list(fonts);
    list.start(logo_size, (static_cast<float>(width) + 0.5F) / logo_size.x);
    const auto trace = [&](std::string_view word, float top, Colour colour, float thickness) {
        ui::Vec corner{logo_margin, top};
        for (const char letter : word) {
            for (std::vector<ui::Vec>& stroke : logo_letter(letter)) {
                for (ui::Vec& point : stroke) {
                    point = point + corner;
                }
                list.polyline(std::move(stroke), colour, thickness);
            }
            corner.x += letter == word.front() ? 6.5F : 5.5F;
        }
    };
    for (const auto& [word, top, colour] : {std::tuple{"MAZE", logo_margin, ui::colours::accent},
                                            {"WARS", logo_margin + 8, Colour::rgb(0xff5fb4)}}) {
        for (int layer = 0; layer < 9; ++layer) {
            const float thickness = 2.6F * std::pow(0.8F, static_cast<float>(layer));
            trace(word, top, colour.with_alpha(static_cast<std::uint8_t>(6 + 3 * layer)),
                  thickness);
        }
        trace(word, top, colour, 0.34F);
        trace(word, top, mix(colour, {255, 255, 255}, 0.8F), 0.14F);
    }
    return as_light(list);
}

} // namespace

void Logo::draw(ui::DrawList& list, ui::Rect rect, ui::Align align) {
    const float measure = rect.h / logo_size.y;
    const int pixels = std::max(2, static_cast<int>(logo_size.x * measure * list.scale()));
    if (!image_ || image_->width != pixels) {
        image_ = std::make_shared<const Image>(paint_logo(list.fonts(), pixels));
    }
    ui::Rect place = ui::Rect::around(rect.centre(), static_cast<float>(pixels) / list.scale(),
                                      static_cast<float>(image_->height) / list.scale());
    if (align == ui::Align::Left) {
        place.x = rect.x - logo_margin * measure;
    }
    list.image(place, image_);
}

Image game_icon(const ui::Fonts& fonts, int side) {
    ui::DrawList list(fonts);
    list.start({24, 24}, (static_cast<float>(side) + 0.5F) / 24);
    list.fill(list.window(), ui::colours::night);
    for (const ui::Vec corner : {ui::Vec{0, 0}, {24, 0}, {0, 24}, {24, 24}}) {
        list.line(corner, {12, 12}, ui::colours::accent, 0.9F);
    }
    list.disc({12, 12}, 8.5F, ui::colours::text);
    list.disc({13, 11.5F}, 4.8F, mix(ui::colours::accent, ui::colours::night, 0.3F));
    list.disc({13.3F, 11.4F}, 2.4F, ui::colours::night);
    Image icon = Image::filled(side, side);
    ui::paint(list, icon.canvas());
    return icon;
}

} // namespace mazewars::screens
