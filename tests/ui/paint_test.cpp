#include "mazewars/base/random.hpp"
#include "support/block_fonts.hpp"
#include "support/catch.hpp"
#include "ui/blend.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace mazewars::ui {
namespace {

const test::BlockFonts block_fonts;
constexpr Colour white{255, 255, 255};

Image painted(const std::function<void(DrawList&)>& draw, float scale = 1) {
    DrawList list(block_fonts);
    list.start({100, 100}, scale);
    draw(list);
    Image image = Image::filled(static_cast<int>(100 * scale), static_cast<int>(100 * scale));
    paint(list, image.canvas());
    return image;
}

/// In square units.
double area_lit(const std::function<void(DrawList&)>& draw, float scale) {
    double sum = 0;
    for (const Pixel pixel : painted(draw, scale).pixels) {
        sum += Colour::of(pixel).g / 255.0;
    }
    return sum / (scale * scale);
}

TEST_CASE("each shape covers its true area at any scale") {
    const float scale = GENERATE(1.F, 2.F, 3.F);
    constexpr double pi = std::numbers::pi;
    const auto covers = [scale](double area, const std::function<void(DrawList&)>& draw) {
        CHECK(area_lit(draw, scale) == Approx(area).epsilon(0.015));
    };
    covers(40 * 30, [](DrawList& list) { list.fill({10, 10, 40, 30}, white); });
    covers(40 * 30 - (4 - pi) * 100,
           [](DrawList& list) { list.fill({10, 10, 40, 30}, white, 10); });
    covers(40 * 30 - 36 * 26, [](DrawList& list) { list.outline({10, 10, 40, 30}, white, 0, 2); });
    covers(pi * 400, [](DrawList& list) { list.disc({50.3F, 49.6F}, 20, white); });
    covers(2 * pi * 20 * 3, [](DrawList& list) { list.ring({50.3F, 49.6F}, 20, white, 3); });
    covers(pi * 30 * 2 + pi, [](DrawList& list) { list.arc({50, 50}, 30, 0, 3.1416F, white, 2); });
    covers(50 * 4 + pi * 4, [](DrawList& list) { list.line({10, 10}, {40, 50}, white, 4); });
    covers(1200, [](DrawList& list) { list.polygon({{10, 10}, {70, 20}, {10, 50}}, white); });
    covers(400, [](DrawList& list) { list.fade({10, 10, 40, 20}, white, white.with_alpha(0)); });
}

TEST_CASE("a translucent line is no darker where it crosses itself") {
    const Image image = painted([](DrawList& list) {
        list.polyline({{10, 50}, {90, 50}, {50, 90}, {50, 10}}, white.with_alpha(128), 6);
    });
    CHECK(image.at(50, 50) == image.at(20, 50));
    CHECK(Colour::of(image.at(50, 50)).g == 128);
}

TEST_CASE("blending four pixels at once gives what blending each does") {
    Random random(1);
    for (int round = 0; round < 300; ++round) {
        std::array<Pixel, 4> together{};
        std::array<Pixel, 4> over{};
        for (int i = 0; i < 4; ++i) {
            together[i] = static_cast<Pixel>(random.next());
            over[i] = static_cast<Pixel>(random.next());
        }
        std::array apart = together;
        const auto opacity = static_cast<std::uint8_t>(random.below(256));
        blend_pixels(together.data(), over.data(), 4, opacity);
        for (int i = 0; i < 4; ++i) {
            blend_pixels(&apart[i], &over[i], 1, opacity);
        }
        REQUIRE(together == apart);
    }
}

void draw_every_shape(DrawList& list, Rect rect) {
    const auto image = std::make_shared<const Image>(Image::filled(3, 5, colours::good));
    list.glow(rect, colours::accent, 5, 9);
    list.fill(rect, colours::panel, 6);
    list.outline(rect, white, 6, 2);
    list.fade(rect, colours::danger.with_alpha(90), colours::good.with_alpha(20));
    list.disc(rect.corner(), rect.w / 3, colours::warning);
    list.ring(rect.centre(), rect.h / 2, white, 2);
    list.line(rect.corner(), {rect.right(), rect.bottom()}, colours::accent, 3);
    list.polygon({rect.corner(), rect.centre(), {rect.x, rect.bottom()}}, white.with_alpha(99));
    list.icon(rect, icons::eye, white);
    list.text_at(rect.centre(), "text");
    list.image(rect.inset(9), image, 77);
}

TEST_CASE("clipping changes nothing inside the clip and leaves all outside it") {
    Random random(2);
    const auto between = [&](int low, int high) {
        return static_cast<float>(random.between(low, high));
    };
    for (int round = 0; round < 60; ++round) {
        const Rect rect{between(-300, 900) / 10, between(-300, 900) / 10, between(0, 80),
                        between(0, 80)};
        const Rect clip{between(0, 60), between(0, 60), between(3, 40), between(3, 40)};
        const auto draw = [&](DrawList& list) {
            draw_every_shape(list, rect);
            list.pixels(rect,
                        [](Canvas canvas) { canvas.row(canvas.height / 2)[canvas.width / 2] = 7; });
        };
        Image expected = painted(draw);
        for (int i = 0; i < 100 * 100; ++i) {
            const int row = i / 100;
            if (!clip.contains({static_cast<float>(i % 100), static_cast<float>(row)})) {
                expected.pixels[i] = Colour{}.pixel();
            }
        }
        const Image clipped = painted([&](DrawList& list) {
            list.push_clip(clip);
            draw(list);
        });
        REQUIRE((clipped == expected));
    }
}

TEST_CASE("shapes that are far off or not numbers leave the picture alone") {
    const float wild = GENERATE(1e30F, -1e30F, std::numeric_limits<float>::infinity(),
                                std::numeric_limits<float>::quiet_NaN());
    const Image image =
        painted([wild](DrawList& list) { draw_every_shape(list, {wild, wild, 30, 30}); });
    CHECK((image == Image::filled(100, 100)));
}

TEST_CASE("text wraps between words, at line feeds, and inside a word that is too long") {
    using Lines = std::vector<std::string_view>;
    constexpr Font two_wide{Face::Text, 4};
    CHECK(wrapped(block_fonts, "one two three", two_wide, 14) == Lines{"one two", "three"});
    CHECK(wrapped(block_fonts, "a\n\nb", two_wide, 14) == Lines{"a", "", "b"});
    CHECK(wrapped(block_fonts, "日本語です", two_wide, 6) == Lines{"日本語", "です"});
    CHECK(wrapped(block_fonts, "ab", two_wide, 0) == Lines{"a", "b"});
    CHECK(elided(block_fonts, "abcdef", two_wide, 12) == "abcdef");
    CHECK(elided(block_fonts, "abcdef", two_wide, 11) == "abcd…");
}

TEST_CASE("no window or UI scale leaves fewer units than layouts count on") {
    for (const auto& [width, height] :
         {std::pair{640, 400}, {800, 600}, {1920, 1080}, {3440, 1440}, {1080, 1920}}) {
        for (const float preference : {0.75F, 1.F, 2.F}) {
            const float scale = pixels_per_unit(width, height, preference);
            CHECK(static_cast<float>(width) / scale >= smallest_window.x - 0.01F);
            CHECK(static_cast<float>(height) / scale >= smallest_window.y - 0.01F);
        }
    }
    CHECK(pixels_per_unit(3840, 2160) == 2 * pixels_per_unit(1920, 1080));
}

} // namespace
} // namespace mazewars::ui
