#include "mazewars/screens/main_menu.hpp"

#include "mazewars/base/installation.hpp"

#include <array>
#include <cmath>

namespace mazewars::screens {
namespace {

using Pen = std::vector<std::vector<ui::Vec>>;

/// The strokes of a letter of the title, six high, as a vector display would trace them.
Pen logo_letter(char letter) {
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

/// In the letters' own measure: the two words, and the room for their glow.
constexpr ui::Vec logo_size{25.5, 18};
constexpr float logo_margin = 2;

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

struct MenuEntry {
    std::string_view label;
    std::string_view hint;
    Intent intent;
};

bool menu_entry(ui::Form& form, ui::Rect rect, const MenuEntry& entry) {
    const ui::Touch touch = form.touch(rect, entry.label);
    // One entry is lit at a time, whether the pointer or the keys chose it.
    if (touch.hovered && !touch.focused && !form.input().trail.empty()) {
        form.focus(entry.label);
        form.cue(ui::Cue::Move);
    }
    ui::DrawList& list = form.list();
    const Colour clear = ui::colours::accent.with_alpha(0);
    if (touch.light > 0) {
        list.fade(rect, mix(clear, ui::colours::accent, 0.25F * touch.light), clear);
        const ui::Rect bar{rect.x, rect.y, 3, rect.h};
        list.glow(bar, mix(clear, ui::colours::accent, 0.6F * touch.light), 0, 12);
        list.fill(bar, mix(clear, ui::colours::accent, touch.light));
    }
    list.text(rect.inset(18 + 8 * touch.light, 0), entry.label,
              {{ui::Face::Bold, 26}, mix(Colour::rgb(0xb4cbd8), {255, 255, 255}, touch.light)});
    if (touch.activated) {
        form.cue(ui::Cue::Accept);
    }
    return touch.activated;
}

} // namespace

void MainMenu::respond(ui::Form& form, Intents& intents) {
    const std::array<MenuEntry, 7> entries{{
        {"Play vs Bots", "Straight into a match against the computer.", PlayBots{}},
        {"Host Game", "Start a game that friends can join.", Open{Page::HostGame}},
        {"Join Game", "Find a game on this network, or by its address.", Open{Page::JoinGame}},
        {"Level Editor", "Draw a maze of your own, and try it at once.", Open{Page::Editor}},
        {"Replays", "Watch the matches that were recorded.", Open{Page::Replays}},
        {"Settings", "Controls, picture and sound.", Open{Page::Settings}},
        {"Quit", "Back to the desktop.", Quit{}},
    }};
    ui::DrawList& list = form.list();
    const ui::Rect window = form.window();
    const float left = std::clamp(window.w * 0.08F, 64.F, 200.F);
    ui::Rect column = ui::Rect{left, 0, 420, window.h}.inset(0, 16).centred(420, 660);
    const Colour shade = ui::colours::night.with_alpha(205);
    ui::Rect shaded = window;
    list.fill(shaded.cut_left(left + 230), shade);
    list.fade(shaded.cut_left(window.w * 0.22F), shade, shade.with_alpha(0));

    const float logo_height = column.h * 0.37F;
    const float measure = logo_height / logo_size.y;
    const int logo_pixels = std::max(2, static_cast<int>(logo_size.x * measure * list.scale()));
    if (!logo_ || logo_->width != logo_pixels) {
        logo_ = std::make_shared<const Image>(paint_logo(form.fonts(), logo_pixels));
    }
    const ui::Rect logo = column.cut_top(logo_height, 10);
    list.image({logo.x + 18 - logo_margin * measure, logo.y,
                static_cast<float>(logo_->width) / list.scale(),
                static_cast<float>(logo_->height) / list.scale()},
               logo_);

    const ui::Rect hint = column.cut_bottom(28, 12).inset(18, 0);
    form.suggest_focus(entries.front().label);
    for (int i = 0; const MenuEntry& entry : entries) {
        if (menu_entry(form, column.row(i++, entries.size(), 2).cut_left(340), entry)) {
            intents.push_back(entry.intent);
        }
        if (form.focused() == entry.label) {
            list.text(hint, entry.hint, {ui::type::small, ui::colours::muted});
        }
    }
    list.text_at({window.right() - 18, window.bottom() - 20}, program_version(),
                 {ui::type::figures, ui::colours::muted, ui::Align::Right, true});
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
