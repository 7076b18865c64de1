#include "mazewars/screens/solo_setup.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/choices.hpp"
#include "screens/menus/game_options.hpp"
#include "screens/room_controls.hpp"

namespace mazewars::screens {

SoloSetup::SoloSetup(const profile::Settings& settings, ListLevels list_levels)
    : settings_(&settings), list_levels_(std::move(list_levels)), name_(settings),
      picker_(list_levels_) {}

profile::SoloFields SoloSetup::fields_for(Game game) const {
    const profile::SoloFields& chosen = settings_->solo;
    if (game == Game::Siege) {
        return {mode_named("siege").value_or(ModeId{}), "bastions", 3, chosen.skill,
                chosen.pickups};
    }
    return chosen;
}

bool SoloSetup::show(ui::Form& form, ui::Rect rect, Game game, Intents& intents) {
    ui::DrawList& list = form.list();
    const ui::Options chosen_only{.enabled = game == Game::Chosen};
    ui::Rect rows = ui::panel(
        list, rect, game == Game::Siege ? "A siege against the bots" : "Against the bots");
    const bool submitted = name_.show(form, next_option(rows), error_, intents);

    profile::SoloFields setup = fields_for(game);
    ui::Names modes;
    std::ranges::transform(mode_names, std::back_inserter(modes), hud::capitalised);
    ui::choice(form, next_option(rows), "Mode", setup.mode, modes, chosen_only);
    const std::string& level = level_name(setup.level);
    const ui::Rect button = ui::captioned(list, next_option(rows), "Level", chosen_only.enabled);
    const ui::Touch touch = form.touch(button, "Level", chosen_only);
    ui::control_face(list, button, touch, chosen_only);
    list.text(button.inset(8, 0), level.empty() ? "Generated maze" : level,
              {ui::type::strong, chosen_only.enabled ? ui::colours::text : ui::colours::disabled,
               ui::Align::Centre});
    if (touch.activated) {
        form.cue(ui::UiSound::Accept);
        picker_.open(level);
    }
    const ModeSpec& spec = spec_of(setup.mode);
    Role role = settings_->player.role;
    if (hud::choice_among(form, next_option(rows), "Role", role, roles,
                          {.enabled = !spec.deals_roles})) {
        intents.emplace_back(StoreSettings{role});
    }
    constexpr profile::Range counts = profile::SoloFields::bot_counts;
    ui::stepper(form, next_option(rows), "Bots", setup.bots, {counts.low, counts.high},
                chosen_only);
    hud::choice_among(form, next_option(rows), "Bot skill", setup.skill, skills);
    ui::toggle(form, next_option(rows), "Pickups", setup.pickups);
    if (setup != fields_for(game)) {
        profile::SoloFields kept = game == Game::Chosen ? setup : settings_->solo;
        kept.skill = setup.skill;
        kept.pickups = setup.pickups;
        intents.emplace_back(StoreSettings{kept});
    }

    error_.draw(list, rows,
                fmt::format("{}\n{}", rules_in_brief(setup.mode),
                            spec.deals_roles ? "The game deals the roles."
                                             : fmt::format("{}: {}", hud::title_of(role),
                                                           hud::card_of(role).summary)));
    return submitted;
}

const std::string& SoloSetup::level_name(const std::string& level) {
    auto& [stored, name] = level_;
    if (std::exchange(stored, level) != level) {
        const std::optional<CatalogueEntry> entry = remembered_level(list_levels_, stored);
        name = entry ? entry->level.name : stored;
    }
    return name;
}

void SoloSetup::show_dialog(ui::Form& form, Intents& intents) {
    if (const std::optional<LevelPicker::Pick> pick = picker_.update(form)) {
        profile::SoloFields setup = settings_->solo;
        setup.level = pick->entry ? remembered_as(*pick->entry) : "";
        intents.emplace_back(StoreSettings{setup});
    }
}

} // namespace mazewars::screens
