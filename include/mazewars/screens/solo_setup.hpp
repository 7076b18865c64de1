#pragma once

#include "mazewars/screens/level_picker.hpp"
#include "mazewars/screens/name_field.hpp"

namespace mazewars::screens {

/// The panel beside Play vs Bots and Siege vs Bots. It shows what the settings hold, and has each
/// change stored.
class SoloSetup {
public:
    static constexpr ui::Vec size{380, 430};

    /// A siege has its own mode, level and number of bots.
    enum class Game : std::uint8_t { Chosen, Siege };

    /// `settings` outlives it.
    SoloSetup(const profile::Settings& settings, ListLevels list_levels);

    [[nodiscard]] profile::SoloFields fields_for(Game game) const;

    /// True if Enter was pressed in the name.
    bool show(ui::Form& form, ui::Rect rect, Game game, Intents& intents);
    /// Last of all.
    void show_dialog(ui::Form& form, Intents& intents);

    /// If the name that was typed cannot be used, this says why and gives false.
    [[nodiscard]] bool check_name(ui::Form& form) { return name_.check(form, error_); }

private:
    [[nodiscard]] const std::string& level_name(const std::string& level);

    const profile::Settings* settings_;
    ListLevels list_levels_;
    NameField name_;
    /// A level as it is stored, and what it is called.
    std::pair<std::string, std::string> level_;
    LevelPicker picker_;
    FieldError error_;
};

} // namespace mazewars::screens
