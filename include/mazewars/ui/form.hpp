// The controls of one screen. They are declared afresh at each update, between `begin` and `end`;
// the form remembers what must last (focus, hover, scrolling) and how they then looked.
#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/ui/draw_list.hpp"
#include "mazewars/ui/input.hpp"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace mazewars::ui {

/// A moment that deserves a sound.
enum class UiSound : std::uint8_t { Move, Accept, Back, Adjust, Refuse };

/// What the controls want from the platform after an update.
struct Requests {
    std::vector<UiSound> cues;
    std::optional<std::string> copy;
    /// Where the caret is, while a text field has the focus.
    std::optional<Rect> caret;
    /// Something is in mid-change, so the next frame should come soon.
    bool animating = false;
};

struct Options {
    bool enabled = true;
    /// Shown lit, like the present tool or the chosen row.
    bool selected = false;
    /// Shown when the pointer or the focus rests on the control, even a disabled one.
    std::string_view tooltip;
    /// Tells apart controls that share a label, as in the rows of a list.
    std::string_view key;
    /// False keeps the keyboard's focus off it, as suits a toolbar or a drawing area.
    bool focusable = true;
};

/// Which keys a focused control keeps for itself, instead of letting them move the focus.
enum class Keeps : std::uint8_t { Nothing, LeftAndRight, Typing };

/// A control as it was declared, for focus and for tests that click by name.
struct Control {
    /// Its label; with a key, "label/key".
    std::string name;
    Rect rect;
    /// The part of `rect` that is not clipped away.
    Rect visible;
    bool enabled = true;
    bool focusable = true;
    Keeps keeps = Keeps::Nothing;
    /// 0 for the screen itself, and one more for each dialog over it.
    int layer = 0;
};

/// What the player is doing to one control in this update.
struct Touch {
    bool hovered = false;
    bool focused = false;
    /// Focused, and to be shown so: the player is using keys, or it is a text field.
    bool outlined = false;
    /// The left button went down on it just now; and has not come up since.
    bool grabbed = false;
    bool dragging = false;
    /// Enter, Space or the gamepad's A was pressed on it.
    bool accepted = false;
    /// Clicked or accepted.
    bool activated = false;
    /// -1 or 1 when left or right was pressed on a control that keeps them.
    int nudge = 0;
    /// Eases to 1 while it is hovered or visibly focused, and back to 0.
    float light = 0;
};

/// A line that is being typed on the on-screen keyboard, for the text field of that name.
struct Spelling {
    enum class Stage : std::uint8_t { Typing, Closed, Entered };

    std::string field;
    std::string text;
    std::size_t max_bytes = 0;
    bool password = false;
    Stage stage = Stage::Typing;
    bool shifted = false;
};

class Form {
public:
    explicit Form(const Fonts& fonts) : list_(fonts) {}

    /// `input` must last until `end`. The second half of a double click is taken out of it if the
    /// first half brought up the screen, the dialog or the control that it lands on.
    void begin(const Input& input, Instant now);
    void end();

    [[nodiscard]] const Input& input() const { return *input_; }
    [[nodiscard]] Instant now() const { return now_; }
    [[nodiscard]] Rect window() const { return list_.window(); }
    [[nodiscard]] const Fonts& fonts() const { return list_.fonts(); }
    /// For whatever is drawn among the controls.
    [[nodiscard]] DrawList& list() { return list_; }
    [[nodiscard]] const DrawList& list() const { return list_; }

    /// Declares a control. Every widget is this and some drawing.
    Touch touch(Rect rect, std::string_view label, const Options& options = {},
                Keeps keeps = Keeps::Nothing);

    /// Whether the pointer is in `rect`, with no dialog or clipping in the way.
    [[nodiscard]] bool pointing_at(Rect rect) const;
    /// False under a dialog.
    [[nodiscard]] bool in_front() const { return layer_ == front_layer_; }
    /// Whether a text field has the focus, so that letters are not shortcuts.
    [[nodiscard]] bool typing() const;
    /// True once if Escape or the gamepad's B was pressed, and only for what is in front.
    [[nodiscard]] bool back();

    /// Moves the focus to the control of this name, which may be declared later.
    void focus(std::string_view name);
    /// The same, but only if nothing has the focus.
    void suggest_focus(std::string_view name);
    void clear_focus() { focus({}); }
    [[nodiscard]] const std::string& focused() const { return focus_; }
    /// Whether the control had the focus as this update began.
    [[nodiscard]] bool was_focused(std::string_view name) const {
        return in_front() && focus_at_begin_ == name;
    }

    /// What `contents` declares lies over all that came before, which takes no input meanwhile.
    /// Declare it last.
    void modal(const std::function<void()>& contents);

    /// A number that lasts from one update to the next, such as how far a list is scrolled.
    [[nodiscard]] float& remembered(std::string_view name, float initial = 0);
    /// How many controls this update has declared so far, and whether one of them has this name.
    [[nodiscard]] std::size_t declared() const { return declared_.size(); }
    [[nodiscard]] bool has_declared(std::string_view name) const;
    /// Where keys have just moved the focus, if to a control declared from that count on.
    [[nodiscard]] std::optional<Rect> newly_focused(std::size_t declared_from) const;

    /// A text field starts it and takes its text; `screen_keyboard` changes it.
    [[nodiscard]] std::optional<Spelling>& spelling() { return spelling_; }

    void cue(UiSound cue) { requests_.cues.push_back(cue); }
    [[nodiscard]] Requests& requests() { return requests_; }
    [[nodiscard]] const Requests& requests() const { return requests_; }
    /// Those of the last update that take input.
    [[nodiscard]] const std::vector<Control>& controls() const { return reachable_; }

private:
    struct Tooltip {
        std::string owner;
        std::string text;
        Rect beside;
    };

    /// A press of the left button, and what could be clicked then.
    struct Click {
        Instant at;
        int count = 0;
        int layer = 0;
        std::vector<Control> reachable;
    };

    [[nodiscard]] bool lands_on_something_new(const Press& press) const;
    void filter_double_click();
    [[nodiscard]] const Control* focused_control() const;
    void navigate();
    void follow_layers();
    float ease_light(const std::string& name, bool on);
    void draw_tooltip();

    const Input* input_ = nullptr;
    Instant now_;
    float elapsed_ = 0;
    DrawList list_;
    Requests requests_;

    std::vector<Control> declared_;
    std::vector<Control> reachable_;
    int layer_ = 0;
    int deepest_layer_ = 0;
    int front_layer_ = 0;

    std::string focus_;
    std::string focus_at_begin_;
    /// Where the focus was in each layer that a dialog now covers.
    std::vector<std::pair<std::string, bool>> covered_focus_;
    /// A click hides the focus, and keys show it again.
    bool focus_shown_ = true;
    int updates_without_focus_ = 0;
    bool focus_moved_ = false;
    bool press_taken_ = false;
    std::string pointed_at_;
    std::string grabbed_;
    Click last_click_;
    /// The input with the left button taken out, for as long as a press that was refused is held.
    std::optional<Input> filtered_;

    std::map<std::string, float, std::less<>> lights_;
    std::map<std::string, float, std::less<>> remembered_;
    std::optional<Spelling> spelling_;
    std::optional<Tooltip> tooltip_;
    std::string resting_on_;
    Instant resting_since_;
};

} // namespace mazewars::ui
