// What a screen checks of its text fields before it acts.
#pragma once

#include "mazewars/base/result.hpp"
#include "mazewars/ui/text_field.hpp"

#include <string>

namespace mazewars::screens {

/// What is wrong with one of a screen's fields, until the player changes something.
struct FieldError {
    std::string field;
    std::string message;

    /// `ui::text_field`, marked while it is the wrong one. A change to it clears the error.
    ui::FieldEvents text_field(ui::Form& form, ui::Rect rect, std::string_view label,
                               ui::TextField& text, ui::FieldOptions options = {});

    /// Also puts the focus in the field.
    void report(ui::Form& form, std::string_view label, const Error& error);
    /// With no error it shows `advice`, from the top of `rect`.
    void draw(ui::DrawList& list, ui::Rect rect, std::string_view advice = {}) const;
};

/// A message that was written to follow a colon, made to stand alone: with a capital and a stop.
[[nodiscard]] std::string as_sentence(std::string_view message);

Result<std::uint16_t> parse_port(std::string_view typed);

} // namespace mazewars::screens
