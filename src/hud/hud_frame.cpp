#include "mazewars/hud/hud_frame.hpp"

#include "mazewars/hud/key_caption.hpp"

#include <algorithm>

namespace mazewars::hud {

std::optional<Subject> subject_in(const client::InterpolatedView& interpolated,
                                  const protocol::Room& room, PlayerId id) {
    const protocol::Member* member = room.member(id);
    const Team team = member != nullptr ? member->team : Team::None;
    if (const std::optional<Self>& self = interpolated.view.self; self && interpolated.eye) {
        const bool in_grace = interpolated.now >= 0s && interpolated.now < self->safe_until;
        return Subject{id,
                       team,
                       self->body.role,
                       self->body.form,
                       in_grace,
                       interpolated.eye->position,
                       interpolated.eye->heading};
    }
    const Avatar* avatar = client::find_avatar(interpolated.view, id);
    if (avatar == nullptr) {
        return std::nullopt;
    }
    return Subject{id,
                   team,
                   avatar->role,
                   avatar->form,
                   avatar->in_grace,
                   client::to_vec(avatar->position),
                   avatar->heading};
}

bool allied_by_role(const HudFrame& frame, PlayerId id) {
    const Avatar* avatar = client::find_avatar(frame.interpolated.view, id);
    return frame.subject && avatar != nullptr &&
           spec_of(frame.room->match_rules.mode).allies(frame.subject->role, avatar->role);
}

audio::AudioListener listener_in(const HudFrame& frame) {
    if (const std::optional<Subject>& subject = frame.subject) {
        return {client::to_point(subject->eye), subject->heading, subject->id};
    }
    const ui::Vec centre = frame.overhead.centre();
    return {.position = client::to_point({centre.x, centre.y}),
            .id = frame.player,
            .span = frame.overhead.w / 2};
}

std::string key_text(const HudFrame& frame, profile::Action action) {
    const std::vector<ui::Key>& keys = frame.bindings().keys(action);
    if (keys.empty()) {
        return "no key";
    }
    const auto in_hand = std::ranges::find(keys, frame.on_gamepad, ui::on_gamepad);
    switch (const ui::Key key = in_hand != keys.end() ? *in_hand : keys.front()) {
    case ui::Key::MouseLeft: return "Left click";
    case ui::Key::MouseRight: return "Right click";
    case ui::Key::Escape: return "Esc";
    case ui::Key::PadLeftShoulder: return "LB";
    case ui::Key::PadRightShoulder: return "RB";
    case ui::Key::PadLeftTrigger: return "LT";
    case ui::Key::PadRightTrigger: return "RT";
    case ui::Key::PadLeftStick: return "L3";
    case ui::Key::PadRightStick: return "R3";
    case ui::Key::PadUp: return "Pad ↑";
    case ui::Key::PadDown: return "Pad ↓";
    case ui::Key::PadLeft: return "Pad ←";
    case ui::Key::PadRight: return "Pad →";
    default: return caption_of(action, key, frame.layout);
    }
}

} // namespace mazewars::hud
