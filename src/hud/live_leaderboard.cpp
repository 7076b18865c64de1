#include "mazewars/hud/live_leaderboard.hpp"

#include "mazewars/hud/emblems.hpp"
#include "mazewars/hud/gauges.hpp"
#include "mazewars/hud/mode_hud.hpp"
#include "mazewars/hud/phrases.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace mazewars::hud {
namespace {

constexpr Duration row_glows = 900ms;
constexpr float leaderboard_border = 4;
/// The room for the mark that says that places are left out.
constexpr float break_height = 7;

void draw_strength(ui::DrawList& list, ui::Rect rect, const protocol::Member& member,
                   const Strength& strength, ui::TextStyle style, const HudPalette& palette) {
    const float size = style.font.size;
    draw_emblem(list, rect.cut_left(size * 0.8F, 6).centre(), size * 0.32F,
                member.team != Team::None ? emblem_of(member.team) : emblem_of(member.badge.mark),
                palette.legible(colour_of(member)));
    if (strength.out) {
        style.colour = faded(palette.muted, 0.7F);
        list.text(rect.cut_right(40), "out", {style.font, style.colour, ui::Align::Right});
    } else {
        list.text(rect.cut_right(size * 1.3F, 2), std::to_string(strength.units),
                  {{ui::Face::MonoBold, size - 1}, style.colour, ui::Align::Right});
        list.icon(rect.cut_right(size, 6), strength.icon, palette.muted);
        draw_bar(list, rect.cut_right(rect.w * 0.3F, 6).centred(rect.w, 5), strength.health,
                 palette.legible(colour_of(member)), palette);
    }
    list.text(rect, member.name, style);
}

} // namespace

std::vector<int> places_shown(int players, std::optional<int> own, int rows) {
    std::vector<int> places(std::min(players, rows));
    std::iota(places.begin(), places.end(), 0);
    if (own && players > rows && rows > 0 && *own + 1 >= rows) {
        // With no room for the leader and both neighbours, the last row is the player's alone.
        const int near = rows > 3 ? 3 : 1;
        std::iota(places.end() - near, places.end(), std::min(*own - near / 2, players - near));
    }
    return places;
}

void LiveLeaderboard::take(const Hit& hit, Instant now) {
    rows_.at(index_of(hit.shooter)).scored = now;
    rows_.at(index_of(hit.victim)).hurt = now;
}

ui::Rect LiveLeaderboard::draw(ui::DrawList& list, const HudFrame& frame,
                               const Layout& layout) const {
    const auto players = static_cast<int>(frame.standings.players.size());
    const std::optional<int> own = place_of(frame.standings, frame.marked_id());
    const std::vector<int> places = places_shown(players, own, layout.rows);
    const auto shown = static_cast<int>(places.size());
    const bool broken = shown > 0 && places.back() >= shown;
    const float height = static_cast<float>(shown) * layout.row_height + 2 * leaderboard_border;
    const ui::Rect plate{layout.top_right.x - layout.width, layout.top_right.y, layout.width,
                         height + (broken ? break_height : 0)};
    if (shown == 0) {
        return plate;
    }
    draw_plate(list, plate, frame.palette);
    ui::Rect room = plate.inset(leaderboard_border);
    int next = 0;
    for (const int place : places) {
        if (place != next) {
            list.fill(room.cut_top(break_height).centred(room.w - 12, 1),
                      faded(frame.palette.muted, 0.5F));
        }
        next = place + 1;
        draw_row(list, frame, room.cut_top(layout.row_height), place);
    }
    return plate;
}

void LiveLeaderboard::draw_row(ui::DrawList& list, const HudFrame& frame, ui::Rect rect,
                               int place) const {
    const HudPalette& palette = frame.palette;
    const protocol::Standing& standing = frame.standings.players.at(place);
    const auto& [member, tally] = standing;
    const Row& row = rows_.at(index_of(member.id));
    const bool own = member.id == frame.marked_id();
    if (own) {
        list.fill(rect, faded(palette.accent, 0.2F), 3);
    }
    const float size = std::min(17.F, std::floor(rect.h * 0.72F));
    const Colour plain = own ? palette.accent : palette.text;
    const float glow = presence(frame.now - std::max(row.scored, row.hurt), row_glows);
    const Colour change = row.scored > row.hurt ? palette.good : palette.danger;
    const ui::Font figures{ui::Face::MonoBold, size - 1};

    rect = rect.inset(4, 0);
    if (const std::optional<Strength> strength = frame.mode->strength(standing, frame)) {
        draw_strength(list, rect, member, *strength, {{ui::Face::Bold, size}, plain}, palette);
        return;
    }
    list.text_at(
        {rect.cut_left(size * 1.5F, 5).right(), rect.centre().y}, std::to_string(place + 1),
        {{ui::Face::Mono, size - 3}, own ? palette.accent : palette.muted, ui::Align::Right});
    draw_chip(list, rect.cut_left(size, 5).centre(), size * 0.52F, member, palette);
    const float score_width = list.text(rect, std::to_string(tally.score),
                                        {figures, mix(plain, change, glow), ui::Align::Right});
    rect.cut_right(score_width + 6);
    list.text(rect, member.name, {{ui::Face::Bold, size}, plain});
}

void draw_own_score(ui::DrawList& list, const HudFrame& frame, ui::Vec top_right) {
    const std::optional<int> place = place_of(frame.standings, frame.subject_id());
    if (!place) {
        return;
    }
    const HudPalette& palette = frame.palette;
    const int score = frame.standings.players.at(*place).tally.score;
    const std::string figure = std::to_string(score);
    const ui::Rect plate{top_right.x - own_score_width, top_right.y, own_score_width,
                         own_score_height};
    draw_plate(list, plate, palette);
    ui::Rect room = plate.inset(8, 7);
    const Colour colour = *place == 0 && score > 0 ? palette.warning : palette.accent;
    if (frame.standings.teams.empty()) {
        draw_progress(list, frame, room.cut_bottom(3, 3), score, colour);
    }
    // Until the first hit everyone is level, and a place would mean nothing.
    const std::size_t players = frame.standings.players.size();
    const bool level =
        std::ranges::all_of(frame.standings.players, [](const protocol::Standing& one) {
            return one.tally.score == 0 && one.tally.times_hit == 0;
        });
    list.text_at(room.cut_bottom(18).centre(),
                 level ? "Score" : fmt::format("{} of {}", ordinal(*place + 1), players),
                 {{ui::Face::Bold, 14}, palette.muted, ui::Align::Centre});
    list.text_at(room.centre(), figure,
                 {{ui::Face::Bold, figure.size() > 3 ? 24.F : 38.F}, colour, ui::Align::Centre});
}

} // namespace mazewars::hud
