#include "app/game/main_loop.hpp"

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

} // namespace

MainLoop::MainLoop(Frontend& frontend, Navigator& navigator, Preferences& preferences)
    : frontend_(&frontend), navigator_(&navigator), preferences_(&preferences),
      list_(frontend.fonts()) {}

FramePacer::Plan MainLoop::run_frame() {
    const Instant now = read_clock();
    frontend_->apply(preferences_->settings(), now);
    navigator_->keep_up(now);
    bool more = true;
    for (int updates = 0; more && updates < max_updates_per_frame; ++updates) {
        more = frontend_->poll(now);
        trace_.count(frontend_->input());
        take_shortcuts(frontend_->input(), navigator_->top(), *preferences_, *frontend_, now);
        for (const audio::Cue& cue : navigator_->update(frontend_->input(), now)) {
            frontend_->play(cue);
        }
        frontend_->serve(navigator_->top());
    }
    navigator_->settle();
    // Letting go moves the pointer, which must be over before a new screen is seen.
    frontend_->capture_mouse(navigator_->top().needs().captured_mouse);
    frontend_->set_music(navigator_->music());
    for (screens::Notify& notice : frontend_->take_notices()) {
        navigator_->notify(std::move(notice));
    }

    list_.start(frontend_->input().size, frontend_->input().scale);
    navigator_->draw(list_, now);
    const Duration work = frontend_->show(list_) - now;
    trace_.write(navigator_->top(), list_);

    stats_.note_frame(read_clock(), navigator_->in_match());
    return pacer_.plan({.began = now,
                        .work = work,
                        .busy = navigator_->animating() || now - frontend_->last_activity() < 1s},
                       frontend_->limits(preferences_->settings().video));
}

} // namespace mazewars::app
