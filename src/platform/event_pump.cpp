#include "mazewars/platform/event_pump.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/base/text.hpp"
#include "platform/sdl.hpp"

#include <array>
#include <cmath>
#include <map>

namespace mazewars::platform {
namespace {

using ui::Key;

constexpr float stick_dead_zone = 0.2F;
// A stick or trigger goes down past the one and comes up short of the other, so it cannot flutter.
constexpr float axis_down = 0.55F;
constexpr float axis_up = 0.4F;
constexpr Duration first_repeat = 400ms;
constexpr Duration next_repeat = 90ms;

Key key_after(Key first, int places) {
    return static_cast<Key>(static_cast<int>(first) + places);
}

Key key_at(SDL_Scancode position) {
    const auto key = static_cast<Key>(position);
    return key <= Key::RightSuper && !ui::name_of(key).empty() ? key : Key::None;
}

/// A layout with no Latin letters goes by position, or it would have no shortcuts at all.
char32_t letter_on(const SDL_Keysym& key) {
    constexpr SDL_Keycode past_latin = 0x250;
    if (key.scancode >= SDL_SCANCODE_KP_1 && key.scancode <= SDL_SCANCODE_KP_0) {
        return static_cast<char32_t>('0' + (key.scancode - SDL_SCANCODE_KP_1 + 1) % 10);
    }
    if (key.sym >= past_latin && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
        return static_cast<char32_t>('a' + key.scancode - SDL_SCANCODE_A);
    }
    const bool types =
        key.sym >= SDLK_SPACE && key.sym != SDLK_DELETE && (key.sym & SDLK_SCANCODE_MASK) == 0;
    return types ? static_cast<char32_t>(key.sym) : 0;
}

void read_layout(ui::KeyboardLayout& layout) {
    for (Key key = Key::A; key <= ui::KeyboardLayout::last_key; key = key_after(key, 1)) {
        const auto position = static_cast<SDL_Scancode>(key);
        layout.mark(key,
                    letter_on({.scancode = position, .sym = SDL_GetKeyFromScancode(position)}));
    }
}

ui::Modifiers modifiers_of(Uint16 held) {
#ifdef __APPLE__
    constexpr int command = KMOD_GUI;
#else
    constexpr int command = KMOD_CTRL;
#endif
    return {.ctrl = (held & command) != 0,
            .shift = (held & KMOD_SHIFT) != 0,
            .alt = (held & KMOD_ALT) != 0};
}

ui::Vec past_dead_zone(float x, float y) {
    const float push = std::hypot(x, y);
    if (push <= stick_dead_zone) {
        return {};
    }
    return ui::Vec{x, y} * (std::min(1.F, (push - stick_dead_zone) / (1 - stick_dead_zone)) / push);
}

void set_key(ui::Input& input, Key key, bool down) {
    if (key == Key::None) {
        return;
    }
    if (down) {
        input.press = ui::Press{key};
    } else if (input.held(key)) {
        input.release = key;
    }
    input.down.set(static_cast<std::size_t>(key), down);
}

/// AltGr arrives as Ctrl with Alt on Windows, and is not meant.
bool is_alt_enter(const SDL_KeyboardEvent& event, ui::Modifiers held) {
    return event.state == SDL_PRESSED && held.alt && !held.ctrl &&
           (event.keysym.scancode == SDL_SCANCODE_RETURN ||
            event.keysym.scancode == SDL_SCANCODE_KP_ENTER);
}

void take_key(ui::Input& input, const SDL_KeyboardEvent& event) {
    input.modifiers = modifiers_of(event.keysym.mod);
    if (is_alt_enter(event, input.modifiers)) {
        input.full_screen_toggled = input.full_screen_toggled != (event.repeat == 0);
        return;
    }
    set_key(input, key_at(event.keysym.scancode), event.state == SDL_PRESSED);
    if (!input.press) {
        return;
    }
    input.press->letter = letter_on(event.keysym);
    // A browser tells what is on a key only when it is pressed.
    if (input.press->key <= ui::KeyboardLayout::last_key && input.press->letter != 0) {
        input.layout.mark(input.press->key, input.press->letter);
    }
    input.press->repeat = event.repeat != 0;
    if (input.shortcut('v', {.ctrl = true}) ||
        (input.pressed(Key::Insert) && input.modifiers.shift)) {
        const OwnedText text(SDL_GetClipboardText());
        input.clipboard = truncated(text ? text.get() : "", EventPump::max_paste_bytes);
    }
}

ui::Vec vec_of(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

void take_mouse(ui::Input& input, const SDL_Event& event, float units_per_point) {
    if (event.type == SDL_MOUSEMOTION) {
        input.pointer = vec_of(event.motion.x, event.motion.y) * units_per_point;
        input.trail.push_back(input.pointer);
        input.motion = input.motion + vec_of(event.motion.xrel, event.motion.yrel);
    } else if (event.type == SDL_MOUSEWHEEL) {
        input.wheel = input.wheel + ui::Vec{event.wheel.preciseX, event.wheel.preciseY};
        if (event.wheel.y != 0) {
            input.press = ui::Press{event.wheel.y > 0 ? Key::WheelUp : Key::WheelDown};
        }
    } else if (event.button.button >= SDL_BUTTON_LEFT && event.button.button <= SDL_BUTTON_X2) {
        input.pointer = vec_of(event.button.x, event.button.y) * units_per_point;
        set_key(input, key_after(Key::MouseLeft, event.button.button - SDL_BUTTON_LEFT),
                event.button.state == SDL_PRESSED);
        if (input.press) {
            input.press->clicks = std::max(1, int{event.button.clicks});
        }
    }
}

void take_text(ui::Input& input, const SDL_Event& event) {
    if (event.type == SDL_TEXTINPUT) {
        input.text += event.text.text;
        input.composition.clear();
    } else if (event.type == SDL_TEXTEDITING) {
        input.composition = event.edit.text;
    } else {
        input.composition = OwnedText(event.editExt.text).get();
    }
}

} // namespace

class EventPump::State {
public:
    Instant last_activity;

    bool poll(ui::Input& input, float units_per_point, Instant now) {
        start_up(input);
        if (SDL_IsTextInputActive() == SDL_FALSE) {
            input.composition.clear();
        }
        SDL_Event event;
        follow_axes(input);
        while (!input.press && !input.release && SDL_PollEvent(&event) != 0) {
            take(input, event, units_per_point);
            last_activity = now;
        }
        // On SDL3, an input method's text is cut at 31 bytes, even within a character.
        input.text = well_formed(input.text);
        input.composition = well_formed(input.composition);
        repeat_direction(input, now);
        if (input.press) {
            input.on_gamepad = ui::on_gamepad(input.press->key);
        }
        return input.press || input.release;
    }

private:
    /// Looking for gamepads can be slow, so it waits until the first frame has been shown.
    void start_up(ui::Input& input) {
        polls_ = std::min(polls_ + 1, 3);
        if (polls_ == 1) {
            read_layout(input.layout);
        } else if (polls_ == 2 && SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
            log::warning("Gamepads will not work: {}", SDL_GetError());
        }
    }

    void take(ui::Input& input, const SDL_Event& event, float units_per_point) {
        switch (event.type) {
        case SDL_QUIT: input.close_requested = true; break;
        case SDL_WINDOWEVENT: take_window(input, event.window); break;
        case SDL_DROPFILE: input.dropped_file = OwnedText(event.drop.file).get(); break;
        case SDL_DROPTEXT: SDL_free(event.drop.file); break;
        case SDL_KEYMAPCHANGED: read_layout(input.layout); break;
        case SDL_KEYDOWN:
        case SDL_KEYUP: take_key(input, event.key); break;
        case SDL_TEXTINPUT:
        case SDL_TEXTEDITING:
        case SDL_TEXTEDITING_EXT: take_text(input, event); break;
        case SDL_MOUSEMOTION:
        case SDL_MOUSEWHEEL:
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: take_mouse(input, event, units_per_point); break;
        default: take_gamepad(input, event);
        }
    }

    void take_window(ui::Input& input, const SDL_WindowEvent& event) {
        if (event.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            input.focus_lost = true;
            input.down.reset();
            input.modifiers = {};
            centre_axes(input);
        } else if (event.event == SDL_WINDOWEVENT_LEAVE && !input.held(Key::MouseLeft)) {
            input.pointer = ui::Input{}.pointer;
        }
    }

    void take_gamepad(ui::Input& input, const SDL_Event& event) {
        if (event.type == SDL_CONTROLLERDEVICEADDED) {
            open_gamepad(event.cdevice.which);
        } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
            gamepads_.erase(event.cdevice.which);
            for (auto key = static_cast<std::size_t>(Key::PadA); key < input.down.size(); ++key) {
                input.down.reset(key);
            }
            centre_axes(input);
        } else if (event.type == SDL_CONTROLLERAXISMOTION && event.caxis.axis < axes_.size()) {
            axes_[event.caxis.axis] = static_cast<float>(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX;
            follow_axes(input);
        } else if ((event.type == SDL_CONTROLLERBUTTONDOWN ||
                    event.type == SDL_CONTROLLERBUTTONUP) &&
                   event.cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT) {
            set_key(input, key_after(Key::PadA, event.cbutton.button),
                    event.cbutton.state == SDL_PRESSED);
        }
    }

    void open_gamepad(int index) {
        if (SDL_GameController* gamepad = SDL_GameControllerOpen(index)) {
            gamepads_[SDL_JoystickGetDeviceInstanceID(index)].reset(gamepad);
        } else {
            log::warning("A gamepad could not be opened: {}", SDL_GetError());
        }
    }

    void centre_axes(ui::Input& input) {
        axes_ = {};
        input.left_stick = input.right_stick = {};
    }

    /// Presses or releases at most one of the keys that stand for an axis.
    void follow_axes(ui::Input& input) const {
        const auto [x, y, right_x, right_y, left_trigger, right_trigger] = axes_;
        input.left_stick = past_dead_zone(x, y);
        input.right_stick = past_dead_zone(right_x, right_y);
        for (const auto& [key, push] : {std::pair{Key::PadLeftTrigger, left_trigger},
                                        {Key::PadRightTrigger, right_trigger},
                                        {Key::StickUp, -y},
                                        {Key::StickDown, y},
                                        {Key::StickLeft, -x},
                                        {Key::StickRight, x}}) {
            if (input.held(key) ? push < axis_up : push > axis_down) {
                set_key(input, key, !input.held(key));
                return;
            }
        }
    }

    /// A gamepad has no key repeat of its own.
    void repeat_direction(ui::Input& input, Instant now) {
        if (input.press) {
            const Key key = input.press->key;
            const bool direction =
                (key >= Key::PadUp && key <= Key::PadRight) || key >= Key::StickUp;
            repeating_ = direction ? key : Key::None;
            repeat_at_ = now + first_repeat;
        } else if (!input.release && input.held(repeating_) && now >= repeat_at_) {
            input.press = ui::Press{.key = repeating_, .repeat = true};
            repeat_at_ = now + next_repeat;
            last_activity = now;
        }
    }

    int polls_ = 0;
    std::map<SDL_JoystickID, Owned<SDL_GameController, SDL_GameControllerClose>> gamepads_;
    std::array<float, SDL_CONTROLLER_AXIS_MAX> axes_{};
    Key repeating_ = Key::None;
    Instant repeat_at_;
};

EventPump::EventPump() : state_(std::make_unique<State>()) {}
EventPump::~EventPump() = default;

bool EventPump::poll(ui::Input& input, float units_per_point, Instant now) {
    return state_->poll(input, units_per_point, now);
}

bool EventPump::wait(Duration most) {
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(most).count();
    return SDL_WaitEventTimeout(nullptr,
                                static_cast<int>(std::max<std::int64_t>(milliseconds, 0))) != 0;
}

Instant EventPump::last_activity() const {
    return state_->last_activity;
}

} // namespace mazewars::platform
