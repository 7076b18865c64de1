#include "screens/room_controls.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/choices.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mazewars::screens {

int people_in(const protocol::Room& room) {
    return static_cast<int>(std::ranges::count(room.members, false, &protocol::Member::bot));
}

std::string rules_in_brief(ModeId mode) {
    return fmt::format("{}: {}", hud::title_of(mode), spec_of(mode).summary);
}

std::string readiness(const protocol::Room& room) {
    const auto guest = [](const protocol::Member& m) { return !m.bot && !m.spectator && !m.host; };
    const auto guests = std::ranges::count_if(room.members, guest);
    const auto ready = std::ranges::count_if(
        room.members, [&](const protocol::Member& m) { return guest(m) && m.ready; });
    return guests == 0 ? "" : fmt::format("{} of {} ready", ready, guests);
}

std::optional<Team> team_buttons(ui::Form& form, ui::Rect rect, int teams,
                                 const protocol::Member& me) {
    std::optional<Team> chosen;
    for (int place = 0; place < teams; ++place) {
        const auto team = static_cast<Team>(place + 1);
        const bool own = me.team == team;
        const ui::Rect button = rect.column(place, teams, 4);
        if (ui::button(form, button, name_of(team),
                       {.enabled = !me.spectator,
                        .selected = own,
                        .tooltip = own ? "Your team." : "Join this team."}) &&
            !own) {
            chosen = team;
        }
        form.list().fill(button.inset(5, 2).cut_bottom(2), hud::member_colour(Hue{}, team));
    }
    return chosen;
}

void replay_buttons(ui::Form& form, ui::Rect rect, const client::LastMatch& last,
                    Intents& intents) {
    if (ui::button(form, rect.column(0, 2, ui::gap), "Watch replay",
                   {.tooltip = "See the last match again, from above or through anyone's eyes."})) {
        intents.emplace_back(UseLastMatch::Watch);
    }
    if (ui::button(form, rect.column(1, 2, ui::gap), "Save replay",
                   {.tooltip = "Keep the last match, under Replays in the main menu."})) {
        intents.emplace_back(UseLastMatch::Save);
    }
    if (last.whole && !last.whole->complete()) {
        ui::Rect bar{rect.x, rect.bottom() + 2, rect.w, 4};
        form.list().fill(bar, ui::colours::line);
        bar.w *= static_cast<float>(last.whole->percent()) / 100;
        form.list().fill(bar, ui::colours::accent);
        form.requests().animating = true;
    }
}

} // namespace mazewars::screens
