#include "hud_hints.hpp"

namespace mazewars::modes::siege {
namespace {

std::vector<hud::TipRow> tips_for(CommandHints::Step step, const hud::HudFrame& frame) {
    using enum profile::Action;
    const auto key = [&](profile::Action action, std::string_view words) {
        return tip_for(frame, {action}, words);
    };
    const bool by_right = frame.settings->controls.right_click_orders;
    const profile::Action order = by_right ? Deselect : Select;
    switch (step) {
    case CommandHints::Step::Build:
        return {{key(profile::Action::SpawnTank, "Spawn Tank: queue a few")},
                {{{}, "Destroy every other factory and army to win"}}};
    case CommandHints::Step::Select:
        return {{key(Select, "Select a tank, or drag a box"), key(SelectAll, "All")},
                {{{frame.on_gamepad ? "Right stick" : "Arrows"}, "Pan"},
                 {{frame.on_gamepad ? "Triggers" : "Wheel"}, "Zoom"}}};
    case CommandHints::Step::Move:
        return {{key(order, "on the floor sends them there")},
                {{{}, "Stand by a beacon to take it, and you build faster"}}};
    case CommandHints::Step::Attack:
        return {{key(order, "on an enemy tank or factory attacks it")},
                {key(profile::Action::AttackMove, "Attack-move"),
                 key(by_right ? Select : Deselect, "Deselect")}};
    case CommandHints::Step::FirstPerson: break;
    }
    return {{key(SwitchView, "Fight beside them in first person")},
            {{{}, "Keep the queue full, and attack in numbers"}}};
}

} // namespace

void CommandHints::follow(const hud::HudFrame& frame, const Holdings& own, bool selected) {
    std::optional<Step> due;
    for (int place = steps - 1; place >= 0; --place) {
        due = done_[place] ? due : static_cast<Step>(place);
    }
    // With no tank selected, the clicks that these two teach would do nothing.
    if ((due == Step::Move || due == Step::Attack) && !selected) {
        due = Step::Select;
    }
    // All but the first need a tank, and so the first stays until there is one.
    const bool waiting = own.tanks.empty() && own.factory;
    due = waiting ? Step::Build : due;
    shown_for_ = due == shown_ ? shown_for_ + frame.elapsed : 0us;
    shown_ = due;
    const bool read = due > Step::Select && shown_for_ >= step_lasts;
    if (read || (due == Step::Build && !waiting)) {
        done(*due);
    }
}

void CommandHints::draw(ui::DrawList& list, const hud::HudFrame& frame,
                        ui::Vec bottom_centre) const {
    if (shown_) {
        hud::draw_tips(list, tips_for(*shown_, frame), bottom_centre, frame.palette,
                       hud::presence(shown_for_, shown_for_ + 1s));
    }
}

} // namespace mazewars::modes::siege
