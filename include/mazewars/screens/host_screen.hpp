#pragma once

#include "mazewars/profile/settings.hpp"
#include "mazewars/screens/level_picker.hpp"
#include "mazewars/screens/name_field.hpp"
#include "mazewars/screens/screen.hpp"

namespace mazewars::screens {

/// What a game is called when its host gives it no name.
[[nodiscard]] std::string usual_server_name(std::string_view host);

/// Host Game. It starts from what `settings` remembers, and has its fields stored when it hosts.
class HostScreen : public Screen {
public:
    /// `settings` outlives it. `web_page` says why browsers cannot be let in, if they cannot.
    HostScreen(const ui::Fonts& fonts, const profile::Settings& settings,
               const ListLevels& list_levels, std::uint64_t seed, Status web_page = {});

    [[nodiscard]] std::string_view name() const override { return "host game"; }

private:
    void respond(ui::Form& form, Intents& intents) override;
    bool server_panel(ui::Form& form, ui::Rect rect, Intents& intents);
    void level_panel(ui::Form& form, ui::Rect rect);
    void host(ui::Form& form, Intents& intents);

    NameField name_;
    ui::TextField server_name_;
    ui::TextField port_;
    ui::TextField password_;
    MatchSettings game_;
    std::uint64_t seed_;
    Status web_page_;
    bool web_;
    std::optional<CatalogueEntry> level_;
    LevelPicker picker_;
    FieldError error_;

    /// What the preview was generated from.
    std::optional<std::tuple<Difficulty, int, std::uint64_t>> previewed_;
    Thumbnail preview_;
    std::string facts_;
};

} // namespace mazewars::screens
