#include "hud_controls.hpp"

#include "mazewars/hud/phrases.hpp"

#include <fmt/format.h>

#include <cmath>

namespace mazewars::modes::siege {
namespace {

/// In units. A maze that does not fit with cells of the first size opens with the second.
constexpr float least_opening_cell = 26;
constexpr float opening_cell = 34;
/// The height at the bottom of the view that the factory must be clear of, for the hints.
constexpr float hints_cover = 110;
constexpr int tanks_queued_with_shift = 5;
constexpr Duration double_press_within = 400ms;
/// Time to see what hit you, and to stop firing before the button gives orders instead.
constexpr Duration fallen_view_lasts = 2500ms;

ui::Vec in_cells(Point point) {
    return {point.x.to_float(), point.y.to_float()};
}

void open_on(Cell factory, hud::MapView& camera, bool with_hints) {
    if (camera.cell_size() < least_opening_cell) {
        camera.zoom(opening_cell / camera.cell_size(), camera.rect().centre());
        camera.look_at(in_cells(centre_of(factory)));
    }
    const float covered = camera.rect_of(factory).bottom() - camera.rect().bottom() + hints_cover;
    if (with_hints && covered > 0) {
        camera.pan({0, -covered});
    }
}

bool down_for_good(const Self& self) {
    return self.body.down && !self.rises_at;
}

std::string words_of_fall(const hud::HudFrame& frame) {
    const std::optional<Tick> rises_at = frame.self()->rises_at;
    if (!rises_at) {
        return "You are down, and will not be back. Your tanks fight on";
    }
    const float left = hud::seconds_of(*rises_at - frame.interpolated.now);
    return fmt::format("You are down. Back in {:.0f} s", std::max(1.F, std::ceil(left)));
}

} // namespace

void SiegeControls::follow(const hud::HudFrame& frame, std::vector<audio::Cue>& cues) {
    const protocol::Member* me = frame.member(frame.player);
    if (me == nullptr || frame.self() == nullptr) {
        selection_.set({});
        return;
    }
    own_ = holdings_of(*me, field());
    selection_.prune(field());
    if (armed_ == profile::Action::AttackMove && selected_tanks().empty()) {
        armed_.reset();
    }
    const auto watched = [&](Point place) {
        return above_ && frame.overhead.contains(in_cells(place));
    };
    if (alert_.follow(own_, field(), frame.now, watched)) {
        cues.push_back({audio::Sound::UnderAttack});
    }
    if (above_ && !frame.settings->hints_seen.siege) {
        hints_.follow(frame, own_, !selected_tanks().empty());
    }
    fallen_ =
        down_for_good(*frame.self()) ? std::optional(fallen_.value_or(frame.now)) : std::nullopt;
    above_ = above_ || (fallen_ && frame.now - *fallen_ >= fallen_view_lasts);
}

hud::ControlOutput SiegeControls::respond(const hud::ControlInput& control) {
    hud::MapView& camera = control.camera;
    if (own_.factory && !std::exchange(camera_placed_, true)) {
        open_on(cell_at(own_.factory->position), camera, !control.frame.settings->hints_seen.siege);
    }
    if (control.in_control) {
        take_key(control);
    }
    if (above_ && control.in_control) {
        take_cursor(control);
        hud::CameraControls::declare_zoom_buttons(control.form, camera,
                                                  key_text(control.frame, profile::Action::Map));
    } else {
        cursor_.let_go();
    }
    if (above_) {
        ui::Rect panel = control.panel;
        const PanelClick clicked = declare_command_panel(
            control.form, panel.cut_bottom(command_panel_height, 6), panel_contents(control.frame));
        declare_minimap(control, panel);
        if (clicked.action) {
            act(*clicked.action, control);
        } else if (clicked.tank) {
            click_own_tank(*clicked.tank, false, control);
        }
    }
    if (hints_.finished() && !control.frame.settings->hints_seen.siege) {
        output_.learnt = &profile::HintsSeen::siege;
    }
    return std::exchange(output_, {});
}

void SiegeControls::take_key(const hud::ControlInput& control) {
    const ui::Input& input = control.form.input();
    if (!input.press || input.press->repeat) {
        return;
    }
    const std::optional<profile::Action> action = control.frame.bindings().action_for(
        *input.press,
        above_ ? profile::InputContext::CommandView : profile::InputContext::FirstPerson);
    const int digit = static_cast<int>(input.press->key) - static_cast<int>(ui::Key::Digit1);
    if (input.pressed(ui::Key::Escape)) {
        armed_.reset();
    } else if (above_ && input.shortcut('a', {.ctrl = true})) {
        act(profile::Action::SelectAll, control);
    } else if (action) {
        act(*action, control);
    } else if (digit >= 0 && digit < Selection::groups) {
        take_group_key(digit, control);
    }
}

void SiegeControls::act(profile::Action action, const hud::ControlInput& control) {
    using profile::Action;
    const Instant now = control.form.now();
    switch (action) {
    case Action::SwitchView: switch_view(control); break;
    case Action::SpawnTank: {
        // In first person Shift is held for the ability.
        const int wanted =
            above_ && control.form.input().modifiers.shift ? tanks_queued_with_shift : 1;
        const int more = std::min(wanted, room_in_queue(own_)) - 1;
        give(spawn_order(own_), control);
        output_.orders.insert(output_.orders.end(), std::max(0, more), Order{.verb = SpawnTank});
        break;
    }
    case Action::CancelTank: give(cancel_order(own_), control); break;
    case Action::Follow:
    case Action::SendTanks: call_tanks(action, control); break;
    case Action::Stop: give(stop_order(selected_tanks()), control); break;
    case Action::SelectAll:
        own_.tanks.empty() ? refuse("You have no tanks", now) : recall(ids_of(own_.tanks), control);
        break;
    case Action::SelectFactory:
        if (own_.factory) {
            select({own_.factory->id});
            control.camera.look_at(in_cells(own_.factory->position));
        } else {
            refuse(no_factory, now);
        }
        break;
    case Action::AttackMove:
    case Action::SetRally:
        if (action == Action::AttackMove && selected_tanks().empty()) {
            refuse(none_selected, now);
        } else if (action == Action::SetRally && !own_.factory) {
            refuse(no_factory, now);
        } else {
            armed_ = action;
            output_.cues.push_back({audio::Sound::Press});
        }
        break;
    case Action::JumpToAlert:
        alert_.place() ? control.camera.look_at(in_cells(*alert_.place()))
                       : refuse("Nothing of yours has been attacked", now);
        break;
    case Action::Map:
        if (above_) {
            control.camera.fit();
        }
        break;
    default: break;
    }
}

void SiegeControls::switch_view(const hud::ControlInput& control) {
    const Self& self = *control.frame.self();
    if (above_ && down_for_good(self)) {
        refuse("Your body will not be back", control.form.now());
        return;
    }
    above_ = !above_;
    armed_.reset();
    reply_ = {};
    hints_.done(CommandHints::Step::FirstPerson);
    output_.cues.push_back({audio::Sound::Adjust});
    const ui::Vec sought =
        in_cells(alert_.showing(control.frame.now) ? *alert_.place() : self.body.position);
    if (above_ && !control.frame.overhead.inset(2).contains(sought)) {
        control.camera.look_at(sought);
    }
}

void SiegeControls::call_tanks(profile::Action action, const hud::ControlInput& control) {
    const hud::HudFrame& frame = control.frame;
    UnitIds tanks = selected_tanks();
    tanks = tanks.empty() ? ids_of(own_.tanks) : tanks;
    if (tanks.empty()) {
        refuse("You have no tanks", control.form.now());
        return;
    }
    const bool sending = action == profile::Action::SendTanks;
    if (sending && (frame.self()->body.down || !frame.interpolated.eye)) {
        refuse("You cannot see while you are down", control.form.now());
        return;
    }
    const Result<Order> order =
        sending ? crosshair_order(tanks, own_.side, field(), frame.maze(), *frame.interpolated.eye)
                : follow_order(tanks, *frame.self());
    give(order, control);
    if (order) {
        const std::string_view deed = !sending        ? "following you"
                                      : order->target ? "attacking"
                                                      : "on the way";
        reply_ = {fmt::format("{} {}", hud::count_text(std::ssize(tanks), "tank"), deed), false,
                  control.form.now()};
    }
}

void SiegeControls::take_group_key(int group, const hud::ControlInput& control) {
    const ui::Modifiers held = control.form.input().modifiers;
    if (held.ctrl && selected_tanks().empty()) {
        refuse(none_selected, control.form.now());
    } else if (held.ctrl) {
        selection_.store(group, selected_tanks());
        reply_ = {fmt::format("Stored as group {}", group + 1), false, control.form.now()};
        output_.cues.push_back({audio::Sound::Adjust});
    } else if (selection_.group(group).empty()) {
        refuse(fmt::format("Group {0} is empty. Ctrl+{0} stores one", group + 1),
               control.form.now());
    } else if (held.shift && above_) {
        select(selection_.group(group), true);
    } else {
        recall(selection_.group(group), control);
    }
}

void SiegeControls::recall(UnitIds ids, const hud::ControlInput& control) {
    const Instant now = control.form.now();
    const bool again = now - std::exchange(recalled_, now) < double_press_within;
    const Unit* first = standing_unit(field(), ids.front());
    if (again && ids == selection_.ids() && first != nullptr) {
        control.camera.look_at(in_cells(first->position));
    }
    select(std::move(ids));
}

void SiegeControls::select(UnitIds ids, bool adding) {
    if (adding) {
        std::ranges::copy(selected_tanks(), std::back_inserter(ids));
    }
    if (!ids.empty() || !selection_.ids().empty()) {
        output_.cues.push_back({ids.empty() ? audio::Sound::Back : audio::Sound::UnitSelected});
    }
    selection_.set(std::move(ids));
    armed_.reset();
    if (!selected_tanks().empty()) {
        hints_.done(CommandHints::Step::Select);
    }
}

void SiegeControls::give(const Result<Order>& order, const hud::ControlInput& control) {
    if (!order) {
        refuse(order.error().message, control.form.now());
        return;
    }
    output_.orders.push_back(*order);
    marker_.mark(*order, own_, field(), control.frame.maze(), control.form.now());
    reply_ = {};
    switch (order->verb) {
    case SpawnTank: output_.cues.push_back({audio::Sound::TankQueued}); return;
    case CancelTank: output_.cues.push_back({audio::Sound::Back}); return;
    case Attack:
    case AttackMove:
        output_.cues.push_back({audio::Sound::AttackOrdered});
        hints_.done(CommandHints::Step::Move);
        hints_.done(CommandHints::Step::Attack);
        break;
    case Move: hints_.done(CommandHints::Step::Move); [[fallthrough]];
    default: output_.cues.push_back({audio::Sound::OrderGiven});
    }
    armed_.reset();
}

void SiegeControls::refuse(std::string_view reason, Instant now) {
    reply_ = {std::string(reason), true, now};
    output_.cues.push_back({audio::Sound::Refuse});
}

void SiegeControls::draw_reply(ui::DrawList& list, const hud::HudFrame& frame,
                               ui::Vec centre) const {
    if (!reply_.text.empty()) {
        hud::draw_pill(list, centre, reply_.text, ui::type::small,
                       reply_.refusal ? frame.palette.warning : frame.palette.good, frame.palette,
                       hud::presence(frame.now - reply_.at, reply_.lasts));
    }
}

float SiegeControls::draw_first_person(ui::DrawList& list, const hud::HudFrame& frame,
                                       ui::Rect column) const {
    const ui::Vec centre = list.window().centre();
    if (frame.self()->body.down) {
        const hud::TipRow tip{tip_for(frame, {profile::Action::SwitchView}, "Command your tanks")};
        hud::draw_pill(list, centre + ui::Vec{0, 134}, words_of_fall(frame), ui::type::heading,
                       frame.palette.warning, frame.palette);
        hud::draw_tips(list, {&tip, 1}, centre + ui::Vec{0, 196}, frame.palette, 1);
    }
    alert_.draw(list, frame, {centre.x, centre.y - 82}, profile::Action::SwitchView);
    draw_reply(list, frame, centre + ui::Vec{0, 88});
    return draw_army_status(list, column, panel_contents(frame));
}

void SiegeControls::draw_from_above(ui::DrawList& list, const hud::HudFrame& frame,
                                    ui::Rect room) const {
    const float middle = room.centre().x;
    alert_.draw(list, frame, {middle, room.y + 66}, profile::Action::JumpToAlert);
    if (frame.self()->body.down && (!fallen_ || frame.now - *fallen_ < 3 * fallen_view_lasts)) {
        hud::draw_pill(list, {middle, room.y + 100}, words_of_fall(frame), ui::type::small,
                       frame.palette.warning, frame.palette);
    }
    if (!frame.settings->hints_seen.siege) {
        hints_.draw(list, frame, {middle, room.bottom() - 4});
    }
    // Beside the cursor, where the player is looking.
    const auto beside_cursor = [&](std::string_view words) {
        const ui::Rect inside = room.inset(list.fonts().width(words, ui::type::small) / 2 + 12, 14);
        const ui::Vec place =
            list.window().contains(cursor_.place()) ? cursor_.place() : room.centre();
        return ui::Vec{std::clamp(place.x, inside.x, inside.right()),
                       std::clamp(place.y - 32, inside.y, inside.bottom())};
    };
    if (frame.now - reply_.at < reply_.lasts && !reply_.text.empty()) {
        draw_reply(list, frame, beside_cursor(reply_.text));
    } else if (armed_) {
        const std::string_view words = armed_ == profile::Action::SetRally
                                           ? "Where are new tanks to go?"
                                           : "Attack-move to where?";
        hud::draw_pill(list, beside_cursor(words), words, ui::type::small, frame.palette.text,
                       frame.palette);
    }
}

void SiegeControls::draw_on_map(ui::DrawList& list, const hud::HudFrame& frame,
                                const hud::Projection& where) const {
    scenery_->draw_on_map(list, frame, where, selection_.ids());
    marker_.draw_on_map(list, frame, where, field());
    alert_.draw_on_map(list, frame, where);
}

void SiegeControls::stage(const hud::HudFrame& frame, render::Scene& scene) const {
    scenery_->stage(frame, scene, selection_.ids());
    marker_.stage(frame, scene, field());
}

} // namespace mazewars::modes::siege
