#include "mazewars/platform/window.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/base/text.hpp"
#include "platform/sdl.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

namespace mazewars::platform {
namespace {

using OwnedWindow = Owned<SDL_Window, SDL_DestroyWindow>;
using OwnedRenderer = Owned<SDL_Renderer, SDL_DestroyRenderer>;

constexpr Uint32 frame_format = SDL_PIXELFORMAT_RGB888;
constexpr int bytes_per_pixel = sizeof(Pixel);

std::string_view environment(const char* name) {
    const char* value = SDL_getenv(name);
    return value != nullptr ? value : "";
}

Status start_video() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_APP_NAME, "Maze Wars");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_AWARENESS, "permonitorv2");
#ifdef _WIN32
    // SDL does not tell when Direct3D is being emulated, as it is in a virtual machine.
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
#endif
    constexpr std::string_view remedy =
        "Run it on a desktop, or use `mazewars serve`, which needs none.";
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return fail("There is no display to open a window on ({}). {}", SDL_GetError(), remedy);
    }
    // With no display SDL falls back on a driver that shows nothing, and calls that success.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if ((driver == "offscreen" || driver == "dummy") && environment("SDL_VIDEODRIVER") != driver) {
        return fail("There is no display to open a window on. {}", remedy);
    }
    SDL_StopTextInput();
    return {};
}

/// False where it is plain without asking OpenGL, whose emulation is slow even to load.
bool may_have_gpu() {
#ifdef __linux__
    return std::ranges::any_of(std::array{"/dev/dri", "/dev/nvidiactl", "/dev/dxg"},
                               [](auto device) {
                                   std::error_code unreadable;
                                   return std::filesystem::exists(device, unreadable);
                               });
#else
    return true;
#endif
}

/// SDL calls OpenGL accelerated even when the processor is emulating it.
bool is_emulated(SDL_Renderer* renderer) {
    SDL_RendererInfo info{};
    if (SDL_GetRendererInfo(renderer, &info) != 0 ||
        !std::string_view(info.name).starts_with("opengl")) {
        return false;
    }
    constexpr unsigned gl_renderer = 0x1f01;
    const auto get_string =
        reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
    const char* given = get_string != nullptr ? get_string(gl_renderer) : nullptr;
    const std::string name = fold_case(given != nullptr ? given : "software");
    return std::ranges::any_of(
        std::array{"llvmpipe", "softpipe", "swrast", "swiftshader", "software", "gdi generic"},
        [&](const char* emulator) { return name.find(emulator) != name.npos; });
}

Size size_for_display() {
    SDL_Rect usable{0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &usable);
    const int height = std::min(std::max(720, usable.h * 3 / 4), usable.h);
    return {std::min(height * 16 / 9, usable.w), height};
}

OwnedWindow hidden_window(Size size) {
    return OwnedWindow(SDL_CreateWindow(
        "Maze Wars", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
        SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
}

OwnedSurface surface_over(Image& image, Uint32 format) {
    return OwnedSurface(SDL_CreateRGBSurfaceWithFormatFrom(
        image.pixels.data(), image.width, image.height, 32, image.width * bytes_per_pixel, format));
}

bool is_paintable(const SDL_Surface* surface) {
    return surface != nullptr && !SDL_MUSTLOCK(surface) &&
           (surface->format->format == frame_format ||
            surface->format->format == SDL_PIXELFORMAT_ARGB8888);
}

} // namespace

struct QuitsSdl {
    QuitsSdl() = default;
    QuitsSdl(const QuitsSdl&) = delete;
    QuitsSdl& operator=(const QuitsSdl&) = delete;
    ~QuitsSdl() { SDL_Quit(); }
};

struct Window::Handles {
    QuitsSdl sdl;
    OwnedWindow window;
    /// Null when frames go through the window's surface.
    OwnedRenderer renderer;
    Owned<SDL_Texture, SDL_DestroyTexture> texture;
    /// The frame, unless it is painted straight into the surface. A locked texture will not do:
    /// blending reads pixels back, and that memory may be write-only.
    Image buffer;
    bool buffered = false;

    bool full_screen = false;
    bool vsync = false;
    bool captured = false;
    std::optional<ui::Rect> caret;
    /// The last frame was not shown. A run of such frames is logged once.
    bool failing = false;

    [[nodiscard]] bool show_surface();
    [[nodiscard]] bool show_texture();
};

bool Window::Handles::show_surface() {
    if (buffered) {
        SDL_BlitSurface(surface_over(buffer, frame_format).get(), nullptr,
                        SDL_GetWindowSurface(window.get()), nullptr);
    }
    return SDL_UpdateWindowSurface(window.get()) == 0;
}

bool Window::Handles::show_texture() {
    if (!texture) {
        texture.reset(SDL_CreateTexture(renderer.get(), frame_format, SDL_TEXTUREACCESS_STREAMING,
                                        buffer.width, buffer.height));
    }
    const bool copied = texture &&
                        SDL_UpdateTexture(texture.get(), nullptr, buffer.pixels.data(),
                                          buffer.width * bytes_per_pixel) == 0 &&
                        SDL_RenderClear(renderer.get()) == 0 &&
                        SDL_RenderCopy(renderer.get(), texture.get(), nullptr, nullptr) == 0;
    if (copied) {
        SDL_RenderPresent(renderer.get());
    } else {
        // A device that is reset takes its textures with it.
        texture.reset();
    }
    return copied;
}

Window::Window(std::unique_ptr<Handles> handles) : handles_(std::move(handles)) {}
Window::~Window() = default;

Result<std::unique_ptr<Window>> Window::open(const WindowSetup& setup) {
    auto handles = std::make_unique<Handles>();
    if (const Status started = start_video(); !started) {
        return started.error();
    }
    const Size size = setup.size ? *setup.size : size_for_display();
    const std::string_view forced = environment("MAZEWARS_PRESENT");
    // Other drivers have no surface of their own, and make one from a texture.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const bool has_surface =
        driver == "x11" || driver == "windows" || driver == "dummy" || driver == "offscreen";

    handles->window = hidden_window(size);
    if (handles->window &&
        (forced == "texture" || !has_surface || (forced != "surface" && may_have_gpu()))) {
        handles->renderer.reset(
            SDL_CreateRenderer(handles->window.get(), -1, SDL_RENDERER_ACCELERATED));
        if (!handles->renderer ||
            (has_surface && forced != "texture" && is_emulated(handles->renderer.get()))) {
            handles->renderer.reset();
            handles->window = hidden_window(size);
        }
    }
    if (!handles->window) {
        return fail("A window of {}×{} could not be opened: {}. Try another size with --window.",
                    size.width, size.height, SDL_GetError());
    }
    if (!handles->renderer && has_surface) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    SDL_SetWindowMinimumSize(handles->window.get(), least_window_size.width,
                             least_window_size.height);

    std::unique_ptr<Window> window(new Window(std::move(handles)));
    window->set_vsync(setup.vsync);
    window->set_full_screen(setup.full_screen);
    SDL_ShowWindow(window->handles_->window.get());
    return window;
}

Size Window::pixels() const {
    Size size;
    if (handles_->renderer) {
        SDL_GetRendererOutputSize(handles_->renderer.get(), &size.width, &size.height);
    } else if (const SDL_Surface* surface = SDL_GetWindowSurface(handles_->window.get())) {
        size = {surface->w, surface->h};
    }
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

float Window::pixels_per_point() const {
    int points = 0;
    SDL_GetWindowSize(handles_->window.get(), &points, nullptr);
    return static_cast<float>(pixels().width) / static_cast<float>(std::max(points, 1));
}

int Window::refresh_rate() const {
    SDL_DisplayMode mode{};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(handles_->window.get()), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

bool Window::minimised() const {
    return (SDL_GetWindowFlags(handles_->window.get()) & SDL_WINDOW_MINIMIZED) != 0;
}

bool Window::synchronised() const {
    SDL_RendererInfo info{};
    return handles_->renderer && SDL_GetRendererInfo(handles_->renderer.get(), &info) == 0 &&
           (info.flags & SDL_RENDERER_PRESENTVSYNC) != 0;
}

std::string Window::description() const {
    SDL_RendererInfo info{};
    const bool textured =
        handles_->renderer && SDL_GetRendererInfo(handles_->renderer.get(), &info) == 0;
    return fmt::format("{}x{} on {}, through {}{}", pixels().width, pixels().height,
                       SDL_GetCurrentVideoDriver(),
                       textured ? fmt::format("a texture ({})", info.name) : "its surface",
                       synchronised() ? ", with vsync" : "");
}

Canvas Window::frame() {
    Handles& own = *handles_;
    const SDL_Surface* surface = own.renderer ? nullptr : SDL_GetWindowSurface(own.window.get());
    own.buffered = !is_paintable(surface);
    if (!own.buffered) {
        return {static_cast<Pixel*>(surface->pixels), surface->w, surface->h,
                surface->pitch / bytes_per_pixel};
    }
    if (const Size size = pixels();
        size.width != own.buffer.width || size.height != own.buffer.height) {
        own.buffer = Image::filled(size.width, size.height);
        own.texture.reset();
    }
    return own.buffer.canvas();
}

void Window::present() {
    Handles& own = *handles_;
    const bool shown = own.renderer ? own.show_texture() : own.show_surface();
    if (!std::exchange(own.failing, !shown) && !shown) {
        log::warning("A frame could not be shown: {}", SDL_GetError());
    }
}

void Window::set_full_screen(bool on) {
    if (std::exchange(handles_->full_screen, on) != on &&
        SDL_SetWindowFullscreen(handles_->window.get(), on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) !=
            0) {
        log::warning("Full screen could not be turned {}: {}", on ? "on" : "off", SDL_GetError());
    }
}

void Window::set_vsync(bool on) {
    if (std::exchange(handles_->vsync, on) != on && handles_->renderer) {
        SDL_RenderSetVSync(handles_->renderer.get(), on ? 1 : 0);
    }
}

void Window::capture_mouse(bool on) {
    if (std::exchange(handles_->captured, on) != on &&
        SDL_SetRelativeMouseMode(on ? SDL_TRUE : SDL_FALSE) != 0) {
        log::warning("The mouse cannot be held in the window: {}", SDL_GetError());
    }
}

void Window::set_caret(std::optional<ui::Rect> caret) {
    const std::optional<ui::Rect> before = std::exchange(handles_->caret, caret);
    if (caret && caret != before) {
        const auto points = [ratio = pixels_per_point()](float length) {
            return static_cast<int>(length / ratio);
        };
        const SDL_Rect place{points(caret->x), points(caret->y), points(caret->w),
                             points(caret->h)};
        SDL_SetTextInputRect(&place);
    }
    if (caret && !before) {
        SDL_StartTextInput();
    } else if (before && !caret) {
        SDL_StopTextInput();
    }
}

void Window::set_icon(Image icon) {
    SDL_SetWindowIcon(handles_->window.get(), surface_over(icon, SDL_PIXELFORMAT_ARGB8888).get());
}

Status copy_to_clipboard(const std::string& text) {
    if (SDL_SetClipboardText(text.c_str()) != 0) {
        return fail("The clipboard did not take the text: {}", SDL_GetError());
    }
    return {};
}

std::string hand_over(const Path& file) {
    return to_utf8(file);
}

} // namespace mazewars::platform
