#pragma once

#include "mazewars/profile/settings.hpp"
#include "mazewars/screens/screen.hpp"

#include <memory>

namespace mazewars::screens {

class KeyTable;

/// Changes `settings` in place, and yields `StoreSettings` in each update that does.
class SettingsScreen : public Screen {
public:
    SettingsScreen(const ui::Fonts& fonts, profile::Settings& settings);
    ~SettingsScreen() override;

    [[nodiscard]] std::string_view name() const override { return "settings"; }
    [[nodiscard]] Needs needs() const override;

private:
    enum class Tab : std::uint8_t { Video, Sound, Controls };

    void respond(ui::Form& form, Intents& intents) override;
    void show_tab(ui::Form& form, ui::Rect room);
    void confirm_reset(ui::Form& form);

    profile::Settings* settings_;
    std::unique_ptr<KeyTable> keys_;
    Tab tab_ = Tab::Video;
    bool resetting_ = false;
};

} // namespace mazewars::screens
