#pragma once

#include "mazewars/screens/field_error.hpp"
#include "mazewars/screens/intent.hpp"

namespace mazewars::screens {

/// The player's name, wherever it is asked for. It is stored as it is typed, and follows a change
/// that is made elsewhere, as when a server has the player choose another.
class NameField {
public:
    static constexpr std::string_view label = "Your name";

    /// `settings` outlives it.
    explicit NameField(const profile::Settings& settings) : stored_(&settings.player.name) {}

    /// True if Enter was pressed in it.
    bool show(ui::Form& form, ui::Rect rect, FieldError& error, Intents& intents,
              const ui::FieldOptions& options = {});

    /// If what was typed cannot be used, this reports why and gives false.
    [[nodiscard]] bool check(ui::Form& form, FieldError& error) const;

    /// The last one that could be used.
    [[nodiscard]] const std::string& name() const { return name_; }

private:
    const std::string* stored_;
    std::string name_;
    ui::TextField typed_;
};

} // namespace mazewars::screens
