#include "mazewars/screens/settings_screen.hpp"

#include "mazewars/hud/choices.hpp"
#include "mazewars/render/theme.hpp"
#include "mazewars/ui/widgets.hpp"
#include "screens/settings/key_table.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace mazewars::screens {
namespace {

constexpr float settings_width = 780;
constexpr float setting_height = 58;
constexpr float settings_tabs_height = 42;

const ui::Names& settings_tabs() {
    static const ui::Names names{"Video", "Sound", "Controls", "Player"};
    return names;
}

/// Lays settings out one below another, each with a line under its name that says what it does.
class SettingRows {
public:
    SettingRows(ui::Form& form, ui::Rect room) : form_(&form), room_(room) {}

    ui::Rect take(float height) { return room_.cut_top(height, ui::gap); }

    ui::Rect next(std::string_view help) {
        ui::Rect row = room_.cut_top(setting_height);
        const ui::Rect control = row.cut_top(ui::control_height);
        form_->list().text({row.x, row.y - 8, row.w * 0.44F, 20}, help,
                           {{ui::Face::Text, 15}, ui::colours::muted});
        return control;
    }

    void toggle(std::string_view label, std::string_view help, bool& on) {
        ui::toggle(*form_, next(help), label, on);
    }

    void slider(std::string_view label, std::string_view help, int& value, profile::Range range,
                int step, std::string_view unit = "%") {
        auto number = static_cast<float>(value);
        const ui::Span span{static_cast<float>(range.low), static_cast<float>(range.high),
                            static_cast<float>(step)};
        if (ui::slider(*form_, next(help), label, number, span, fmt::format("{}{}", value, unit))) {
            value = static_cast<int>(std::lround(number));
        }
    }

private:
    ui::Form* form_;
    ui::Rect room_;
};

/// It goes only as far as this window has room. A larger value is kept until the player changes it.
void interface_scale_setting(ui::Form& form, SettingRows& rows, int& percent) {
    const ui::Vec pixels = form.input().size * form.input().scale;
    const auto most = static_cast<int>(
        std::lround(100 * ui::largest_preference(static_cast<int>(std::lround(pixels.x)),
                                                 static_cast<int>(std::lround(pixels.y)))));
    int shown = std::min(percent, most);
    // Not a slider, which would move from under the pointer that drags it.
    if (ui::stepper(form, rows.next(fmt::format("This window has room for up to {}%", most)),
                    "Interface scale", shown, {profile::Video::ui_scales.low, most, 5, "%"})) {
        percent = shown;
    }
}

void frame_cap_setting(ui::Form& form, ui::Rect rect, int& cap) {
    std::vector<int> caps{0, 30, 60, 90, 120, 144, 165, 240, 360, profile::Video::frame_caps.high};
    // One that was typed into the file is shown among the usual ones.
    auto place = std::lower_bound(caps.begin(), caps.end(), cap);
    if (place == caps.end() || *place != cap) {
        place = caps.insert(place, cap);
    }
    auto index = static_cast<int>(place - caps.begin());
    ui::Names names;
    for (const int each : caps) {
        names.push_back(each == 0 ? "Same as the display" : fmt::format("{} FPS", each));
    }
    ui::choice(form, rect, "Frame cap", index, names);
    cap = caps.at(index);
}

void video_settings(ui::Form& form, SettingRows rows, profile::Video& video) {
    using profile::Video;
    hud::choice_among(form, rows.next("How the maze is drawn"), "Theme", video.theme,
                      render::themes);
    rows.slider("Field of view", "Wider shows more, but smaller", video.field_of_view,
                Video::fields_of_view, 5, "°");
    rows.toggle("Full screen", "Fills the display", video.full_screen);
    rows.toggle("Vsync", "Prevents tearing, given a graphics card", video.vsync);
    frame_cap_setting(form, rows.next("Lower saves power"), video.frame_cap);
    rows.slider("Render scale", "Lower is faster; text stays sharp", video.render_scale,
                Video::render_scales, 5);
    interface_scale_setting(form, rows, video.ui_scale);
    rows.slider("Minimap size", "As far as the window has room", video.minimap_size,
                Video::minimap_sizes, 25);
    rows.toggle("Minimap close-up", "Only the cells round you, large enough to count",
                video.minimap_close_up);
    rows.toggle("Flashes and shake", "Off keeps the picture calm", video.flashes_and_shake);
    rows.toggle("Kill cam", "Shows who hit you, and from where", video.kill_cam);
}

void sound_settings(SettingRows rows, profile::Volumes& volumes) {
    constexpr profile::Range range = profile::Volumes::range;
    rows.slider("Master volume", "Everything", volumes.master, range, 5);
    rows.slider("Effects", "Shots, footsteps and menus", volumes.effects, range, 5);
    rows.slider("Music", "It dips by itself when footsteps are near", volumes.music, range, 5);
}

} // namespace

SettingsScreen::SettingsScreen(const ui::Fonts& fonts, const profile::Settings& settings)
    : Screen(fonts), settings_(&settings),
      keys_(std::make_unique<KeyTable>(draft_.controls.bindings)) {}

SettingsScreen::~SettingsScreen() = default;

Needs SettingsScreen::needs() const {
    return {.every_key = keys_->listening()};
}

void SettingsScreen::respond(ui::Form& form, Intents& intents) {
    draft_ = *settings_;
    PageFrame frame = page_frame(form, "Settings");
    // A wide window has room beside the panel to show what a theme or a field of view does.
    const float width = frame.body.w > 1.3F * settings_width ? settings_width : frame.body.w;
    show_tab(form, frame.body.cut_left(width));

    ui::Rect footer = frame.footer.cut_left(width);
    resetting_ = ui::button(form, footer.cut_left(190, ui::gap), "Reset to defaults") || resetting_;
    if (tab_ == Tab::Controls &&
        ui::button(form, footer.cut_left(190), "Show hints again",
                   {.enabled = draft_.hints_seen != profile::HintsSeen{},
                    .tooltip = "Your next match explains the controls, as the first one did"})) {
        intents.emplace_back(StoreSettings{StoreSettings::ResetHints{}});
    }
    const bool done = ui::primary_button(form, footer.cut_right(160), "Done");

    if (resetting_) {
        confirm_reset(form);
    }
    keys_->show_dialog(form);
    const auto store_if_changed = [&](const auto& edited, const auto& current) {
        if (edited != current) {
            intents.emplace_back(StoreSettings{edited});
        }
    };
    store_if_changed(draft_.video, settings_->video);
    store_if_changed(draft_.volumes, settings_->volumes);
    store_if_changed(draft_.controls, settings_->controls);
    store_if_changed(draft_.player.badge, settings_->player.badge);
    if (frame.back || done) {
        intents.emplace_back(Back{});
    }
}

void SettingsScreen::show_tab(ui::Form& form, ui::Rect room) {
    const std::array heights{11 * setting_height, 3 * setting_height,
                             4 * setting_height + KeyTable::height() + ui::gap,
                             BadgePicker::height + setting_height};
    auto tab = static_cast<int>(tab_);
    const float frame_height = settings_tabs_height + 3 * ui::padding;
    room = ui::panel(form.list(), room.cut_top(frame_height + heights.at(tab)));
    ui::tabs(form, room.cut_top(settings_tabs_height, ui::padding), tab, settings_tabs());

    // The panel has the height of the tab that was showing, so a new one waits an update.
    const auto shown = static_cast<std::size_t>(tab_);
    ui::scroll_area(form, room, settings_tabs()[shown], heights.at(shown), [&](ui::Rect all) {
        SettingRows rows(form, all);
        switch (tab_) {
        case Tab::Video: video_settings(form, rows, draft_.video); break;
        case Tab::Sound: sound_settings(rows, draft_.volumes); break;
        case Tab::Controls:
            rows.slider("Mouse sensitivity", "How far the mouse turns you",
                        draft_.controls.mouse_sensitivity, profile::Controls::sensitivities, 5);
            rows.slider("Stick sensitivity", "How fast the right stick turns you",
                        draft_.controls.stick_sensitivity, profile::Controls::sensitivities, 5);
            keys_->show(form, rows.take(KeyTable::height()));
            rows.toggle("Orders by right click", "In Siege. The left button then only selects",
                        draft_.controls.right_click_orders);
            rows.toggle("Pan at the edges", "In Siege, when the pointer is at the window's edge",
                        draft_.controls.edge_pan);
            break;
        case Tab::Player:
            badges_.show(form, rows.take(BadgePicker::height), draft_.player.badge,
                         {draft_.player.role, draft_.video.theme});
            form.list().paragraph(
                rows.take(setting_height - ui::gap),
                "Your colour and mark. What you leave open, the server chooses. If "
                "someone there has the same, you keep the colour and get another mark.",
                {{ui::Face::Text, 15}, ui::colours::muted});
            break;
        }
    });
    form.requests().animating = form.requests().animating || tab_ != static_cast<Tab>(tab);
    tab_ = static_cast<Tab>(tab);
}

void SettingsScreen::confirm_reset(ui::Form& form) {
    const std::string& tab = settings_tabs().at(static_cast<std::size_t>(tab_));
    const std::optional<int> answer = ui::ask(
        form, fmt::format("Reset {}?", tab),
        fmt::format(
            "Everything under {} goes back to how the game came. The other tabs stay as they are.",
            tab),
        {"Reset", "Cancel"});
    resetting_ = !answer;
    if (answer == 0) {
        switch (tab_) {
        case Tab::Video: draft_.video = {}; break;
        case Tab::Sound: draft_.volumes = {}; break;
        case Tab::Controls: draft_.controls = {}; break;
        case Tab::Player: draft_.player.badge = {}; break;
        }
    }
}

} // namespace mazewars::screens
