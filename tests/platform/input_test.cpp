#include "mazewars/platform/event_pump.hpp"
#include "mazewars/platform/window.hpp"
#include "support/catch.hpp"

#include <SDL.h>

namespace mazewars::platform {
namespace {

using ui::Key;

/// SDL with no display, and the input that it gives.
struct Rig {
    Rig() {
        SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        window = *Window::open({Size{640, 400}});
        events.emplace();
        poll();
        poll();
    }

    bool poll(Duration later = 0s) {
        input.settle();
        return events->poll(input, 1, now += later);
    }

    std::unique_ptr<Window> window;
    std::optional<EventPump> events;
    ui::Input input;
    Instant now{1h};
};

void push_key(Uint8 state, SDL_Scancode position, SDL_Keycode letter, Uint16 modifiers = 0) {
    SDL_Event event{};
    event.key = {.type = state == SDL_PRESSED ? SDL_KEYDOWN : SDL_KEYUP,
                 .state = state,
                 .keysym = {position, letter, modifiers}};
    REQUIRE(SDL_PushEvent(&event) == 1);
}

TEST_CASE_METHOD(Rig,
                 "a tap between two frames is a press and then a release, by position and letter") {
    push_key(SDL_PRESSED, SDL_SCANCODE_W, SDLK_z);
    push_key(SDL_RELEASED, SDL_SCANCODE_W, SDLK_z);
    REQUIRE(poll());
    CHECK((input.pressed(Key::W) && input.held(Key::W) && input.shortcut('z')));
    REQUIRE(poll());
    CHECK((input.released(Key::W) && !input.held(Key::W)));
    CHECK_FALSE(poll());
}

TEST_CASE_METHOD(Rig, "pasting works on a Cyrillic layout") {
    REQUIRE(copy_to_clipboard("привет").ok());
    push_key(SDL_PRESSED, SDL_SCANCODE_V, 0x43c, KMOD_LCTRL | KMOD_LGUI);
    poll();
    CHECK(input.clipboard == "привет");
}

TEST_CASE_METHOD(Rig, "losing the focus lets go of every key") {
    push_key(SDL_PRESSED, SDL_SCANCODE_W, SDLK_w);
    while (poll()) {
    }
    REQUIRE(input.held(Key::W));
    SDL_Event event{};
    event.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST};
    SDL_PushEvent(&event);
    poll();
    CHECK(input.focus_lost);
    CHECK(input.down.none());
}

TEST_CASE_METHOD(Rig, "a gamepad works from when it is plugged in until it is pulled out") {
    const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 4, 15, 0);
    SDL_Joystick* pad = SDL_JoystickOpen(device);
    REQUIRE(pad != nullptr);
    poll();
    poll();

    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_B, SDL_PRESSED);
    poll();
    CHECK(input.pressed(Key::PadB));
    CHECK(input.on_gamepad);
    poll();
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, 5000);
    poll();
    CHECK(input.left_stick == ui::Vec{});
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX);
    poll();
    CHECK(input.left_stick == ui::Vec{0, 1});
    CHECK(input.pressed(Key::StickDown));
    CHECK_FALSE(poll(300ms));
    CHECK(poll(200ms));
    CHECK(input.repeated(Key::StickDown));

    SDL_JoystickDetachVirtual(device);
    while (poll()) {
    }
    CHECK(input.down.none());
    CHECK(input.left_stick == ui::Vec{});
}

TEST_CASE_METHOD(Rig, "Alt+Enter asks for full screen, and is no press of Enter") {
    push_key(SDL_PRESSED, SDL_SCANCODE_RETURN, SDLK_RETURN, KMOD_LALT);
    push_key(SDL_RELEASED, SDL_SCANCODE_RETURN, SDLK_RETURN, KMOD_LALT);
    CHECK_FALSE(poll());
    CHECK((input.full_screen_toggled && input.down.none()));
    push_key(SDL_PRESSED, SDL_SCANCODE_RETURN, SDLK_RETURN);
    poll();
    CHECK((input.pressed(Key::Enter) && !input.full_screen_toggled));
}

TEST_CASE_METHOD(Rig, "an input method's text that was cut short keeps no part of a character") {
    window->set_caret(ui::Rect{0, 0, 1, 20});
    // Put in as it is polled, since sdl2-compat takes no text events from a program.
    input.text = std::string("あいうえおかきくけこさ").substr(0, 31);
    input.composition = std::string("😀😀").substr(0, 7);
    events->poll(input, 1, now);
    CHECK(input.text == "あいうえおかきくけこ");
    CHECK(input.composition == "😀");
}

} // namespace
} // namespace mazewars::platform
