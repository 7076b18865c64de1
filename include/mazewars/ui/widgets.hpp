// The controls that screens are made of. Each is called once an update, works by pointer, keyboard
// and gamepad, and returns true when the player activated it or changed its value. Those that hold
// a value show their label in the left part of `rect` and the value in the right.
#pragma once

#include "mazewars/ui/form.hpp"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace mazewars::ui {

using Names = std::vector<std::string>;

/// A dark pane with bright corners. Gives the room inside it, below the title if there is one.
Rect panel(DrawList& list, Rect rect, std::string_view title = {});

/// The face and edge that controls share, for making new ones with `Form::touch`.
void control_face(DrawList& list, Rect rect, const Touch& touch, const Options& options = {});

/// Shows `label` in the left part of `rect`, and gives the right part.
Rect captioned(DrawList& list, Rect rect, std::string_view label, bool enabled = true);

bool button(Form& form, Rect rect, std::string_view label, const Options& options = {});
/// The one thing that a screen is for.
bool primary_button(Form& form, Rect rect, std::string_view label, const Options& options = {});
/// Its tooltip is its label, unless `options` has another.
bool icon_button(Form& form, Rect rect, Icon icon, std::string_view label,
                 const Options& options = {});

bool toggle(Form& form, Rect rect, std::string_view label, bool& on, const Options& options = {});

/// Steps round through `names`.
bool choice(Form& form, Rect rect, std::string_view label, int& index, const Names& names,
            const Options& options = {});

/// For an enumeration whose values `names` lists in order.
template <typename Enum>
bool choice(Form& form, Rect rect, std::string_view label, Enum& value, const Names& names,
            const Options& options = {}) {
    int index = static_cast<int>(value);
    const bool changed = choice(form, rect, label, index, names, options);
    value = static_cast<Enum>(index);
    return changed;
}

struct Steps {
    int low = 0;
    int high = 100;
    int step = 1;
    /// Follows the number, such as " min".
    std::string_view unit;
    /// Stands in for 0, such as "None".
    std::string_view zero;
};

/// A whole number, stepped by its buttons or the arrow keys, or typed in digits.
bool stepper(Form& form, Rect rect, std::string_view label, int& value, const Steps& steps,
             const Options& options = {});

struct Span {
    float low = 0;
    float high = 1;
    float step = 0.05F;
};

/// `shown` is the value in words, such as "80%".
bool slider(Form& form, Rect rect, std::string_view label, float& value, Span span,
            std::string_view shown, const Options& options = {});

/// Each tab is a control named after it. The gamepad's shoulders and Ctrl+Tab step through them.
bool tabs(Form& form, Rect rect, int& index, const Names& names);

enum class Follow : std::uint8_t { Top, End };

/// A window onto something `height` tall, which `contents` lays out in the rectangle it is given.
/// It scrolls by wheel and bar, and to keep the focus in view. `Follow::End` suits a log.
void scroll_area(Form& form, Rect rect, std::string_view name, float height,
                 const std::function<void(Rect)>& contents, Follow follow = Follow::Top);

/// A scroll area of equal rows. `row` is called only for those in view or next to it.
void scroll_list(Form& form, Rect rect, std::string_view name, int count, float row_height,
                 const std::function<void(int, Rect)>& row);

/// A row to be chosen, whose contents the caller then draws.
Touch list_row(Form& form, Rect rect, std::string_view label, const Options& options = {});

/// A modal panel in the middle of the window. Call it last, at every update while it is open;
/// `form.back()` inside `contents` says when to stop.
void dialog(Form& form, std::string_view title, Vec size,
            const std::function<void(Rect)>& contents);

enum class Answer : std::uint8_t { NotYet, Yes, No };

/// Takes a dialog's last row from `room`, for the button `yes` and for Cancel. `yes` has the focus
/// unless another was suggested first.
[[nodiscard]] Answer yes_or_cancel(Form& form, Rect& room, std::string_view yes,
                                   bool enabled = true);

/// A dialog of one message. Gives the answer's index once there is one. The first answer is the
/// primary one and has the focus; Escape picks the last.
std::optional<int> ask(Form& form, std::string_view title, std::string_view message,
                       const Names& answers);

} // namespace mazewars::ui
