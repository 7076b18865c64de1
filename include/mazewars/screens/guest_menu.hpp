#pragma once

#include "mazewars/screens/field_error.hpp"
#include "mazewars/screens/screen.hpp"
#include "mazewars/ui/text_field.hpp"

#include <memory>

namespace mazewars::screens {

/// A browser's main menu: a name, and the way into the one server that the page came from.
class GuestMenu : public Screen {
public:
    /// `settings` outlives it.
    GuestMenu(const ui::Fonts& fonts, const profile::Settings& settings, net::HostPort server)
        : Screen(fonts), settings_(&settings), server_(std::move(server)) {}

    [[nodiscard]] std::string_view name() const override { return "guest menu"; }

private:
    void respond(ui::Form& form, Intents& intents) override;
    void draw_logo(ui::Form& form, ui::Rect rect);
    void join(ui::Form& form, bool spectate, Intents& intents);

    const profile::Settings* settings_;
    net::HostPort server_;
    ui::TextField player_name_;
    /// The name as the settings last had it, since a server may make the player choose another.
    std::string known_name_;
    FieldError error_;
    /// Its glow is too slow to paint at every frame.
    std::shared_ptr<const Image> logo_;
};

} // namespace mazewars::screens
