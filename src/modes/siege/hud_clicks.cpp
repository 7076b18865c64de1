// What a click means in the command view: on the maze, and on the minimap.
#include "hud_controls.hpp"
#include "mazewars/hud/maps.hpp"

#include <glm/geometric.hpp>

namespace mazewars::modes::siege {
namespace {

/// In units: how far a click may miss a unit or the floor.
constexpr float click_slack = 5;
/// A box this small with no tank in it was a click on the move.
constexpr float least_empty_box = 28;
constexpr float minimap_border = 5;

PointedPlace spot_at(glm::vec2 point, const hud::Projection& where) {
    return {point, std::max(0.3F, click_slack / where.cell)};
}

bool is_among(std::span<const Unit> units, std::optional<EntityId> id) {
    return id && std::ranges::count(units, *id, &Unit::id) > 0;
}

/// Whether an opponent's body is shown there.
bool opponent_near(glm::vec2 point, Side side, const hud::HudFrame& frame, const Scenery& scenery) {
    return std::ranges::any_of(frame.interpolated.view.avatars, [&](const Avatar& avatar) {
        const protocol::Member* member = frame.room->member(avatar.id);
        return member != nullptr && member->side() != side &&
               scenery.lit(cell_at(avatar.position)) &&
               glm::distance(client::to_vec(avatar.position), point) < 0.6F;
    });
}

} // namespace

void SiegeControls::take_cursor(const hud::ControlInput& control) {
    using enum CommandCursor::Event::Kind;
    const CommandCursor::Event event = cursor_.follow(control);
    const hud::Projection where = projection_of(control.camera);
    const std::optional<EntityId> pointed = unit_under(field(), event.to, click_slack / where.cell);
    const auto order_there = [&] {
        if (const auto order = order_for(pointed, spot_at(event.to, where), control)) {
            give(*order, control);
        }
    };
    switch (event.kind) {
    case None: break;
    case Press:
        pressed_on_ = pointed;
        if (armed_) {
            cursor_.let_go();
            order_there();
        }
        break;
    case Click: click(event, control); break;
    case Box: box(event, control); break;
    case OtherClick:
        if (armed_) {
            armed_.reset();
            output_.cues.push_back({audio::Sound::Back});
        } else if (control.frame.settings->controls.right_click_orders) {
            order_there();
        } else {
            deselect(control);
        }
        break;
    }
    ui::DrawList& list = control.form.list();
    list.push_clip(control.camera.rect().inset(-hud::margin));
    draw_hover(control);
    cursor_.draw(list, where, control.frame.palette);
    list.pop_clip();
}

void SiegeControls::deselect(const hud::ControlInput& control) {
    // Whoever comes from a game in which this button gives orders has just tried to give one.
    if (!control.frame.settings->hints_seen.siege && !control.frame.on_gamepad &&
        !selected_tanks().empty()) {
        reply_ = {"Deselected. " + key_text(control.frame, profile::Action::Select) +
                      " gives orders; Settings can swap that",
                  true, control.form.now(), 4s};
    }
    select({});
}

void SiegeControls::click(const CommandCursor::Event& event, const hud::ControlInput& control) {
    if (is_among(own_.tanks, pressed_on_)) {
        click_own_tank(*pressed_on_, event.twice, control);
        return;
    }
    const Unit* unit = pressed_on_ ? standing_unit(field(), *pressed_on_) : nullptr;
    const bool selects =
        control.frame.settings->controls.right_click_orders ||
        (unit != nullptr && (unit->owner == own_.player || selected_tanks().empty()));
    const PointedPlace spot = spot_at(event.from, projection_of(control.camera));
    if (const auto order = selects ? std::nullopt : order_for(pressed_on_, spot, control)) {
        give(*order, control);
    } else if (unit != nullptr) {
        select({unit->id});
    } else if (!control.form.input().modifiers.shift) {
        select({});
    }
}

void SiegeControls::click_own_tank(EntityId id, bool twice, const hud::ControlInput& control) {
    const bool adding = control.form.input().modifiers.shift;
    if (twice) {
        const ui::Rect shown = control.frame.overhead;
        select(tanks_within(own_.tanks, {shown.x, shown.y}, {shown.right(), shown.bottom()}),
               adding);
    } else if (adding && selection_.has(id)) {
        UnitIds rest = selection_.ids();
        std::erase(rest, id);
        select(std::move(rest));
    } else if (adding) {
        select({id}, true);
    } else {
        select({id});
    }
}

void SiegeControls::box(const CommandCursor::Event& event, const hud::ControlInput& control) {
    UnitIds boxed = tanks_within(own_.tanks, event.from, event.to);
    if (boxed.empty() &&
        glm::distance(event.from, event.to) * control.camera.cell_size() < least_empty_box) {
        click(event, control);
    } else {
        select(std::move(boxed), control.form.input().modifiers.shift);
    }
}

std::optional<Result<Order>> SiegeControls::order_for(std::optional<EntityId> target,
                                                      PointedPlace spot,
                                                      const hud::ControlInput& control) const {
    const Maze& maze = control.frame.maze();
    if (armed_ == profile::Action::SetRally || (own_.factory && selection_.has(own_.factory->id))) {
        return rally_order(own_, maze, spot);
    }
    UnitIds tanks = selected_tanks();
    if (tanks.empty()) {
        return std::nullopt;
    }
    if (const Unit* unit = target ? standing_unit(field(), *target) : nullptr;
        unit != nullptr && unit->side != own_.side) {
        return attack_order(std::move(tanks), *unit);
    }
    const bool fighting = armed_ || control.form.input().modifiers.ctrl ||
                          opponent_near(spot.point, own_.side, control.frame, *scenery_);
    return drive_order(fighting ? AttackMove : Move, std::move(tanks), maze, spot);
}

/// Shows what a click would be taken to mean.
void SiegeControls::draw_hover(const hud::ControlInput& control) const {
    if (!cursor_.hovering()) {
        return;
    }
    ui::DrawList& list = control.form.list();
    const hud::HudPalette& palette = control.frame.palette;
    const hud::Projection where = projection_of(control.camera);
    const glm::vec2 point = point_under(where, cursor_.place());
    const std::optional<EntityId> pointed = unit_under(field(), point, click_slack / where.cell);
    const std::optional<Result<Order>> order = order_for(pointed, spot_at(point, where), control);
    const Order meant = order && *order ? **order : Order{};
    if (pointed && (meant.target || !armed_)) {
        const Fixed radius = is_among(field().tanks, pointed) ? tank_radius : factory_radius;
        draw_brackets(list, where(client::to_vec(standing_unit(field(), *pointed)->position)),
                      radius.to_float() * where.cell + 5,
                      meant.target ? palette.danger : palette.muted);
    } else if (meant.cell) {
        const Colour ink = meant.verb == Move         ? palette.good
                           : meant.verb == AttackMove ? palette.warning
                                                      : palette.accent;
        list.outline(control.camera.rect_of(*meant.cell), hud::faded(ink, 0.6F), 3);
    }
}

void SiegeControls::declare_minimap(const hud::ControlInput& control, ui::Rect room) {
    ui::DrawList& list = control.form.list();
    const ui::Input& input = control.form.input();
    const hud::HudFrame& frame = control.frame;
    const hud::Projection where =
        hud::fit_maze(frame.maze(), room.inset(minimap_border), list.scale());
    const ui::Touch touch = control.form.touch(room, "Minimap", {.focusable = false});
    const glm::vec2 point = point_under(where, input.pointer);
    const bool ordering = armed_ ? touch.grabbed
                                 : touch.hovered && frame.settings->controls.right_click_orders &&
                                       frame.bindings().pressed(profile::Action::Deselect, input);
    dragging_minimap_ = touch.grabbed ? !ordering : dragging_minimap_ && touch.dragging;
    if (ordering) {
        const std::optional<EntityId> pointed =
            unit_under(field(), point, click_slack / where.cell);
        if (const auto order = order_for(pointed, spot_at(point, where), control)) {
            give(*order, control);
        }
    } else if (dragging_minimap_) {
        control.camera.look_at({point.x, point.y});
    }

    hud::draw_plate(list, room, frame.palette);
    minimap_.draw(list, where, frame.maze(), frame.video().theme, scenery_->fog());
    list.push_clip(room.inset(1));
    draw_on_map(list, frame, where);
    hud::draw_players(list, frame, where);
    const ui::Rect shown = frame.overhead;
    const ui::Vec corner = where({shown.x, shown.y});
    list.outline(overlap({corner.x, corner.y, shown.w * where.cell, shown.h * where.cell},
                         where.rect.inset(-2)),
                 frame.palette.text);
    list.pop_clip();
}

} // namespace mazewars::modes::siege
