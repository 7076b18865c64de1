#include "screens/menus/game_options.hpp"

#include "mazewars/hud/choices.hpp"
#include "mazewars/ui/widgets.hpp"

namespace mazewars::screens {
namespace {

/// `option` with its range narrowed to what the other settings allow.
OptionSpec narrowed(OptionSpec option, const MatchSettings& game) {
    if (const int least = spec_of(game.rules.mode).least_teams;
        option.key == "teams" && least > 0) {
        option.zero = {};
    } else if (option.key == "bots" || option.key == "fill") {
        option.high = game.max_players;
    } else if (option.key == "mode") {
        option.help = spec_of(game.rules.mode).summary;
    }
    return option;
}

bool named_choice(ui::Form& form, ui::Rect rect, const OptionSpec& option, int& value,
                  const ui::Options& look) {
    const int zeros = option.zero.empty() ? 0 : 1;
    ui::Names titles(zeros, std::string(option.zero));
    for (const std::string_view name : option.names) {
        titles.push_back(hud::capitalised(name));
    }
    int place = value < option.low ? 0 : zeros + value - option.low;
    const bool changed = ui::choice(form, rect, option.label, place, titles, look);
    value = place < zeros ? 0 : option.low + place - zeros;
    return changed;
}

/// True if it has changed `value`.
bool option_control(ui::Form& form, ui::Rect rect, const OptionSpec& option, int& value,
                    bool enabled) {
    const ui::Options look{.enabled = enabled, .tooltip = option.help};
    if (!option.names.empty()) {
        return named_choice(form, rect, option, value, look);
    }
    if (option.kind == OptionSpec::Kind::Switch) {
        bool on = value != 0;
        const bool changed = ui::toggle(form, rect, option.label, on, look);
        value = on ? 1 : 0;
        return changed;
    }
    const int unit = option.kind == OptionSpec::Kind::Minutes ? 60 : 1;
    int shown = (value + unit - 1) / unit;
    // The least is a whole step, so that stepping down and up again keeps to round numbers.
    const int least = option.allows(0) ? 0 : std::max(option.low / unit, option.step);
    const std::string_view unit_name = unit > 1 ? " min" : option.key == "idle_limit" ? " s" : "";
    const bool changed =
        ui::stepper(form, rect, option.label, shown,
                    {least, option.high / unit, option.step, unit_name, option.zero}, look);
    value = shown * unit;
    return changed && option.allows(value);
}

} // namespace

void option_rows(ui::Form& form, ui::Rect& rows, std::span<const OptionSpec> group,
                 MatchSettings& game, bool enabled) {
    for (const OptionSpec& option : group) {
        const bool moot = option.key == "teams" && spec_of(game.rules.mode).deals_roles;
        if (int value = moot ? 0 : game.get(option); option_control(
                form, next_option(rows), narrowed(option, game), value, enabled && !moot)) {
            game.set(option, value);
        }
    }
}

void match_rows(ui::Form& form, ui::Rect& rows, MatchSettings& game, bool enabled) {
    option_rows(form, rows, {&options::mode, 1}, game, enabled);
    option_rows(form, rows, spec_of(game.rules.mode).options, game, enabled);
    option_rows(form, rows, options::of_bots, game, enabled);
    option_rows(form, rows, options::of_match, game, enabled);
}

std::size_t match_row_count(const MatchSettings& game) {
    return 1 + spec_of(game.rules.mode).options.size() + options::of_bots.size() +
           options::of_match.size();
}

bool browsers_toggle(ui::Form& form, ui::Rect rect, bool& on) {
    return ui::toggle(form, rect, "Browsers may join", on,
                      {.tooltip = "Guests open an address, with nothing to install."});
}

bool reroll_button(ui::Form& form, ui::Rect rect, bool enabled) {
    return ui::button(form, rect, "Reroll",
                      {.enabled = enabled, .tooltip = "Generate another maze."});
}

} // namespace mazewars::screens
