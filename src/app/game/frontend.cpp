#include "app/game/frontend.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/base/png.hpp"
#include "mazewars/base/threads.hpp"
#include "mazewars/screens/logo.hpp"

#include <fmt/format.h>

#include <array>
#include <ctime>

namespace mazewars::app {
namespace {

using profile::from_percent;

Image copy_of(Canvas canvas) {
    Image image = Image::filled(canvas.width, canvas.height);
    for (int y = 0; y < canvas.height; ++y) {
        std::copy_n(canvas.row(y), canvas.width, &image.at(0, y));
    }
    return image;
}

/// For the main thread alone, since `localtime` keeps its answer in one place.
std::string local_time_stamp() {
    const std::time_t now = std::time(nullptr);
    std::array<char, 32> text{};
    if (const std::tm* local = std::localtime(&now)) {
        std::strftime(text.data(), text.size(), "%Y-%m-%d-%H%M%S", local);
    }
    return text.data();
}

Result<Path> save_screenshot(const Image& image, const Path& folder, const std::string& stem) {
    const Result<Bytes> png = encode_png(image);
    if (!png) {
        return png.error();
    }

    Path file = folder / (stem + ".png");
    std::error_code unreadable;
    for (int number = 2; std::filesystem::exists(file, unreadable); ++number) {
        file = folder / fmt::format("{}-{}.png", stem, number);
    }
    if (const Status written = write_file(file, *png); !written) {
        return written.error();
    }
    return file;
}

} // namespace

Result<std::unique_ptr<Frontend>> Frontend::open(std::optional<platform::Size> size,
                                                 const profile::Settings& settings,
                                                 platform::Typefaces& fonts,
                                                 const Path& data_folder) {
    auto window = platform::Window::open({size, settings.video.full_screen, settings.video.vsync});
    if (!window) {
        return window.error();
    }
    std::unique_ptr<Frontend> frontend(new Frontend);
    frontend->window_ = std::move(*window);
    frontend->fonts_ = &fonts;
    frontend->screenshot_folder_ = data_folder / "screenshots";
    frontend->window_->set_icon(screens::game_icon(frontend->fonts(), 64));
    log::info("Window: {}", frontend->window_->description());
    return frontend;
}

void Frontend::apply(const profile::Settings& settings, Instant now) {
    window_->set_full_screen(settings.video.full_screen);
    window_->set_vsync(settings.video.vsync);
    const platform::Size size = window_->pixels();
    input_.scale =
        ui::pixels_per_unit(size.width, size.height, from_percent(settings.video.ui_scale));
    input_.size = {static_cast<float>(size.width) / input_.scale,
                   static_cast<float>(size.height) / input_.scale};
    fonts_->set_scale(input_.scale);

    const profile::Volumes& volumes = settings.volumes;
    const audio::Levels levels{from_percent(volumes.master), from_percent(volumes.effects),
                               from_percent(volumes.music)};
    if (speakers_) {
        speakers_->follow_plugs(now);
        speakers_->set_levels(levels);
    } else if (has_shown_) {
        speakers_.emplace(levels);
    }
}

bool Frontend::poll(Instant now) {
    input_.settle();
    return events_.poll(input_, window_->pixels_per_point() / input_.scale, now);
}

void Frontend::serve(const screens::Screen& screen) {
    const ui::Requests& requests = screen.form().requests();
    std::optional<ui::Rect> caret = requests.caret;
    if (const float scale = input_.scale; caret) {
        caret = {caret->x * scale, caret->y * scale, caret->w * scale, caret->h * scale};
    }
    window_->set_caret(caret);
    if (const Status copied =
            requests.copy ? platform::copy_to_clipboard(*requests.copy) : Status{};
        !copied) {
        notices_.push_back({copied.error().message, ui::Tone::Trouble});
    }
}

void Frontend::capture_mouse(bool on) {
    window_->capture_mouse(on);
}

void Frontend::play(const audio::Cue& cue) {
    if (speakers_) {
        speakers_->play(cue);
    }
}

void Frontend::set_music(audio::Mood mood) {
    if (speakers_) {
        speakers_->set_mood(mood);
    }
}

Instant Frontend::show(const ui::DrawList& list) {
    has_shown_ = true;
    if (window_->minimised()) {
        return read_clock();
    }
    const Canvas canvas = window_->frame();
    ui::paint(list, canvas);
    if (screenshot_wanted_ && !screenshot_.valid()) {
        screenshot_wanted_ = false;
        screenshot_ =
            in_background(save_screenshot, copy_of(canvas), screenshot_folder_, local_time_stamp());
    }
    const Instant painted = read_clock();
    window_->present();
    return window_->synchronised() ? painted : read_clock();
}

FramePacer::Limits Frontend::limits(const profile::Video& video) const {
    return {video.frame_cap, window_->refresh_rate(), window_->synchronised()};
}

std::vector<screens::Notify> Frontend::take_notices() {
    if (has_finished(screenshot_)) {
        const Result<Path> saved = screenshot_.get();
        notices_.push_back(
            saved ? screens::Notify{fmt::format("Saved {}", platform::hand_over(*saved))}
                  : screens::Notify{saved.error().message, ui::Tone::Trouble});
    }
    return std::exchange(notices_, {});
}

} // namespace mazewars::app
