#pragma once

#include "mazewars/ui/form.hpp"

#include <string>
#include <string_view>

namespace mazewars::ui {

/// One line being edited: well-formed UTF-8 with no controls, and a selection that splits no
/// character.
class TextField {
public:
    explicit TextField(std::string_view text = {}, std::size_t max_bytes = 256);

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] std::size_t max_bytes() const { return max_bytes_; }
    /// Byte offsets. The selection lies between the two.
    [[nodiscard]] std::size_t caret() const { return caret_; }
    [[nodiscard]] std::size_t anchor() const { return anchor_; }
    [[nodiscard]] std::string_view selection() const;

    /// Replaces everything and puts the caret at the end.
    void set(std::string_view text);
    /// Replaces the selection with as much of `text` as there is room for.
    void insert(std::string_view text);
    void move_to(std::size_t offset, bool selecting);
    void select_all();
    void select_word_at(std::size_t offset);
    /// Carries out a key that moves the caret, deletes or undoes; ignores any other.
    void edit(const Press& press, Modifiers modifiers);

private:
    [[nodiscard]] std::size_t step(int direction, bool by_word) const;

    std::string text_;
    std::string before_edit_;
    std::size_t max_bytes_;
    std::size_t caret_ = 0;
    std::size_t anchor_ = 0;
    /// Edits with no move between them are undone as one.
    bool in_edit_ = false;
};

/// One for each character.
[[nodiscard]] std::string as_dots(std::string_view password);

struct FieldOptions {
    /// Shown faintly while the field is empty.
    std::string_view placeholder;
    /// Shows dots, and cannot be copied from.
    bool password = false;
    /// Outlined as the cause of an error.
    bool wrong = false;
    bool enabled = true;
    /// False leaves the label unshown, and the whole rectangle to the text.
    bool captioned = true;
};

struct FieldEvents {
    bool changed = false;
    /// Enter was pressed in it.
    bool submitted = false;
    bool focused = false;
};

/// The gamepad's A opens the on-screen keyboard for it.
FieldEvents text_field(Form& form, Rect rect, std::string_view label, TextField& field,
                       const FieldOptions& options = {});

/// A dialog on which a gamepad types, while a text field has asked for it. Call it last of all.
void screen_keyboard(Form& form);

} // namespace mazewars::ui
