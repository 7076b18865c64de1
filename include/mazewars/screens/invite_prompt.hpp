#pragma once

#include "mazewars/screens/name_field.hpp"
#include "mazewars/screens/screen.hpp"

namespace mazewars::screens {

/// Asks whether to follow a link that was clicked. Any web page can offer one, so nothing is sent
/// until the player agrees.
class InvitePrompt : public Screen {
public:
    /// `settings` outlives it.
    InvitePrompt(const ui::Fonts& fonts, const profile::Settings& settings, online::Invite invite)
        : Screen(fonts), invite_(std::move(invite)), name_(settings) {}

    [[nodiscard]] std::string_view name() const override { return "invite"; }
    [[nodiscard]] Needs needs() const override { return {.overlay = true}; }

private:
    void respond(ui::Form& form, Intents& intents) override;

    online::Invite invite_;
    NameField name_;
    FieldError error_;
};

} // namespace mazewars::screens
