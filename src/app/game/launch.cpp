#include "app/game/launch.hpp"

#include "app/game/control_trace.hpp"
#include "app/game/display.hpp"
#include "app/game/frame_stats.hpp"
#include "app/game/navigator.hpp"
#include "app/game/pacer.hpp"
#include "mazewars/base/installation.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/protocol/words.hpp"
#include "mazewars/tools/interruption.hpp"

#include <thread>

namespace mazewars::app {
namespace {

constexpr int largest_window_side = 16384;
/// More presses than this wait for the next frame.
constexpr int max_updates_per_frame = 32;

Result<platform::Size> parse_window_size(const std::string& text) {
    constexpr platform::Size least = platform::least_window_size;
    const auto size = parse_size(text, least.width, least.height, largest_window_side);
    if (!size) {
        return size.error();
    }
    return platform::Size{size->first, size->second};
}

void apply_options(const Launch& launch, profile::Settings& settings) {
    settings.video.full_screen =
        launch.window.full_screen || (settings.video.full_screen && !launch.window.size);
    settings.video.theme = launch.window.theme.value_or(settings.video.theme);
    settings.player.name = launch.player.name.value_or(settings.player.name);
    settings.player.role = launch.player.role.value_or(settings.player.role);
}

/// The two shortcuts that work on every screen.
void take_shortcuts(const ui::Input& input, const screens::Screen& screen, Preferences& preferences,
                    Display& display, Instant now) {
    if (!input.press || screen.needs().every_key ||
        (screen.form().typing() && input.press->letter != 0)) {
        return;
    }
    profile::Settings& settings = preferences.settings();
    if (settings.controls.bindings.pressed(profile::Action::FullScreen, input)) {
        settings.video.full_screen = !settings.video.full_screen;
        preferences.note_change(now);
    } else if (settings.controls.bindings.pressed(profile::Action::Screenshot, input)) {
        display.take_screenshot();
    }
}

/// Sleeps until the next frame is due. Input cuts an idle wait short.
void await_frame(const Pacer::Plan& plan) {
    std::this_thread::sleep_until(plan.earliest);
    if (const Duration idle = plan.latest - read_clock(); idle > 0ms) {
        platform::Events::wait(idle);
    }
}

void run_frames(Display& display, Navigator& navigator, Preferences& preferences,
                FrameStats& stats) {
    Pacer pacer;
    ControlTrace trace;
    ui::DrawList list(display.fonts());
    while (!navigator.finished() && !tools::interrupted()) {
        const Instant now = read_clock();
        display.apply(preferences.settings());
        navigator.keep_up(now);
        bool more = true;
        for (int updates = 0; more && updates < max_updates_per_frame; ++updates) {
            more = display.poll(now);
            trace.count(display.input());
            take_shortcuts(display.input(), navigator.top(), preferences, display, now);
            for (const audio::Cue& cue : navigator.update(display.input(), now)) {
                display.play(cue);
            }
            display.serve(navigator.top());
        }
        navigator.settle();
        for (screens::Notify& notice : display.take_notices()) {
            navigator.notify(std::move(notice));
        }

        list.start(display.input().size, display.input().scale);
        navigator.draw(list, now);
        const Duration work = display.show(list) - now;
        trace.write(navigator.top(), list);

        stats.note_frame(read_clock(), navigator.in_match());
        await_frame(
            pacer.plan({.began = now,
                        .work = work,
                        .busy = navigator.animating() || now - display.last_activity() < 1s},
                       display.limits(preferences.settings().video)));
    }
}

} // namespace

void add_window_options(Subcommand command, WindowOptions& window) {
    command.option({"--window", "WxH", "The window's size, such as 1280x720"},
                   into<platform::Size>(window.size, parse_window_size));
    command.flag("--fullscreen", "Fill the screen", window.full_screen);
    std::vector<std::string> themes;
    themes.reserve(render::themes.size());
    for (const render::Theme theme : render::themes) {
        themes.emplace_back(render::name_of(theme));
    }
    command.option({"--theme", "NAME", "The look of the maze: vector, alto or stone"},
                   choice_into<render::Theme>(window.theme, themes));
    command.option({"--stats", "FILE", "On exit, write the frame rate in matches as JSON"},
                   path_into(window.stats_file));
}

void add_player_options(Subcommand command, PlayerOptions& player) {
    command.option({"--name", "TEXT", "The player's name"},
                   into<std::string>(player.name, protocol::clean_name));
    command.option({"--role", "ROLE", "sphere or cube"},
                   choice_into<Role>(player.role, {"sphere", "cube"}));
}

Status run_game(const CommonOptions& common, const Launch& launch) {
    tools::catch_interruptions();
    Preferences preferences(common.data_folder,
                            [&](profile::Settings& settings) { apply_options(launch, settings); });
    const auto fonts = platform::Typefaces::load(resource_folder() / "fonts");
    if (!fonts) {
        return fonts.error();
    }
    FrameStats stats;
    {
        // Before the window, so that a mistake on the command line opens none.
        Navigator navigator(common, **fonts, preferences);
        if (Status opened = navigator.open(launch.opening); !opened) {
            return opened;
        }
        const auto display =
            Display::open(launch.window.size, preferences.settings(), **fonts, common.data_folder);
        if (!display) {
            return display.error();
        }
        run_frames(**display, navigator, preferences, stats);
    }
    if (const Status saved = preferences.save(); !saved) {
        log::warning("{}", saved.error().message);
    }
    return launch.window.stats_file
               ? write_file(*launch.window.stats_file, bytes_of(stats.to_json()))
               : Status{};
}

} // namespace mazewars::app
