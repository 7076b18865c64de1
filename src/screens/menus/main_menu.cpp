#include "mazewars/screens/main_menu.hpp"

#include "mazewars/base/installation.hpp"
#include "mazewars/ladder/catalogue.hpp"
#include "mazewars/ui/widgets.hpp"

#include <array>
#include <cmath>

namespace mazewars::screens {
namespace {

struct MenuEntry {
    std::string_view label;
    std::string_view hint;
    Intent intent;
};

/// The first entries each lead into a game, and stand out from the rest.
constexpr int ways_to_play = 4;

bool menu_entry(ui::Form& form, ui::Rect rect, const MenuEntry& entry, float size) {
    const ui::Touch touch = form.touch(rect, entry.label);
    // One entry is lit at a time, whether the pointer or the keys chose it.
    if (touch.hovered && !touch.focused && !form.input().trail.empty()) {
        form.focus(entry.label);
        form.cue(ui::UiSound::Move);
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
              {{ui::Face::Bold, size}, mix(Colour::rgb(0xb4cbd8), {255, 255, 255}, touch.light)});
    if (touch.activated) {
        form.cue(ui::UiSound::Accept);
    }
    return touch.activated;
}

/// It takes no focus and covers nothing, so whoever came to host, join or play goes straight past.
void offer_tutorial(ui::Form& form, ui::Rect rect, Intents& intents) {
    form.list().glow(rect, ui::colours::accent.with_alpha(70), ui::corner_radius, 14);
    ui::Rect room = ui::panel(form.list(), rect);
    ui::Rect buttons = room.cut_bottom(ui::control_height);
    form.list().text(room.cut_top(24), "New here? Learn it in a minute.", {ui::type::strong});
    const ui::Rect decline = buttons.cut_right(124, ui::gap);
    const bool taken = ui::primary_button(form, buttons, "Take the tutorial");
    if (ui::button(form, decline, "No thanks") || taken) {
        intents.emplace_back(StoreSettings{StoreSettings::HintSeen{&profile::HintsSeen::tutorial}});
        form.focus("Play vs Bots");
    }
    if (taken) {
        intents.emplace_back(PlayChallenge{std::string(ladder::tutorial_key)});
    }
}

} // namespace

void MainMenu::respond(ui::Form& form, Intents& intents) {
    using enum SoloSetup::Game;
    const std::array<MenuEntry, 9> entries{{
        {"Play vs Bots", "Straight into a match against the computer.",
         PlayBots{setup_.fields_for(Chosen)}},
        {"Siege vs Bots", "Build tanks, and fight beside them.",
         PlayBots{setup_.fields_for(Siege)}},
        {"Host Game", "Start a game that friends can join.", Open{Page::HostGame}},
        {"Join Game", "Find a game on this network, or paste an invite.", Open{Page::JoinGame}},
        {"Challenges", "The tutorial, and medals to win alone.", Open{Page::Challenges}},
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

    logo_.draw(list, column.cut_top(column.h * 0.37F, 10).inset(18, 0), ui::Align::Left);

    const ui::Rect hint = column.cut_bottom(28, 12).inset(18, 0);
    const auto set_up = [&]() -> const MenuEntry& { return entries.at(shown_ == Siege ? 1 : 0); };
    form.suggest_focus(set_up().label);
    const auto choose = [&](const MenuEntry& entry) {
        if (!std::holds_alternative<PlayBots>(entry.intent) || setup_.check_name(form)) {
            intents.push_back(entry.intent);
        }
    };
    const ui::Rect major = ui::Rect(column).cut_top(column.h * 0.5F);
    const ui::Rect minor = ui::Rect(column).cut_bottom(column.h * 0.46F);
    bool about_bots = true;
    for (int i = 0; i < std::ssize(entries); ++i) {
        const MenuEntry& entry = entries.at(i);
        ui::Rect row = i < ways_to_play
                           ? major.row(i, ways_to_play, 2)
                           : minor.row(i - ways_to_play, entries.size() - ways_to_play, 2);
        if (menu_entry(form, row.cut_left(280), entry, i < ways_to_play ? 28 : 20)) {
            choose(entry);
        }
        if (form.focused() == entry.label) {
            list.text(hint, entry.hint, {ui::type::small, ui::colours::muted});
            shown_ = i == 1 ? Siege : Chosen;
            about_bots = std::holds_alternative<PlayBots>(entry.intent);
        }
    }
    // Its first row is level with Play vs Bots, as far as the window allows.
    const ui::Rect setup{column.right() + 12,
                         std::min(column.y - 48, window.bottom() - 36 - SoloSetup::size.y),
                         SoloSetup::size.x, SoloSetup::size.y};
    if (setup_.show(form, setup, shown_, intents)) {
        choose(set_up());
    }
    // It has no bearing on the other entries, but stays within the pointer's reach.
    if (!about_bots && !setup.inset(-60).contains(form.input().pointer)) {
        list.fill(setup, ui::colours::night.with_alpha(215));
    }
    if (const profile::HintsSeen& seen = settings_->hints_seen; !seen.tutorial && !seen.controls) {
        offer_tutorial(form, {setup.x, setup.y - 116, setup.w, 102}, intents);
    }
    // Left and right change the set-up's values, so this is the way back from it.
    if (form.back()) {
        form.focus(set_up().label);
    }
    list.text_at({window.right() - 18, window.bottom() - 20}, program_version(),
                 {ui::type::figures, ui::colours::muted, ui::Align::Right, true});
    setup_.show_dialog(form, intents);
}

} // namespace mazewars::screens
