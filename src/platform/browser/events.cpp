// Queues the page's input as SDL events, so that EventPump reads it as it does a desktop's. SDL's
// own driver for browsers will not do: it knows keys by letter alone, and has no paste and no input
// methods.
#include "mazewars/base/text.hpp"
#include "platform/sdl.hpp"

namespace mazewars::platform {
namespace {

void push_window_event(SDL_WindowEventID what) {
    SDL_Event event{.window = {.type = SDL_WINDOWEVENT, .event = static_cast<Uint8>(what)}};
    SDL_PushEvent(&event);
}

} // namespace

// The scripts beside this file call these.
extern "C" {

/// `letter` is what the key types unshifted, or 0 if that is not known.
[[gnu::used]] void push_key(int position, int letter, bool down, bool repeat, bool ctrl, bool shift,
                            bool alt) {
    const auto scancode = static_cast<SDL_Scancode>(position);
    const int held = (ctrl ? KMOD_LCTRL : 0) | (shift ? KMOD_LSHIFT : 0) | (alt ? KMOD_LALT : 0);
    SDL_Event event{
        .key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                .state = static_cast<Uint8>(down),
                .repeat = static_cast<Uint8>(repeat),
                .keysym = {scancode, letter != 0 ? letter : SDL_GetKeyFromScancode(scancode),
                           static_cast<Uint16>(held)}}};
    SDL_PushEvent(&event);
}

[[gnu::used]] void push_character(char32_t point) {
    SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
    SDL_strlcpy(event.text.text, from_code_points({&point, 1}).c_str(), sizeof event.text.text);
    SDL_PushEvent(&event);
}

[[gnu::used]] void push_composition(const char* text) {
    SDL_Event event{.editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(text)}};
    if (SDL_PushEvent(&event) != 1) {
        SDL_free(event.editExt.text);
    }
}

/// A page sees the clipboard only as it is pasted.
[[gnu::used]] void push_paste(const char* text) {
    SDL_SetClipboardText(text);
    push_key(SDL_SCANCODE_INSERT, 0, true, false, false, true, false);
    push_key(SDL_SCANCODE_INSERT, 0, false, false, false, false, false);
}

[[gnu::used]] void push_motion(int x, int y, int across, int down) {
    SDL_Event event{
        .motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y, .xrel = across, .yrel = down}};
    SDL_PushEvent(&event);
}

[[gnu::used]] void push_button(Uint8 button, bool down, Uint8 clicks, int x, int y) {
    SDL_Event event{.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                               .button = button,
                               .state = static_cast<Uint8>(down),
                               .clicks = clicks,
                               .x = x,
                               .y = y}};
    SDL_PushEvent(&event);
}

/// `x` and `y` are in notches, of which `whole` have been completed.
[[gnu::used]] void push_wheel(float x, float y, int whole) {
    SDL_Event event{.wheel = {.type = SDL_MOUSEWHEEL, .y = whole, .preciseX = x, .preciseY = y}};
    SDL_PushEvent(&event);
}

[[gnu::used]] void push_focus_lost() {
    push_window_event(SDL_WINDOWEVENT_FOCUS_LOST);
}

[[gnu::used]] void push_pointer_left() {
    push_window_event(SDL_WINDOWEVENT_LEAVE);
}

} // extern "C"

} // namespace mazewars::platform
