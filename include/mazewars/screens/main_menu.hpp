#pragma once

#include "mazewars/screens/logo.hpp"
#include "mazewars/screens/screen.hpp"
#include "mazewars/screens/solo_setup.hpp"

namespace mazewars::screens {

class MainMenu : public Screen {
public:
    /// `settings` outlives it.
    MainMenu(const ui::Fonts& fonts, const profile::Settings& settings, ListLevels list_levels)
        : Screen(fonts), settings_(&settings), setup_(settings, std::move(list_levels)) {}

    [[nodiscard]] std::string_view name() const override { return "main menu"; }

private:
    void respond(ui::Form& form, Intents& intents) override;

    const profile::Settings* settings_;
    SoloSetup setup_;
    /// That of the entry which was lit last.
    SoloSetup::Game shown_ = SoloSetup::Game::Chosen;
    Logo logo_;
};

} // namespace mazewars::screens
