#include "mazewars/screens/solo_setup.hpp"

#include "mazewars/hud/choices.hpp"
#include "mazewars/protocol/words.hpp"
#include "screens/menus/game_options.hpp"

namespace mazewars::screens {
namespace {

constexpr std::string_view solo_name_label = "Your name";

} // namespace

SoloSetup::SoloSetup(const profile::Settings& settings, ListLevels list_levels)
    : settings_(&settings), list_levels_(std::move(list_levels)), picker_(list_levels_) {}

bool SoloSetup::show(ui::Form& form, ui::Rect rect, Intents& intents) {
    ui::Rect rows = ui::panel(form.list(), rect, "Against the bots");
    const bool submitted = name_row(form, next_option(rows), intents);

    profile::SoloFields setup = settings_->solo;
    ui::Names modes;
    std::ranges::transform(mode_names, std::back_inserter(modes), hud::capitalised);
    ui::choice(form, next_option(rows), "Mode", setup.mode, modes);
    const std::string& level = level_name();
    const ui::Rect button = ui::captioned(form.list(), next_option(rows), "Level");
    const ui::Touch touch = form.touch(button, "Level");
    ui::control_face(form.list(), button, touch);
    form.list().text(button.inset(8, 0), level.empty() ? "Generated maze" : level,
                     {ui::type::strong, ui::colours::text, ui::Align::Centre});
    if (touch.activated) {
        form.cue(ui::UiSound::Accept);
        picker_.open(level);
    }
    if (Role role = settings_->player.role;
        hud::choice_among(form, next_option(rows), "Role", role, roles,
                          {.enabled = !spec_of(setup.mode).deals_roles})) {
        intents.emplace_back(StoreSettings{role});
    }
    constexpr profile::Range counts = profile::SoloFields::bot_counts;
    ui::stepper(form, next_option(rows), "Bots", setup.bots, {counts.low, counts.high});
    hud::choice_among(form, next_option(rows), "Skill", setup.skill, skills);
    ui::toggle(form, next_option(rows), "Pickups", setup.pickups);
    if (setup != settings_->solo) {
        intents.emplace_back(StoreSettings{setup});
    }

    if (error_.message.empty()) {
        form.list().paragraph(rows, spec_of(setup.mode).summary,
                              {{ui::Face::Bold, 14}, ui::colours::muted});
    }
    error_.draw(form.list(), rows);
    return submitted;
}

bool SoloSetup::name_row(ui::Form& form, ui::Rect rect, Intents& intents) {
    if (stored_name_ != settings_->player.name) {
        stored_name_ = settings_->player.name;
        name_.set(stored_name_);
        error_ = {};
    }
    const ui::FieldEvents events =
        ui::text_field(form, rect, solo_name_label, name_, {.wrong = !error_.message.empty()});
    if (events.changed) {
        error_ = {};
        if (const Result<std::string> name = protocol::clean_name(name_.text())) {
            stored_name_ = *name;
            intents.emplace_back(StoreSettings{StoreSettings::PlayerName{*name}});
        }
    }
    return events.submitted;
}

const std::string& SoloSetup::level_name() {
    auto& [stored, name] = level_;
    if (std::exchange(stored, settings_->solo.level) != settings_->solo.level) {
        name = stored;
        for (const CatalogueEntry& entry :
             stored.empty() ? std::vector<CatalogueEntry>{} : list_levels_()) {
            name = remembered_as(entry) == stored ? entry.level.name : name;
        }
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

bool SoloSetup::check_name(ui::Form& form) {
    const Result<std::string> name = protocol::clean_name(name_.text());
    if (!name) {
        error_.report(form, solo_name_label, name.error());
    }
    return name.ok();
}

} // namespace mazewars::screens
