#pragma once

#include "app/game/frame_pacer.hpp"
#include "mazewars/platform/event_pump.hpp"
#include "mazewars/platform/speakers.hpp"
#include "mazewars/platform/typefaces.hpp"
#include "mazewars/platform/window.hpp"
#include "mazewars/profile/settings.hpp"
#include "mazewars/screens/screen.hpp"

#include <future>

namespace mazewars::app {

/// All that the player sees, hears and touches: the platform's parts, working as one.
class Frontend {
public:
    /// `fonts` outlives the display, which keeps them at the scale of its window.
    static Result<std::unique_ptr<Frontend>> open(std::optional<platform::Size> size,
                                                  const profile::Settings& settings,
                                                  platform::Typefaces& fonts,
                                                  const Path& data_folder);

    [[nodiscard]] const ui::Fonts& fonts() const { return *fonts_; }

    /// Follows the settings and the window's size. Call it at the start of each frame.
    void apply(const profile::Settings& settings, Instant now);

    /// Gathers the next update's input. True if more may be waiting.
    bool poll(Instant now);
    [[nodiscard]] const ui::Input& input() const { return input_; }
    [[nodiscard]] Instant last_activity() const { return events_.last_activity(); }

    /// Gives the screen what it asked for in its last update: text input, clipboard.
    void serve(const screens::Screen& screen);
    void capture_mouse(bool on);
    void play(const audio::Cue& cue);
    void set_music(audio::Mood mood);

    /// Paints and presents. Gives the time at which the work was done, before any wait for vsync.
    Instant show(const ui::DrawList& list);
    [[nodiscard]] FramePacer::Limits limits(const profile::Video& video) const;

    /// Saves the next frame, on another thread. How that went comes from `take_notices`.
    void take_screenshot() { screenshot_wanted_ = true; }
    [[nodiscard]] std::vector<screens::Notify> take_notices();

private:
    Frontend() = default;

    /// First, so that SDL is the last to go.
    std::unique_ptr<platform::Window> window_;
    platform::Typefaces* fonts_ = nullptr;
    platform::EventPump events_;
    /// Opening the sound device can be slow, so it waits for the first frame.
    std::optional<platform::Speakers> speakers_;
    bool has_shown_ = false;
    ui::Input input_;

    Path screenshot_folder_;
    bool screenshot_wanted_ = false;
    std::future<Result<Path>> screenshot_;
    std::vector<screens::Notify> notices_;
};

} // namespace mazewars::app
