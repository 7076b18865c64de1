#include "app/game/main_loop.hpp"

#include "app/game/control_trace.hpp"
#include "app/game/frame_pacer.hpp"
#include "mazewars/tools/interruption.hpp"

#include <thread>

namespace mazewars::app {
namespace {

/// More presses than this wait for the next frame.
constexpr int max_updates_per_frame = 32;

/// The two shortcuts that work on every screen.
void take_shortcuts(const ui::Input& input, const screens::Screen& screen, Preferences& preferences,
                    Frontend& frontend, Instant now) {
    const bool keys_are_free = input.press && !screen.needs().every_key &&
                               (!screen.form().typing() || input.press->letter == 0);
    profile::Settings& settings = preferences.settings();
    const auto pressed = [&](profile::Action action) {
        return keys_are_free && settings.controls.bindings.pressed(action, input);
    };
    if (input.full_screen_toggled || pressed(profile::Action::FullScreen)) {
        settings.video.full_screen = !settings.video.full_screen;
        preferences.note_change(now);
    }
    if (pressed(profile::Action::Screenshot)) {
        frontend.take_screenshot();
    }
}

/// Sleeps until the next frame is due. Input cuts an idle wait short.
void await_frame(const FramePacer::Plan& plan) {
    std::this_thread::sleep_until(plan.earliest);
    if (const Duration idle = plan.latest - read_clock(); idle > 0ms) {
        platform::EventPump::wait(idle);
    }
}

} // namespace

void run_frames(Frontend& frontend, Navigator& navigator, Preferences& preferences,
                FrameStats& stats) {
    FramePacer pacer;
    ControlTrace trace;
    ui::DrawList list(frontend.fonts());
    while (!navigator.finished() && !tools::interrupted()) {
        const Instant now = read_clock();
        frontend.apply(preferences.settings(), now);
        navigator.keep_up(now);
        bool more = true;
        for (int updates = 0; more && updates < max_updates_per_frame; ++updates) {
            more = frontend.poll(now);
            trace.count(frontend.input());
            take_shortcuts(frontend.input(), navigator.top(), preferences, frontend, now);
            for (const audio::Cue& cue : navigator.update(frontend.input(), now)) {
                frontend.play(cue);
            }
            frontend.serve(navigator.top());
        }
        navigator.settle();
        // Letting go moves the pointer, which must be over before a new screen is seen.
        frontend.capture_mouse(navigator.top().needs().captured_mouse);
        frontend.set_music(navigator.music());
        for (screens::Notify& notice : frontend.take_notices()) {
            navigator.notify(std::move(notice));
        }

        list.start(frontend.input().size, frontend.input().scale);
        navigator.draw(list, now);
        const Duration work = frontend.show(list) - now;
        trace.write(navigator.top(), list);

        stats.note_frame(read_clock(), navigator.in_match());
        await_frame(
            pacer.plan({.began = now,
                        .work = work,
                        .busy = navigator.animating() || now - frontend.last_activity() < 1s},
                       frontend.limits(preferences.settings().video)));
    }
}

} // namespace mazewars::app
