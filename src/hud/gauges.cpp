#include "mazewars/hud/gauges.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/choices.hpp"
#include "mazewars/hud/emblems.hpp"
#include "mazewars/hud/phrases.hpp"
#include "mazewars/render/palette.hpp"

#include <fmt/format.h>

#include <cmath>

namespace mazewars::hud {
namespace {

constexpr float reload_radius = 20;
constexpr float clock_plate_height = 54;
constexpr float team_plate_height = 46;
constexpr float status_row_height = 26;
constexpr std::chrono::seconds time_runs_short = 30s;
constexpr Duration go_lasts = 700ms;

/// The share of the reload that is done. Grace after a respawn holds fire too.
float readiness(const HudFrame& frame, const Self& self) {
    const bool respawned = frame.subject->in_grace && frame.room->match_rules.respawn;
    const Step whole = respawned ? tuning::grace : tuning::reload;
    return std::max(0.F, 1 - seconds_of(Step(self.body.reload)) / seconds_of(whole));
}

void draw_peek(ui::DrawList& list, ui::Vec centre, float lean, Colour colour) {
    const float side = lean < 0 ? -1 : 1;
    const ui::Vec tip = centre + ui::Vec{side * 30 + lean * 12, 0};
    list.polyline({tip + ui::Vec{-6 * side, -7}, tip, tip + ui::Vec{-6 * side, 7}},
                  faded(colour, std::abs(lean)), 2);
}

struct AbilityWords {
    std::string title;
    std::string state;
    Colour colour;
    float charge = 0;
};

AbilityWords sphere_words(const Body& body, const HudPalette& palette) {
    const float charge = ability_charge(body).to_float();
    if (body.form == BodyForm::Shrunk) {
        return {"Shrunk", "cannot fire", charge < 0.25F ? palette.warning : palette.good, charge};
    }
    return {"Shrink", "", charge < 0.25F ? palette.muted : palette.accent, charge};
}

AbilityWords cube_words(const Body& body, const HudPalette& palette) {
    if (shimmering(body)) {
        return {"Shimmering", "they can tell", palette.warning, 0};
    }
    if (hiding(body.form)) {
        const float left = seconds_of(tuning::disguise_shimmers_after + tuning::morph_takes -
                                      Step(body.hidden_for));
        const float share = std::min(1.F, left / seconds_of(tuning::disguise_shimmers_after));
        return {body.form == BodyForm::Disguised ? "You are a wall" : "Turning to wall",
                body.form == BodyForm::Disguised && !body.unarmed ? "fire to ambush" : "",
                palette.good, share};
    }
    const float charge = ability_charge(body).to_float();
    if (charge < 1) {
        const float wait = (1 - charge) * seconds_of(tuning::disguise_cooldown);
        return {"Disguise", fmt::format("in {:.0f} s", std::ceil(wait)), palette.muted, charge};
    }
    return {"Disguise", "", palette.accent, 1};
}

AbilityWords ability_words(const Body& body, const HudPalette& palette) {
    switch (body.role) {
    case Role::Sphere: return sphere_words(body, palette);
    case Role::Cube: return cube_words(body, palette);
    }
    return {};
}

/// The sum of its players' units and the mean of their health, if the mode tells of those.
std::optional<Strength> team_strength(const HudFrame& frame, Team team) {
    Strength sum;
    float players = 0;
    for (const protocol::Standing& standing : frame.standings.players) {
        const std::optional<Strength> one = frame.mode->strength(standing, frame);
        if (!one) {
            return std::nullopt;
        }
        if (standing.member.team == team) {
            sum.icon = one->icon;
            sum.units += one->units;
            sum.health += (one->health - sum.health) / ++players;
        }
    }
    return sum;
}

float team_row_width(int teams) {
    return static_cast<float>(teams) * (teams > 2 ? 72.F : 92.F) - 4;
}

/// The part of `row`, which is centred on the clock, that lines up with one team's score.
ui::Rect team_column(ui::Rect row, int place, int teams) {
    return ui::Rect::around(row.centre(), team_row_width(teams), row.h).column(place, teams, 4);
}

void draw_team_scores(ui::DrawList& list, const HudFrame& frame, ui::Vec top_centre) {
    const protocol::Room& room = *frame.room;
    const HudPalette& palette = frame.palette;
    const int teams = room.match_rules.team_count();
    const ui::Rect row{top_centre.x, top_centre.y, 0, team_plate_height};
    const protocol::Member* marked = frame.member(frame.marked_id());
    for (int i = 0; i < teams; ++i) {
        const auto team = static_cast<Team>(i + 1);
        const int score = room.scores.of(team).score;
        const Colour colour = palette.legible(render::team_colour(team));
        ui::Rect place = team_column(row, i, teams);
        draw_plate(list, place, palette);
        if (marked != nullptr && marked->team == team) {
            list.outline(place, colour, ui::corner_radius, 2);
        }
        place = place.inset(7, 5);
        const std::optional<Strength> strength = team_strength(frame, team);
        if (strength) {
            draw_bar(list, place.cut_bottom(3), strength->health, colour, palette);
            list.icon({place.centre().x - 24, place.bottom() - 19, 18, 18}, strength->icon,
                      palette.muted);
        } else {
            draw_progress(list, frame, place.cut_bottom(3), score, colour);
        }
        list.text(place.cut_top(13), name_of(team),
                  {{ui::Face::Bold, 12}, colour, ui::Align::Centre});
        list.text_at(place.centre() + ui::Vec{strength ? 10.F : 0, 0},
                     std::to_string(strength ? strength->units : score),
                     {{ui::Face::MonoBold, 17}, palette.text, ui::Align::Centre});
    }
}

constexpr ui::Font goal_font{ui::Face::Bold, 14};
constexpr float status_width = 288;

float clock_plate_width(const ui::Fonts& fonts, std::string_view goal) {
    return std::max(136.F, fonts.width(goal, goal_font) + 16);
}

float height_of(const StatusCard& status) {
    return (status.plates.empty() ? 0 : status_row_height) +
           (status.advice ? status_row_height : 0);
}

void draw_status(ui::DrawList& list, const StatusCard& status, ui::Vec top_centre,
                 const HudPalette& palette) {
    constexpr ui::Font font{ui::Face::Bold, 14};
    constexpr float spacing = 4;
    const auto count = static_cast<int>(status.plates.size());
    float width = 104;
    for (const StatusLine& line : status.plates) {
        width = std::max(width, list.fonts().width(line.words, font) + 12);
    }
    const ui::Rect row = ui::Rect::around(
        top_centre + ui::Vec{0, (status_row_height + spacing) / 2},
        static_cast<float>(count) * (width + spacing) - spacing, status_row_height - spacing);
    for (int place = 0; const auto& [words, colour, team] : status.plates) {
        ui::Rect plate =
            team != Team::None ? team_column(row, place, count) : row.column(place, count, spacing);
        draw_plate(list, plate, palette);
        if (team != Team::None) {
            plate = plate.inset(6, 0);
            draw_emblem(list, plate.cut_left(10, 2).centre(), 4, emblem_of(team),
                        palette.legible(render::team_colour(team)));
        }
        list.text(plate, words, {font, colour, ui::Align::Centre});
        ++place;
    }
    if (status.advice && !status.advice->words.empty()) {
        draw_pill(list,
                  top_centre + ui::Vec{0, height_of(status) - status_row_height / 2 + spacing},
                  status.advice->words, font, status.advice->colour, palette);
    }
}

} // namespace

void draw_crosshair(ui::DrawList& list, const HudFrame& frame, bool on_opponent) {
    const HudPalette& palette = frame.palette;
    const ui::Vec centre = list.window().centre();
    const float ready = frame.self() != nullptr ? readiness(frame, *frame.self()) : 1;
    const Colour colour = on_opponent ? palette.danger : palette.text;
    // The plate's colour goes behind each mark, so that it shows on a wall of any brightness.
    const Colour behind = faded(palette.plate, 0.7F);
    list.disc(centre, 3, behind);
    list.disc(centre, 1.7F, colour);
    const bool unarmed = frame.self() != nullptr && frame.self()->body.unarmed;
    if (frame.subject->form != BodyForm::Shrunk && !unarmed) {
        const float gap = (on_opponent ? 5.F : 7.F) + 4 * std::pow(1 - ready, 4.F);
        for (int quarter = 0; quarter < 4; ++quarter) {
            const ui::Vec out = toward(static_cast<float>(quarter) * pi / 2);
            const ui::Vec from = centre + out * gap;
            list.line(from, from + out * 5, behind, 4);
            list.line(from, from + out * 5, faded(colour, ready < 1 ? 0.45F : 1), 1.8F);
        }
    }
    if (ready < 1) {
        list.ring(centre, reload_radius, faded(behind, 0.5F), 4);
        draw_dial(list, centre, reload_radius, ready, palette.accent, 2);
    }
    if (frame.interpolated.eye && frame.interpolated.eye->lean != 0) {
        draw_peek(list, centre, frame.interpolated.eye->lean, palette.text);
    }
}

void draw_ability(ui::DrawList& list, const HudFrame& frame, ui::Vec bottom_centre) {
    if (frame.self() == nullptr || !frame.subject || frame.self()->body.down) {
        return;
    }
    const HudPalette& palette = frame.palette;
    const Body& body = frame.self()->body;
    AbilityWords words = ability_words(body, palette);
    if (body.ability_locked) {
        words = {words.title, "locked", palette.muted, words.charge};
    }

    const ui::Rect plate = ui::Rect::around(bottom_centre - ui::Vec{0, ability_size.y / 2},
                                            ability_size.x, ability_size.y);
    draw_plate(list, plate, palette);
    ui::Rect room = plate.inset(10, 8);
    list.icon(room.cut_left(34, 10), card_of(body.role).icon,
              palette.legible(colour_of(frame.subject->id, *frame.room)));
    draw_bar(list, room.cut_bottom(7, 6), words.charge, words.colour, palette);
    list.text(room, words.title, {{ui::Face::Bold, 17}, palette.text});
    if (words.state.empty() && body.form == BodyForm::Plain) {
        const std::string key = key_text(frame, profile::Action::Ability);
        draw_keycap(list, {room.right() - keycap_width(list.fonts(), key), room.centre().y}, key,
                    palette);
    } else {
        list.text(room, words.state, {{ui::Face::Bold, 14}, words.colour, ui::Align::Right});
    }

    const protocol::Member* me = frame.room->member(frame.subject->id);
    if (me != nullptr && me->role != body.role &&
        !spec_of(frame.room->match_rules.mode).deals_roles) {
        draw_pill(list, {plate.centre().x, plate.y - 15},
                  fmt::format("{} once you are hit", title_of(me->role)), {ui::Face::Bold, 13},
                  palette.muted, palette);
    }
}

ClockCard clock_card(const HudFrame& frame) {
    const MatchRules& rules = frame.room->match_rules;
    const bool limited = rules.time_limit > 0s;
    const std::chrono::seconds reading = clock_reading(rules, frame.interpolated.now);
    std::optional<ClockCard> own = frame.mode->clock(frame);
    if (own && (!limited || own->left <= reading)) {
        return std::move(*own);
    }
    return {reading, own ? own->caption : frame.mode->goal(rules).text,
            limited && reading <= time_runs_short};
}

void draw_clock(ui::DrawList& list, const HudFrame& frame, ui::Vec top_centre) {
    const MatchRules& rules = frame.room->match_rules;
    const HudPalette& palette = frame.palette;
    const auto [shown, goal, urgent] = clock_card(frame);
    const float width = clock_plate_width(list.fonts(), goal);
    const ui::Rect plate{top_centre.x - width / 2, top_centre.y, width, clock_plate_height};
    draw_plate(list, plate, palette);
    list.text_at(
        {top_centre.x, plate.y + 20}, clock_text(shown),
        {{ui::Face::MonoBold, 25}, urgent ? palette.danger : palette.text, ui::Align::Centre});
    list.text_at({top_centre.x, plate.y + 42}, goal, {goal_font, palette.muted, ui::Align::Centre});
    if (rules.team_count() > 0) {
        draw_team_scores(list, frame, {top_centre.x, plate.bottom() + 4});
    }
    const StatusCard status = frame.mode->status(frame);
    draw_status(list, status, top_centre + ui::Vec{0, clock_height(frame) - height_of(status)},
                palette);
}

void draw_progress(ui::DrawList& list, const HudFrame& frame, ui::Rect rect, int score,
                   Colour colour) {
    if (const int goal = frame.mode->goal(frame.room->match_rules).score; goal > 0) {
        draw_bar(list, rect, static_cast<float>(score) / static_cast<float>(goal), colour,
                 frame.palette);
    }
}

float clock_width(const ui::Fonts& fonts, const HudFrame& frame) {
    const MatchRules& rules = frame.room->match_rules;
    return std::max({clock_plate_width(fonts, clock_card(frame).caption),
                     team_row_width(rules.team_count()),
                     height_of(frame.mode->status(frame)) > 0 ? status_width : 0});
}

float clock_height(const HudFrame& frame) {
    return clock_plate_height +
           (frame.room->match_rules.team_count() > 0 ? 4 + team_plate_height : 0) +
           height_of(frame.mode->status(frame));
}

void draw_countdown(ui::DrawList& list, const HudFrame& frame, ui::Vec centre) {
    const HudPalette& palette = frame.palette;
    const float now = seconds_of(frame.interpolated.now);
    const bool held_back = frame.self() != nullptr && frame.self()->body.down;
    if (now >= (held_back ? 0 : seconds_of(go_lasts))) {
        return;
    }
    constexpr float radius = countdown_radius;
    if (now >= 0) {
        const float opacity = presence(from_seconds(now), go_lasts);
        list.disc(centre, radius, faded(palette.plate, opacity));
        list.ring(centre, radius + now * 90, faded(palette.good, 1 - now / seconds_of(go_lasts)),
                  4);
        list.text_at(centre, "GO",
                     {{ui::Face::Bold, 54}, faded(palette.good, opacity), ui::Align::Centre});
        return;
    }
    const float number = std::min(std::ceil(-now), seconds_of(tuning::countdown));
    const float left = std::min(1.F, -now - (number - 1));
    list.disc(centre, radius, palette.plate);
    list.ring(centre, radius, palette.edge, 1);
    list.arc(centre, radius, (1.5F - 2 * left) * pi, 1.5F * pi, palette.accent, 4);
    list.text_at(centre, fmt::format("{:.0f}", number),
                 {{ui::Face::Bold, 76}, palette.text, ui::Align::Centre});
    if (!frame.room->level.name.empty()) {
        draw_pill(list, centre + ui::Vec{0, radius + 28},
                  ui::elided(list.fonts(), frame.room->level.name, ui::type::strong, 420),
                  ui::type::strong, palette.text, palette);
    }
}

} // namespace mazewars::hud
