#pragma once

#include "mazewars/screens/field_error.hpp"
#include "mazewars/screens/screen.hpp"
#include "mazewars/ui/text_field.hpp"

namespace mazewars::screens {

/// Asks whether to follow a link that was clicked. Any web page can offer one, so nothing is sent
/// until the player agrees.
class InvitePrompt : public Screen {
public:
    InvitePrompt(const ui::Fonts& fonts, const profile::Settings& settings, online::Invite invite)
        : Screen(fonts), invite_(std::move(invite)), player_name_(settings.player.name) {}

    [[nodiscard]] std::string_view name() const override { return "invite"; }
    [[nodiscard]] Needs needs() const override { return {.overlay = true}; }

private:
    void respond(ui::Form& form, Intents& intents) override;

    online::Invite invite_;
    ui::TextField player_name_;
    FieldError error_;
};

} // namespace mazewars::screens
