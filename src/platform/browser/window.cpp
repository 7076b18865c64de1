// The window is a canvas that fills the page. SDL shows nothing here: it keeps the queue of events,
// the clipboard's text, the gamepads and the sound.
#include "mazewars/platform/window.hpp"

#include "platform/sdl.hpp"

#include <algorithm>
#include <utility>

extern "C" {
// In canvas.js.
void canvas_open();
int canvas_width();
int canvas_height();
bool canvas_hidden();
void canvas_show(const void* rgba, int width, int height);
void canvas_set_full_screen(bool on);
void canvas_capture_mouse(bool on);
void canvas_download(const char* file);
// In text_input.js.
void text_input_start(float x, float y, float height);
void text_input_stop();
bool text_input_copy(const char* text);
}

namespace mazewars::platform {
namespace {

/// A browser does not say how fast its display is, and calls for no more frames than that shows.
constexpr int fastest_display = 240;

constexpr Pixel as_rgba_bytes(Pixel pixel) {
    return 0xff000000 | (pixel & 0xff) << 16 | (pixel & 0xff00) | (pixel >> 16 & 0xff);
}

} // namespace

struct Window::Handles {
    Image buffer;
    bool full_screen = false;
    bool captured = false;
    std::optional<ui::Rect> caret;
};

Window::Window(std::unique_ptr<Handles> handles) : handles_(std::move(handles)) {}
Window::~Window() = default;

Result<std::unique_ptr<Window>> Window::open(const WindowSetup& /*setup*/) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "dummy");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return fail("SDL did not start: {}", SDL_GetError());
    }
    SDL_StopTextInput();
    canvas_open();
    return std::unique_ptr<Window>(new Window(std::make_unique<Handles>()));
}

Size Window::pixels() const {
    return {canvas_width(), canvas_height()};
}

float Window::pixels_per_point() const {
    return 1;
}

int Window::refresh_rate() const {
    return fastest_display;
}

bool Window::minimised() const {
    return canvas_hidden();
}

bool Window::synchronised() const {
    return true;
}

std::string Window::description() const {
    return fmt::format("{}x{} on a canvas", pixels().width, pixels().height);
}

Canvas Window::frame() {
    Image& buffer = handles_->buffer;
    if (const Size size = pixels(); size.width != buffer.width || size.height != buffer.height) {
        buffer = Image::filled(size.width, size.height);
    }
    return buffer.canvas();
}

void Window::present() {
    Image& buffer = handles_->buffer;
    std::ranges::transform(buffer.pixels, buffer.pixels.begin(), as_rgba_bytes);
    canvas_show(buffer.pixels.data(), buffer.width, buffer.height);
}

void Window::set_full_screen(bool on) {
    if (std::exchange(handles_->full_screen, on) != on) {
        canvas_set_full_screen(on);
    }
}

// The browser always waits for the display, and takes its icon from the page.
void Window::set_vsync(bool /*on*/) {}
void Window::set_icon(Image /*icon*/) {} // NOLINT(performance-unnecessary-value-param)

void Window::capture_mouse(bool on) {
    if (std::exchange(handles_->captured, on) != on) {
        canvas_capture_mouse(on);
    }
}

void Window::set_caret(std::optional<ui::Rect> caret) {
    if (std::exchange(handles_->caret, caret) == caret) {
        return;
    }
    if (caret) {
        SDL_StartTextInput();
        text_input_start(caret->x, caret->y, caret->h);
    } else {
        SDL_StopTextInput();
        text_input_stop();
    }
}

Status copy_to_clipboard(const std::string& text) {
    return text_input_copy(text.c_str()) ? Status{} : fail("The browser did not allow copying.");
}

std::string hand_over(const Path& file) {
    canvas_download(file.c_str());
    return fmt::format("{} among the browser's downloads", to_utf8(file.filename()));
}

} // namespace mazewars::platform
