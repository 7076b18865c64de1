// What Host Game and Join Game check before they act.
#pragma once

#include "mazewars/base/result.hpp"
#include "mazewars/ui/form.hpp"

#include <string>

namespace mazewars::screens {

/// What is wrong with one of a screen's fields, until the player changes something.
struct FieldError {
    std::string field;
    std::string message;

    /// Also puts the focus in the field.
    void report(ui::Form& form, std::string_view label, const Error& error);
    void draw(ui::DrawList& list, ui::Rect rect) const;
};

/// A message that was written to follow a colon, made to stand alone: with a capital and a stop.
[[nodiscard]] std::string as_sentence(std::string_view message);

Result<std::uint16_t> parse_port(std::string_view typed);

} // namespace mazewars::screens
