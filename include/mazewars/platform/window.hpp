#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/base/image.hpp"
#include "mazewars/base/result.hpp"
#include "mazewars/ui/geometry.hpp"

#include <memory>
#include <optional>
#include <string>

namespace mazewars::platform {

struct Size {
    int width = 0;
    int height = 0;
};

inline constexpr Size least_window_size{640, 400};

struct WindowSetup {
    /// With none, one that suits the display.
    std::optional<Size> size;
    bool full_screen = false;
    bool vsync = true;
};

/// The game's one window, whose pixels are drawn in software. With a GPU they are shown through a
/// streaming texture; without one through the window's own surface, which is over ten times faster
/// than emulated OpenGL. It starts SDL, so it must outlive everything else in this module.
class Window {
public:
    static Result<std::unique_ptr<Window>> open(const WindowSetup& setup);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    [[nodiscard]] Size pixels() const;
    /// Above 1 on a HiDPI display whose pointer moves in larger steps than pixels.
    [[nodiscard]] float pixels_per_point() const;
    [[nodiscard]] int refresh_rate() const;
    [[nodiscard]] bool minimised() const;

    /// Whether `present` waits for the display.
    [[nodiscard]] bool synchronised() const;
    /// How frames reach the display, for the log.
    [[nodiscard]] std::string description() const;

    /// The frame to paint. It may hold anything, and is good until `present`.
    [[nodiscard]] Canvas frame();
    void present();

    // These cost nothing when they change nothing.
    void set_full_screen(bool on);
    void set_vsync(bool on);
    void capture_mouse(bool on);
    /// Turns text input on, with an input method's candidates beside `caret` (in pixels); or off.
    void set_caret(std::optional<ui::Rect> caret);

    void set_icon(Image icon);

private:
    struct Handles;
    explicit Window(std::unique_ptr<Handles> handles);

    std::unique_ptr<Handles> handles_;
};

Status copy_to_clipboard(const std::string& text);

/// Says where the player will find a file that was written for them. A browser downloads it.
[[nodiscard]] std::string hand_over(const Path& file);

} // namespace mazewars::platform
