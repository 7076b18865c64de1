#include "mazewars/hud/hints.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/mode_hud.hpp"

#include <vector>

namespace mazewars::hud {
namespace {

constexpr ui::Font tip_font{ui::Face::Bold, 16};
constexpr float between_tips = 18;
constexpr float after_key = 4;

std::vector<TipRow> control_tips(const HudFrame& frame) {
    using enum profile::Action;
    TipRow basics = moving_tips(frame);
    if (frame.self() == nullptr || !frame.self()->body.unarmed) {
        basics.push_back(tip_for(frame, {Fire}, "Fire"));
    }
    return {basics,
            {tip_for(frame, {PeekLeft, PeekRight}, "Peek"),
             tip_for(frame, {Leaderboard}, "Leaderboard"), tip_for(frame, {Menu}, "Menu")},
            {tip_for(frame, {Map}, "Map"), tip_for(frame, {CloseUp}, "Close-up")}};
}

std::vector<TipRow> ability_tips(const HudFrame& frame, Role role) {
    using enum profile::Action;
    if (frame.subject && hiding(frame.subject->form)) {
        return {{tip_for(frame, {Fire}, "Ambush"), walking_tip(frame, {Forward}, "Step out")},
                {{{}, "You can look round without being noticed"}}};
    }
    const RoleCard& card = card_of(role);
    return {{tip_for(frame, {Ability}, card.ability)}, {{{}, card.advice}}};
}

float width_of(const ui::Fonts& fonts, const TipRow& row) {
    float width = -between_tips;
    for (const Tip& tip : row) {
        for (const std::string& key : tip.keys) {
            width += keycap_width(fonts, key) + after_key;
        }
        width += after_key + fonts.width(tip.words, tip_font) + between_tips;
    }
    return width;
}

} // namespace

Tip tip_for(const HudFrame& frame, std::initializer_list<profile::Action> actions,
            std::string_view words) {
    Tip tip{.words = words};
    for (const profile::Action action : actions) {
        tip.keys.push_back(key_text(frame, action));
    }
    return tip;
}

Tip walking_tip(const HudFrame& frame, std::initializer_list<profile::Action> actions,
                std::string_view words) {
    return frame.on_gamepad ? Tip{{"Left stick"}, words} : tip_for(frame, actions, words);
}

TipRow moving_tips(const HudFrame& frame) {
    using enum profile::Action;
    return {walking_tip(frame, {Forward, StepLeft, Back, StepRight}, "Walk"),
            {{frame.on_gamepad ? "Right stick" : "Mouse"}, "Turn"}};
}

profile::HintFlag Hints::follow(const HudFrame& frame) {
    const std::optional<Lesson> due = lesson_due(frame, frame.settings->hints_seen);
    shown_for_ = due == lesson_ ? shown_for_ + frame.elapsed : 0us;
    lesson_ = due;
    if (!due || shown_for_ < lesson_lasts) {
        return nullptr;
    }
    return due->role ? card_of(*due->role).seen : &profile::HintsSeen::controls;
}

std::optional<Hints::Lesson> Hints::lesson_due(const HudFrame& frame,
                                               const profile::HintsSeen& seen) {
    if (frame.self() == nullptr || frame.self()->body.down || frame.mode->teaches()) {
        return std::nullopt;
    }
    if (!seen.controls) {
        return Lesson{};
    }
    // A role's lesson is for one who can fight in it.
    const Role role = frame.self()->body.role;
    return seen.*card_of(role).seen || frame.self()->body.unarmed ? std::nullopt
                                                                  : std::optional(Lesson{role});
}

void Hints::draw(ui::DrawList& list, const HudFrame& frame, ui::Vec bottom_centre) const {
    frame.mode->draw_lesson(list, frame, bottom_centre);
    if (lesson_) {
        draw_tips(list, lesson_->role ? ability_tips(frame, *lesson_->role) : control_tips(frame),
                  bottom_centre, frame.palette, presence(shown_for_, lesson_lasts));
    }
}

void draw_tips(ui::DrawList& list, std::span<const TipRow> rows, ui::Vec bottom_centre,
               const HudPalette& palette, float opacity) {
    constexpr float pitch = 27;
    ui::Vec size{0, pitch * static_cast<float>(rows.size()) + 12};
    for (const TipRow& row : rows) {
        size.x = std::max(size.x, width_of(list.fonts(), row) + 28);
    }
    draw_plate(list, {bottom_centre.x - size.x / 2, bottom_centre.y - size.y, size.x, size.y},
               palette, opacity);
    float y = bottom_centre.y - size.y + 6 + pitch / 2;
    for (const TipRow& row : rows) {
        float x = bottom_centre.x - width_of(list.fonts(), row) / 2;
        for (const Tip& tip : row) {
            for (const std::string& key : tip.keys) {
                x += draw_keycap(list, {x, y}, key, palette, opacity) + after_key;
            }
            const Colour colour = tip.keys.empty() ? palette.muted : palette.text;
            x += after_key + between_tips +
                 list.text_at({x + after_key, y}, tip.words, {tip_font, faded(colour, opacity)});
        }
        y += pitch;
    }
}

} // namespace mazewars::hud
