#pragma once

#include "mazewars/profile/settings.hpp"
#include "mazewars/screens/badge_picker.hpp"
#include "mazewars/screens/screen.hpp"

#include <memory>

namespace mazewars::screens {

class KeyTable;

/// Shows `settings`, which outlives it, and yields `StoreSettings` in the update of each change.
class SettingsScreen : public Screen {
public:
    SettingsScreen(const ui::Fonts& fonts, const profile::Settings& settings);
    ~SettingsScreen() override;

    [[nodiscard]] std::string_view name() const override { return "settings"; }
    [[nodiscard]] Needs needs() const override;

private:
    enum class Tab : std::uint8_t { Video, Sound, Controls, Player };

    void respond(ui::Form& form, Intents& intents) override;
    void show_tab(ui::Form& form, ui::Rect room);
    void confirm_reset(ui::Form& form);

    const profile::Settings* settings_;
    /// What the controls edit. It is copied from `settings_` at the start of each update.
    profile::Settings draft_;
    std::unique_ptr<KeyTable> keys_;
    BadgePicker badges_;
    Tab tab_ = Tab::Video;
    bool resetting_ = false;
};

} // namespace mazewars::screens
