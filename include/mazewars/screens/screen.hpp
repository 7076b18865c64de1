#pragma once

#include "mazewars/audio/mood.hpp"
#include "mazewars/base/time.hpp"
#include "mazewars/screens/intent.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::screens {

/// How a screen wants to be run just now.
struct Needs {
    /// The flight through a maze behind it. Without that the screen must paint every pixel.
    bool backdrop = true;
    /// The pointer hidden and held, and its travel in `Input::motion`.
    bool captured_mouse = false;
    /// Every frame that the display can show, even while the player does nothing.
    bool full_rate = false;
    /// Closing the window only sets `Input::close_requested`; the screen asks, then yields `Quit`.
    bool unsaved_work = false;
    /// Even the keys for full screen and screenshots are only passed on to it.
    bool every_key = false;
    /// The screen beneath stays in view, though it takes no input.
    bool overlay = false;
    /// Servers are looked for, and asked how they are.
    bool server_list = false;
    /// A replay that it has asked to watch is opened once it is loaded.
    bool replay_list = false;
    /// If empty, the music is that of the screen beneath, and in the end the menus'.
    std::optional<audio::Mood> music;
};

/// One page of the game. It touches no window, socket or clock, so tests can work it directly.
class Screen {
public:
    explicit Screen(const ui::Fonts& fonts) : form_(fonts) {}
    virtual ~Screen() = default;
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;

    /// Called at least once before each `draw`.
    [[nodiscard]] Intents update(const ui::Input& input, Instant now);

    void draw(ui::DrawList& list) const {
        draw_scene(list);
        list.append(form_.list());
    }

    /// For the log, such as "main menu".
    [[nodiscard]] virtual std::string_view name() const = 0;
    [[nodiscard]] virtual Needs needs() const { return {}; }
    [[nodiscard]] const ui::Form& form() const { return form_; }

private:
    /// Declares the screen's controls and acts on them, and on `form.input()` at `form.now()`.
    virtual void respond(ui::Form& form, Intents& intents) = 0;
    /// Whatever lies under the controls, such as a 3D view and its HUD.
    virtual void draw_scene(ui::DrawList& /*list*/) const {}

    ui::Form form_;
};

/// The frame that menu pages share: a title with a Back button above, and a row for buttons below.
struct PageFrame {
    ui::Rect body;
    ui::Rect footer;
    /// The room to the right of the title.
    ui::Rect header;
    /// Back was clicked, or Escape pressed.
    bool back = false;

    /// For a page with no buttons below.
    [[nodiscard]] ui::Rect body_and_footer() const {
        return {body.x, body.y, body.w, footer.bottom() - body.y};
    }
};

[[nodiscard]] PageFrame page_frame(ui::Form& form, std::string_view title,
                                   std::string_view back_label = "Back", float tallest = 800);

} // namespace mazewars::screens
