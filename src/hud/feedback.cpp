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

/// The corners of the block that a Cube looks out of.
void draw_hideout(ui::DrawList& list, Colour colour, float closed) {
    const ui::Rect window = list.window();
    const float half = window.h * (0.42F - 0.16F * closed);
    for (const float x : {-1.F, 1.F}) {
        for (const float y : {-1.F, 1.F}) {
            const ui::Vec corner = window.centre() + ui::Vec{x * half * 1.15F, y * half};
            list.polyline({corner - ui::Vec{x * 46, 0}, corner, corner - ui::Vec{0, y * 46}},
                          faded(colour, closed), 3);
        }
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
        // Rising begins a grace too.
        if (before_ && !before_->body.down && self->safe_until > before_->safe_until) {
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

void Feedback::take(const Hit& hit, const HudFrame& frame) {
    if (hit.victim == frame.subject_id()) {
        Wound& wound = fresh_wound(frame.now);
        wound.by = name_in(*frame.room, hit.shooter) + (hit.shell ? "'s tank" : "");
        wound.ambush = hit.ambush;
        wound.points = hit.for_victim.player;
        streak_ = 0;
    } else if (hit.shooter == frame.subject_id() && !hit.shell) {
        reward_ = {frame.now, name_in(*frame.room, hit.victim),
                   member_colour(hit.victim, hit.victim_team), hit.ambush, hit.for_shooter.player};
        ++streak_;
    }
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
        draw_hideout(list, palette.good, hidden_);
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

void Feedback::draw_wound(ui::DrawList& list, const HudFrame& frame) const {
    const HudPalette& palette = frame.palette;
    const ui::Vec centre = list.window().centre();
    const float opacity = presence(frame.now - wound_->at, wound_lasts);
    std::string words = wound_->ambush ? "Ambushed" : "Hit";
    if (!wound_->by.empty()) {
        words += " by " + wound_->by;
    }
    if (wound_->from) {
        const bool moved = frame.room->match_rules.respawn;
        const float at = on_screen(*wound_->from, moved ? wound_->facing : frame.subject->heading);
        const Colour colour = faded(palette.danger, opacity);
        list.arc(centre, 88, at - 0.42F, at + 0.42F, colour, 6);
        list.polygon({centre + toward(at - 0.14F) * 94, centre + toward(at) * 112,
                      centre + toward(at + 0.14F) * 94},
                     colour);
        words.append(" ").append(side_of(*wound_->from, wound_->facing));
    }
    draw_pill(list, centre - ui::Vec{0, 132},
              wound_->points == 0 ? words
                                  : fmt::format("{}  {}", signed_text(wound_->points), words),
              {ui::Face::Bold, 19}, palette.danger, palette, opacity);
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
    if (reward_->ambush || streak_ >= 3) {
        draw_pill(list, {centre.x, plate.bottom() + 15},
                  reward_->ambush ? "Ambush" : fmt::format("{} in a row", streak_),
                  {ui::Face::Bold, 14}, palette.warning, palette, opacity);
    }
}

} // namespace mazewars::hud
