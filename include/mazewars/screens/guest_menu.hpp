#pragma once

#include "mazewars/screens/logo.hpp"
#include "mazewars/screens/name_field.hpp"
#include "mazewars/screens/screen.hpp"

namespace mazewars::screens {

/// A browser's main menu: a name, and the way into the one server that the page came from.
class GuestMenu : public Screen {
public:
    /// `settings` outlives it.
    GuestMenu(const ui::Fonts& fonts, const profile::Settings& settings, net::HostPort server)
        : Screen(fonts), server_(std::move(server)), name_(settings) {}

    [[nodiscard]] std::string_view name() const override { return "guest menu"; }

private:
    void respond(ui::Form& form, Intents& intents) override;

    net::HostPort server_;
    NameField name_;
    FieldError error_;
    Logo logo_;
};

} // namespace mazewars::screens
