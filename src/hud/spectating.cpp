#include "mazewars/hud/spectating.hpp"

#include "mazewars/hud/phrases.hpp"
#include "mazewars/ui/widgets.hpp"

#include <fmt/format.h>

namespace mazewars::hud {

std::optional<PlayerId> Spectating::followed() const {
    return above_ ? std::nullopt : chosen_;
}

void Spectating::step(int direction, const HudFrame& frame) {
    // By id, since the order of the leaderboard shifts while one steps through it.
    const std::vector<Avatar>& players = frame.interpolated.view.avatars;
    if (above_) {
        switch_view(frame);
    } else if (!players.empty()) {
        // The one who is followed has no avatar while they are down, or once they are out.
        const auto next =
            std::ranges::lower_bound(players, chosen_.value_or(PlayerId{}), {}, &Avatar::id);
        const bool present = next != players.end() && next->id == chosen_;
        const std::ptrdiff_t count = std::ssize(players);
        const int steps = present || direction < 0 ? direction : 0;
        chosen_ = players.at((next - players.begin() + steps + count) % count).id;
    }
}

void Spectating::switch_view(const HudFrame& frame) {
    const std::vector<protocol::Standing>& players = frame.standings.players;
    const auto shown = [&](PlayerId id) {
        return client::find_avatar(frame.interpolated.view, id) != nullptr;
    };
    if (above_ && !players.empty() && !(chosen_ && shown(*chosen_))) {
        const auto best = std::ranges::find_if(
            players, [&](const protocol::Standing& one) { return shown(one.member.id); });
        chosen_ = (best != players.end() ? *best : players.front()).member.id;
    }
    above_ = !above_;
}

void Spectating::respond(ui::Form& form, MatchDisplay& display, const Overlays& overlays) {
    using enum profile::Action;
    const ui::Input& input = form.input();
    const HudFrame& frame = display.frame();
    if (input.press || !input.trail.empty() || input.wheel != ui::Vec{} ||
        input.held(ui::Key::MouseLeft) || touched_ == Instant{}) {
        touched_ = form.now();
    }
    if (!place_of(frame.standings, chosen_)) {
        above_ = true;
    }
    const auto pressed = [&](profile::Action action) {
        return frame.bindings().pressed(action, input);
    };
    if (pressed(StepLeft) || pressed(PeekLeft)) {
        step(-1, frame);
    } else if (pressed(StepRight) || pressed(PeekRight)) {
        step(1, frame);
    } else if (pressed(Map)) {
        switch_view(frame);
    }
    if (frame.subject || overlays.leaderboard) {
        return;
    }
    MapView& view = display.overhead(form.window(), input.scale, overlays);
    const ui::Touch touch = form.touch(view.rect(), "Maze", {.focusable = false});
    camera_.steer(form, view, {touch.hovered, touch.dragging, input.left_stick});
    if (awake(form.now())) {
        CameraControls::declare_zoom_buttons(form, view, "0");
    }
    if ((input.press && input.press->letter == '0') || input.pressed(ui::Key::PadLeftStick)) {
        view.fit();
    }
    const std::optional<PlayerId> pointed =
        touch.hovered ? player_at(frame, {view.whole_maze(), view.cell_size()}, input.pointer)
                      : std::nullopt;
    // On the press, because the player will have moved by the release.
    if (pointed && touch.grabbed) {
        chosen_ = pointed;
        above_ = false;
    }
}

void Spectating::declare_controls(ui::Form& form, ui::Rect rect, const HudFrame& frame) {
    const auto tip = [&](std::string_view words, profile::Action key, profile::Action button) {
        return fmt::format("{} ({})", words, key_text(frame, frame.on_gamepad ? button : key));
    };
    using enum profile::Action;
    if (ui::button(form, rect.cut_right(150, ui::gap), above_ ? "Through eyes" : "From above",
                   {.tooltip = tip("Change the view", Map, Map), .focusable = false})) {
        switch_view(frame);
    }
    if (ui::icon_button(
            form, rect.cut_left(rect.h, 4), ui::icons::left, "Previous player",
            {.tooltip = tip("Previous player", StepLeft, PeekLeft), .focusable = false})) {
        step(-1, frame);
    }
    if (ui::icon_button(
            form, rect.cut_right(rect.h, 4), ui::icons::right, "Next player",
            {.tooltip = tip("Next player", StepRight, PeekRight), .focusable = false})) {
        step(1, frame);
    }
    const std::optional<PlayerId> id = followed();
    const bool down = id && client::find_avatar(frame.interpolated.view, *id) == nullptr;
    form.list().text(rect, id ? name_in(*frame.room, *id) + (down ? " is down" : "") : "Everyone",
                     {ui::type::strong,
                      id ? HudPalette{}.legible(colour_of(*id, *frame.room)) : ui::colours::text,
                      ui::Align::Centre});
}

void Spectating::draw_caption(ui::DrawList& list, ui::Vec centre, const HudFrame& frame) {
    if (frame.subject) {
        draw_pill(list, centre, name_in(*frame.room, frame.subject->id), ui::type::heading,
                  frame.palette.legible(colour_of(frame.subject->id, *frame.room)), frame.palette);
    }
}

} // namespace mazewars::hud
