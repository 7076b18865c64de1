#include "hud_panel.hpp"

#include "mazewars/hud/phrases.hpp"

#include <fmt/format.h>

namespace mazewars::modes::siege {
namespace {

using profile::Action;

constexpr ui::Font panel_font{ui::Face::Bold, 14};
constexpr ui::Font panel_figures{ui::Face::MonoBold, 13};
constexpr float factory_plate_height = 100;

struct PanelButton {
    Action action;
    std::string_view label;
    std::string_view help;
};

constexpr std::array<PanelButton, 6> army_buttons{{
    {Action::AttackMove, "Attack-move", "Then click a place. They fight whatever they meet."},
    {Action::Stop, "Stop", "They stay where they are, and defend themselves."},
    {Action::SelectAll, "Select all", "Ctrl and a digit stores a group, and the digit selects it."},
    {Action::Follow, "Follow me", "They keep near your body."},
    {Action::SetRally, "Rally point", "Then click where new tanks are to go."},
    {Action::SwitchView, "First person", "Walk and fire beside your tanks."},
}};

Colour health_ink(float share, const hud::HudPalette& palette) {
    return share > 0.7F ? palette.good : share > 0.35F ? palette.warning : palette.danger;
}

float share_of(int part, int whole) {
    return static_cast<float>(part) / static_cast<float>(whole);
}

void draw_button_face(ui::DrawList& list, ui::Rect rect, const ui::Touch& touch, bool lit,
                      const hud::HudPalette& palette) {
    const float light = lit || touch.dragging ? 1 : 0.5F * touch.light;
    list.fill(rect, hud::faded(palette.accent, 0.07F + 0.25F * light), ui::corner_radius);
    list.outline(rect, mix(hud::faded(palette.muted, 0.45F), palette.accent, light),
                 ui::corner_radius);
}

/// With its key at the right, if it has one that fits.
void draw_keyed_label(ui::DrawList& list, ui::Rect rect, std::string_view label, Action action,
                      const ui::TextStyle& style, const hud::HudFrame& frame) {
    const std::string key = key_text(frame, action);
    const float key_width = hud::keycap_width(list.fonts(), key);
    if (list.text(rect, label, style) + key_width + 2 <= rect.w) {
        hud::draw_keycap(list, {rect.right() - key_width, rect.centre().y}, key, frame.palette);
    }
}

void draw_factory_health(ui::DrawList& list, ui::Rect row, const PanelContents& contents) {
    const hud::HudPalette& palette = contents.frame.palette;
    const std::optional<Unit>& factory = contents.own.factory;
    const bool selected = factory && contents.selection.has(factory->id);
    list.text(row.cut_left(68), "Factory", {panel_font, selected ? palette.accent : palette.text});
    if (!factory) {
        list.text(row, "destroyed", {panel_font, palette.danger, ui::Align::Right});
    } else if (factory->shield_seconds > 0) {
        list.text(row, fmt::format("shielded for {} s", factory->shield_seconds),
                  {panel_font, palette.accent, ui::Align::Right});
    } else {
        const float share =
            share_of(factory->health, contents.frame.room->match_rules.value_of(factory_health));
        list.text(row.cut_right(28, 4), std::to_string(factory->health),
                  {panel_figures, palette.text, ui::Align::Right});
        hud::draw_bar(list, row.centred(row.w, 6), share, health_ink(share, palette), palette);
    }
}

void draw_build_queue(ui::DrawList& list, ui::Rect row, const PanelContents& contents) {
    const hud::HudPalette& palette = contents.frame.palette;
    const Production& production = contents.own.production;
    const std::string bonus = contents.own.factory && contents.own.beacons > 0
                                  ? fmt::format("+{}%", contents.own.beacons * beacon_bonus)
                                  : "";
    list.text(row.cut_left(68), fmt::format("Queue {}", production.queued),
              {panel_font, palette.muted});
    if (!bonus.empty()) {
        list.text(row.cut_right(42, 2), bonus, {panel_figures, palette.good, ui::Align::Right});
    }
    for (int place = 0; place < max_queue; ++place) {
        ui::Rect slot = row.centred(row.w, 10).column(place, max_queue, 3);
        const bool queued = place < production.queued;
        list.fill(slot, queued ? hud::faded(palette.accent, 0.5F) : hud::faded(palette.muted, 0.2F),
                  2);
        if (queued && place == 0) {
            list.fill(slot.cut_left(slot.w * share_of(production.percent, 100)), palette.accent, 2);
        }
    }
}

void draw_tank_count(ui::DrawList& list, ui::Rect row, const PanelContents& contents) {
    const hud::HudPalette& palette = contents.frame.palette;
    const Holdings& own = contents.own;
    const bool full = std::ssize(own.tanks) >= max_tanks;
    row.cut_left(list.text(row, fmt::format("Tanks {}/{}", own.tanks.size(), max_tanks),
                           {panel_font, full ? palette.warning : palette.text}),
                 8);
    const UnitIds& ids = contents.selection.ids();
    const Unit* first = ids.empty() ? nullptr : standing_unit(contents.field, ids.front());
    if (first == nullptr) {
        return;
    }
    const bool tank = std::ranges::count(contents.field.tanks, first->id, &Unit::id) > 0;
    const std::string words =
        first->owner != own.player
            ? fmt::format("{}'s {}: {}", hud::name_in(*contents.frame.room, first->owner),
                          tank ? "tank" : "factory", first->health)
        : tank ? fmt::format("{} selected", ids.size())
               : "Factory selected";
    list.text(row, words, {panel_font, palette.accent, ui::Align::Right});
}

/// A slot for each tank that a player may have, filled as high as its health.
void draw_tank_slot(ui::DrawList& list, ui::Rect slot, int place, const PanelContents& contents) {
    const hud::HudPalette& palette = contents.frame.palette;
    list.fill(slot, hud::faded(palette.muted, 0.15F), 2);
    if (place >= std::ssize(contents.own.tanks)) {
        return;
    }
    const Unit& tank = contents.own.tanks[place];
    const bool selected = contents.selection.has(tank.id);
    const float share = share_of(tank.health, tank_health);
    list.fill(ui::Rect(slot).cut_bottom(slot.h * share),
              hud::faded(health_ink(share, palette), selected ? 0.55F : 0.3F), 2);
    if (selected) {
        list.outline(slot, palette.text, 2, 1.5F);
    }
    if (const std::optional<int> group = contents.selection.group_of(tank.id);
        group && slot.h > 16) {
        list.text_at(
            slot.centre(), std::to_string(*group + 1),
            {{ui::Face::MonoBold, 12}, palette.text, ui::Align::Centre, !palette.on_paper});
    }
}

std::optional<Action> declare_factory(ui::Form& form, ui::Rect room,
                                      const PanelContents& contents) {
    ui::DrawList& list = form.list();
    const hud::HudPalette& palette = contents.frame.palette;
    const Holdings& own = contents.own;
    const auto tip = [&](std::string_view words, Action action) {
        return fmt::format("{} ({})", words, key_text(contents.frame, action));
    };
    const ui::Rect health = room.cut_top(18, 6);
    const ui::Touch chosen = form.touch(
        health, "Factory",
        {.tooltip = tip("Select the factory", Action::SelectFactory), .focusable = false});
    draw_factory_health(list, health, contents);
    draw_build_queue(list, room.cut_bottom(16, 6), contents);

    const ui::Rect minus = room.cut_right(room.h, 4);
    const ui::Touch cancel = form.touch(
        minus, "Cancel a tank",
        {.tooltip = tip("Take a tank off the queue", Action::CancelTank), .focusable = false});
    draw_button_face(list, minus, cancel, false, palette);
    list.icon(minus.inset(8), ui::icons::minus,
              own.production.queued > 0 ? palette.text : palette.muted);

    const ui::Touch spawn =
        form.touch(room, "Spawn Tank",
                   {.tooltip = "With Shift, five. A right click cancels one.", .focusable = false});
    // An idle factory is the commonest way to lose, so the button then asks to be pressed.
    const bool idle =
        own.factory && own.production.queued == 0 && std::ssize(own.tanks) < max_tanks;
    draw_button_face(list, room, spawn, idle, palette);
    list.fill(ui::Rect(room).cut_left(room.w * share_of(own.production.percent, 100)),
              hud::faded(palette.accent, 0.25F), ui::corner_radius);
    const Colour ink = own.factory ? palette.text : palette.muted;
    room = room.inset(8, 0);
    list.icon(room.cut_left(26, 8), tank_icon, ink);
    draw_keyed_label(list, room, "Spawn Tank", Action::SpawnTank, {ui::type::strong, ink},
                     contents.frame);

    if (cancel.grabbed || (spawn.hovered && form.input().pressed(ui::Key::MouseRight))) {
        return Action::CancelTank;
    }
    if (chosen.grabbed) {
        return Action::SelectFactory;
    }
    return spawn.grabbed ? std::optional(Action::SpawnTank) : std::nullopt;
}

PanelClick declare_army(ui::Form& form, ui::Rect room, const PanelContents& contents) {
    ui::DrawList& list = form.list();
    const hud::HudPalette& palette = contents.frame.palette;
    PanelClick click;
    draw_tank_count(list, room.cut_top(18, 4), contents);
    const ui::Rect slots = room.cut_top(22, 8);
    for (int place = 0; place < max_tanks; ++place) {
        const ui::Rect slot = slots.column(place, max_tanks, 2);
        draw_tank_slot(list, slot, place, contents);
        if (place < std::ssize(contents.own.tanks) &&
            form.touch(slot, "Tank", {.key = std::to_string(place + 1), .focusable = false})
                .grabbed) {
            click.tank = contents.own.tanks[place].id;
        }
    }
    for (int place = 0; const auto& [action, label, help] : army_buttons) {
        const ui::Rect rect = room.row(place / 2, 3, 4).column(place % 2, 2, 4);
        const ui::Touch touch = form.touch(rect, label, {.tooltip = help, .focusable = false});
        draw_button_face(list, rect, touch, contents.armed == action, palette);
        draw_keyed_label(list, rect.inset(7, 0), label, action, {panel_font, palette.text},
                         contents.frame);
        click.action = touch.grabbed ? action : click.action;
        ++place;
    }
    return click;
}

} // namespace

PanelClick declare_command_panel(ui::Form& form, ui::Rect rect, const PanelContents& contents) {
    const ui::Rect factory = rect.cut_top(factory_plate_height, 6);
    hud::draw_plate(form.list(), factory, contents.frame.palette);
    hud::draw_plate(form.list(), rect, contents.frame.palette);
    const std::optional<Action> action = declare_factory(form, factory.inset(8), contents);
    const PanelClick click = declare_army(form, rect.inset(8), contents);
    return action ? PanelClick{action} : click;
}

float draw_army_status(ui::DrawList& list, ui::Rect column, const PanelContents& contents) {
    constexpr std::array<std::pair<Action, std::string_view>, 4> keys{{
        {Action::SpawnTank, "Spawn Tank"},
        {Action::SendTanks, "Send to crosshair"},
        {Action::Follow, "Follow me"},
        {Action::SwitchView, "Command view"},
    }};
    const ui::Rect plate = column.cut_top(184);
    hud::draw_plate(list, plate, contents.frame.palette);
    ui::Rect room = plate.inset(8, 6);
    draw_factory_health(list, room.cut_top(20), contents);
    draw_build_queue(list, room.cut_top(20), contents);
    draw_tank_count(list, room.cut_top(20, 2), contents);
    const ui::Rect slots = room.cut_top(12, 6);
    for (int place = 0; place < max_tanks; ++place) {
        draw_tank_slot(list, slots.column(place, max_tanks, 2), place, contents);
    }
    for (const auto& [action, label] : keys) {
        draw_keyed_label(list, room.cut_top(23), label, action,
                         {panel_font, contents.frame.palette.muted}, contents.frame);
    }
    return plate.h;
}

} // namespace mazewars::modes::siege
