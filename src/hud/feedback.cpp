#include "mazewars/hud/feedback.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/phrases.hpp"

#include <fmt/format.h>

#include <cmath>

namespace mazewars::hud {
namespace {

constexpr float flash_seconds = 0.45F;
constexpr float shake_seconds = 0.3F;
constexpr Duration marker_lasts = 350ms;

/// `bearing` as an angle on the screen, where straight ahead is up.
float on_screen(Angle bearing, Angle facing) {
    return (bearing - facing).to_radians() - pi / 2;
}

std::string_view side_of(Angle bearing, Angle facing) {
    constexpr std::array<std::string_view, 4> words{"from the front", "from the right",
                                                    "from behind", "from the left"};
    return words.at((bearing - facing + Angle::degrees(45)).raw / (Angle::turn / 4));
}

void draw_side_glow(ui::DrawList& list, Colour colour) {
    constexpr float width = 56;
    if (colour.a == 0) {
        return;
    }
    ui::Rect window = list.window();
    list.fade(window.cut_left(width), colour, colour.with_alpha(0));
    list.fade(window.cut_right(width), colour.with_alpha(0), colour);
}

/// Streaks that rush outward past the window's sides.
void draw_rush(ui::DrawList& list, float seconds, Colour colour) {
    constexpr int streaks = 22;
    const ui::Rect window = list.window();
    for (int i = 0; i < streaks; ++i) {
        // The golden ratio spreads them evenly, with no pattern to see.
        const float scatter = std::fmod(static_cast<float>(i) * 0.618F, 1.F);
        const float along = std::fmod(seconds * 2.4F + static_cast<float>(i) * 0.414F, 1.F);
        const ui::Vec out = toward((scatter - 0.5F) * 1.1F + (i % 2 == 0 ? 0 : pi));
        const float from = window.w * (0.27F + 0.22F * along * along);
        list.line(window.centre() + out * from, window.centre() + out * (from + 40 + 110 * along),
                  faded(colour, std::sin(along * pi)), 1.5F);
    }
}

/// Four ticks that spread from the crosshair.
void draw_hit_marker(ui::DrawList& list, Duration age, float length, Colour colour) {
    if (age >= marker_lasts) {
        return;
    }
    const ui::Vec centre = list.window().centre();
    const float spread = 13 + 9 * std::sqrt(seconds_of(age) / seconds_of(marker_lasts));
    for (int quarter = 0; quarter < 4; ++quarter) {
        const ui::Vec out = toward((static_cast<float>(quarter) + 0.5F) * pi / 2);
        list.line(centre + out * spread, centre + out * (spread + length),
                  faded(colour, presence(age, marker_lasts)), 3);
    }
}

} // namespace

Feedback::Wound& Feedback::fresh_wound(Instant now) {
    // Grace keeps two hits further apart than this.
    if (!wound_ || now - wound_->at > wound_lasts * 3 / 4) {
        wound_ = Wound{.at = now};
    }
    return *wound_;
}

void Feedback::follow(const HudFrame& frame) {
    const Subject& subject = *frame.subject;
    const Self* self = frame.self();
    if (self != nullptr) {
        if (!before_ || before_->life != self->life) {
            spawned_ = frame.now;
        }
        if (before_ && was_hit(*before_, *self)) {
            Wound& wound = fresh_wound(frame.now);
            wound.from = self->hit_from;
            wound.facing = before_->body.heading;
        }
        before_ = *self;
    }
    const auto ease = [&](float& value, float target, Duration takes) {
        value = eased(value, target, frame.elapsed, takes);
    };
    ease(shrunk_, subject.form == BodyForm::Shrunk ? 1 : 0, 160ms);
    ease(hidden_, hiding(subject.form) ? 1 : 0, hiding(subject.form) ? 400ms : 120ms);
    const bool down = self != nullptr && self->body.down;
    ease(safe_, subject.in_grace && !down ? 1 : 0, 200ms);
    ease(down_, down ? 1 : 0, down ? 900ms : 250ms);

    strike_.reset();
    for (const client::Impact& impact : frame.interpolated.impacts) {
        if (impact.struck && !impact.shell && impact.owner == subject.id) {
            const auto age = std::chrono::round<Duration>(impact.age);
            strike_ = std::min(age, strike_.value_or(age));
        }
    }

    std::array<float, Footsteps::bearings> heard{};
    for (const Footsteps& steps : frame.interpolated.view.footsteps) {
        heard.at(steps.bearing) = static_cast<float>(steps.loudness) / Footsteps::loudest;
    }
    for (std::size_t i = 0; i < heard.size(); ++i) {
        ease(footsteps_.at(i), heard.at(i), 350ms);
    }
}

std::optional<audio::Sound> Feedback::take(const Hit& hit, std::vector<Callout> callouts,
                                           const HudFrame& frame) {
    if (hit.victim == frame.subject_id()) {
        Wound& wound = fresh_wound(frame.now);
        wound.by = shooter_text(*frame.room, hit);
        wound.ambush = hit.ambush;
        wound.points = hit.for_victim.player;
    } else if (hit.shooter == frame.subject_id() && !hit.shell) {
        reward_ = {frame.now, name_in(*frame.room, hit.victim),
                   member_colour(hit.victim, hit.victim_team, *frame.room), std::move(callouts),
                   hit.for_shooter.player};
        for (const Callout& callout : reward_->callouts) {
            if (callout.sound) {
                return callout.sound;
            }
        }
    }
    return std::nullopt;
}

CameraEffects Feedback::effects(const HudFrame& frame) const {
    // A body that is down sees nothing of the match, so its maze is dimmed.
    CameraEffects effects{.tint = faded(ui::colours::night, 0.72F * down_)};
    if (!frame.video().flashes_and_shake) {
        return effects;
    }
    effects.widening = 1 + 0.1F * shrunk_;
    const float age = wound_ ? seconds_of(frame.now - wound_->at) : flash_seconds;
    if (age < flash_seconds) {
        const float left = 1 - age / flash_seconds;
        const Colour flash = faded(Colour::rgb(0xff1e3c), 0.5F * left * left);
        effects.tint = down_ > 0 ? mix(effects.tint, flash, left) : flash;
        effects.shake = 0.022F * std::sin(age * 70) * std::max(0.F, 1 - age / shake_seconds);
    }
    return effects;
}

void Feedback::draw_edges(ui::DrawList& list, const HudFrame& frame) const {
    const HudPalette& palette = frame.palette;
    if (hidden_ > 0) {
        draw_side_glow(list, faded(palette.good, 0.3F * hidden_));
    } else {
        draw_side_glow(list, faded(palette.accent, 0.35F * safe_));
    }
    if (shrunk_ > 0 && frame.video().flashes_and_shake) {
        draw_rush(list, seconds_of(frame.interpolated.now), faded(palette.text, 0.5F * shrunk_));
    }
}

void Feedback::draw(ui::DrawList& list, const HudFrame& frame) const {
    draw_footsteps(list, frame);
    if (wound_ && frame.now - wound_->at < wound_lasts) {
        draw_wound(list, frame);
    }
    if (strike_) {
        draw_hit_marker(list, *strike_, 7, frame.palette.warning);
    }
    if (reward_ && frame.now - reward_->at < reward_lasts) {
        draw_reward(list, frame);
    }
    if (frame.subject->in_grace && frame.self() != nullptr && !frame.self()->body.down) {
        const float left = std::min(seconds_of(frame.self()->safe_until - frame.interpolated.now),
                                    seconds_of(tuning::grace));
        draw_pill(list, list.window().centre() + ui::Vec{0, 44},
                  fmt::format("Safe for {:.1f} s", left), {ui::Face::MonoBold, 13},
                  frame.palette.accent, frame.palette, safe_);
    }
}

void Feedback::draw_footsteps(ui::DrawList& list, const HudFrame& frame) const {
    for (int i = 0; i < Footsteps::bearings; ++i) {
        if (const float loudness = footsteps_.at(i); loudness > 0) {
            const float at = on_screen(Angle::units(i * Angle::turn / Footsteps::bearings),
                                       frame.subject->heading);
            list.arc(list.window().centre(), 74, at - 0.2F, at + 0.2F,
                     faded(frame.palette.text, 0.45F * loudness), 1 + 1.5F * loudness);
        }
    }
}

std::string Feedback::wound_text() const {
    if (!wound_) {
        return {};
    }
    std::string words = wound_->ambush ? "Ambushed" : "Hit";
    if (!wound_->by.empty()) {
        words += " by " + wound_->by;
    }
    if (wound_->from) {
        words.append(" ").append(side_of(*wound_->from, wound_->facing));
    }
    return wound_->points == 0 ? words : fmt::format("{}  {}", signed_text(wound_->points), words);
}

void Feedback::draw_wound(ui::DrawList& list, const HudFrame& frame) const {
    const HudPalette& palette = frame.palette;
    const ui::Vec centre = list.window().centre();
    const float opacity = presence(frame.now - wound_->at, wound_lasts);
    // From a new place, an arrow would point at nothing.
    if (wound_->from && !frame.room->match_rules.respawn) {
        const float at = on_screen(*wound_->from, frame.subject->heading);
        const Colour colour = faded(palette.danger, opacity);
        list.arc(centre, 88, at - 0.42F, at + 0.42F, colour, 6);
        list.polygon({centre + toward(at - 0.14F) * 94, centre + toward(at) * 112,
                      centre + toward(at + 0.14F) * 94},
                     colour);
    }
    draw_pill(list, centre - ui::Vec{0, 132}, wound_text(), {ui::Face::Bold, 19}, palette.danger,
              palette, opacity);
}

void Feedback::draw_reward(ui::DrawList& list, const HudFrame& frame) const {
    const HudPalette& palette = frame.palette;
    const ui::Vec centre = list.window().centre();
    const Duration age = frame.now - reward_->at;
    draw_hit_marker(list, age, 12, palette.good);
    const float opacity = presence(age, reward_lasts);
    const float settling = 14 * std::exp(-14 * seconds_of(age));
    const std::string points = reward_->points == 0 ? "Hit" : signed_text(reward_->points);
    const ui::Font large{ui::Face::Bold, 28};
    const float points_width = list.fonts().width(points, large);
    const float width = points_width + list.fonts().width(reward_->victim, ui::type::strong) + 38;
    const ui::Rect plate = ui::Rect::around(centre + ui::Vec{0, 134 + settling}, width, 38);
    draw_plate(list, plate, palette, opacity);
    list.text_at({plate.x + 14, plate.centre().y}, points, {large, faded(palette.good, opacity)});
    list.text_at({plate.x + points_width + 24, plate.centre().y}, reward_->victim,
                 {ui::type::strong, faded(palette.legible(reward_->colour), opacity)});
    std::string called;
    for (const Callout& callout : reward_->callouts) {
        called.append(called.empty() ? "" : "  ·  ").append(callout.words);
    }
    if (!called.empty()) {
        draw_pill(list, {centre.x, plate.bottom() + 24}, called, {ui::Face::Bold, 24},
                  palette.warning, palette, opacity);
    }
}

} // namespace mazewars::hud
