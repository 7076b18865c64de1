#include "hud_marks.hpp"

#include "mazewars/hud/hints.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace mazewars::modes::hunt {
namespace {

constexpr float half_sector = hud::pi / Call::bearings;
constexpr std::array<std::string_view, Call::rings.size()> ring_names{"close", "near", "far",
                                                                      "very far"};

/// In cells.
float inner_radius(const Call& call) {
    return call.ring > 0 ? static_cast<float>(Call::rings.at(call.ring - 1)) : 0;
}

/// The last ring has no end, and is drawn as twice as far as it begins.
float outer_radius(const Call& call) {
    return call.ring + 1 < std::ssize(Call::rings) ? static_cast<float>(Call::rings.at(call.ring))
                                                   : 2 * inner_radius(call);
}

glm::vec2 out_from(const Call& call, float turn, float radius) {
    const float radians = call.bearing.to_radians() + turn;
    return client::to_vec(centre_of(call.heard_at)) +
           glm::vec2(std::cos(radians), std::sin(radians)) * radius;
}

/// From 1 as a call is heard, down to `least` when the next is due.
float freshness(const hud::HudFrame& frame, const ShownCall& shown, float least) {
    const float age = hud::seconds_of(frame.now - shown.at) / hud::seconds_of(call_interval);
    return std::clamp(1 - age, least, 1.F);
}

} // namespace

glm::vec2 middle_of(const Call& call) {
    return out_from(call, 0, (inner_radius(call) + 2 * outer_radius(call)) / 3);
}

void draw_wedge(ui::DrawList& list, const hud::HudFrame& frame, const hud::Projection& where,
                const ShownCall& shown) {
    const Call& call = shown.call;
    std::vector<ui::Vec> outline;
    for (const float share : {-1.F, -0.5F, 0.F, 0.5F, 1.F}) {
        outline.push_back(where(out_from(call, share * half_sector, outer_radius(call))));
    }
    for (const float share : {1.F, -1.F}) {
        outline.push_back(where(out_from(call, share * half_sector, inner_radius(call))));
    }
    const float strength = freshness(frame, shown, 0.5F);
    list.push_clip(where.rect);
    list.polygon(outline, hud::faded(frame.palette.warning, 0.36F * strength));
    outline.push_back(outline.front());
    list.polyline(std::move(outline), hud::faded(frame.palette.warning, strength), 1.4F);
    list.pop_clip();
}

void draw_pointer(ui::DrawList& list, const hud::HudFrame& frame, const ShownCall& shown) {
    constexpr float radius = 96;
    constexpr Duration named_for = 4s;
    const glm::vec2 offset = middle_of(shown.call) - frame.subject->eye;
    // Inside the wedge it would point at nothing in particular.
    if (shown.call.covers(cell_at(client::to_point(frame.subject->eye))) &&
        frame.now - shown.at > named_for) {
        return;
    }
    const hud::HudPalette& palette = frame.palette;
    const float at =
        std::atan2(offset.y, offset.x) - frame.subject->heading.to_radians() - hud::pi / 2;
    const ui::Vec centre = list.window().centre();
    const float strength = freshness(frame, shown, 0.35F);
    const float width = 7 - 1.5F * static_cast<float>(shown.call.ring);
    const float half = 0.8F * half_sector;
    list.arc(centre, radius, at - half, at + half, hud::faded(palette.plate, strength), width + 3);
    list.arc(centre, radius, at - half, at + half, hud::faded(palette.warning, strength), width);
    if (const float opacity = hud::presence(frame.now - shown.at, named_for); opacity > 0) {
        hud::draw_pill(list, centre + hud::toward(at) * (radius + 26),
                       ring_names.at(shown.call.ring), {ui::Face::Bold, 13}, palette.warning,
                       palette, opacity);
    }
}

void draw_seeker(ui::DrawList& list, const hud::HudFrame& frame, const hud::Projection& where,
                 Cell cell) {
    const ui::Vec at = where(client::to_vec(centre_of(cell)));
    const float size = std::clamp(where.cell * 0.45F, 4.F, 10.F);
    list.disc(at, size + 1.5F, frame.palette.text);
    list.disc(at, size, frame.palette.danger);
}

void draw_survivor(ui::DrawList& list, const hud::HudFrame& frame, const hud::Projection& where,
                   const Report::Hider& survivor) {
    const ui::Vec at = where(client::to_vec(survivor.place));
    const float size = std::clamp(where.cell * 0.5F, 3.5F, 14.F);
    const Colour colour = frame.palette.legible(hud::colour_of(survivor.id, *frame.room));
    hud::draw_chip(list, at, size + 1.5F, hider, frame.palette.text);
    hud::draw_chip(list, at, size, hider, colour);
    const float spread = std::fmod(hud::seconds_of(frame.interpolated.now), 1.F);
    list.ring(at, size * (1.5F + 2.5F * spread), hud::faded(colour, 1 - spread), 2);
}

void draw_gun_lock(ui::DrawList& list, const hud::HudFrame& frame, Tick left) {
    const hud::HudPalette& palette = frame.palette;
    const ui::Vec centre = list.window().centre();
    const float share = hud::seconds_of(left) / hud::seconds_of(lock_lasts);
    hud::draw_dial(list, centre, 26, share, palette.danger, 4);
    hud::draw_pill(list, centre + ui::Vec{0, 52},
                   fmt::format("Gun locked for {:.1f} s", hud::seconds_of(left)),
                   {ui::Face::MonoBold, 14}, palette.danger, palette);
}

void draw_banner(ui::DrawList& list, const hud::HudFrame& frame, std::string_view words,
                 Duration age) {
    if (const float opacity = hud::presence(age, 2s); opacity > 0) {
        hud::draw_pill(list, list.window().centre() - ui::Vec{0, 64}, words, {ui::Face::Bold, 36},
                       frame.palette.accent, frame.palette, opacity);
    }
}

void draw_briefing(ui::DrawList& list, const hud::HudFrame& frame) {
    using enum profile::Action;
    const std::array<hud::TipRow, 4> rows{{
        {tip_for(frame, {Fire}, "Shoot any wall that is not on your map")},
        {tip_for(frame, {Map}, "Study the map"), tip_for(frame, {CloseUp}, "Close-up")},
        {{{}, "A shot at a real wall locks your gun"}},
        {{{}, "The hiders must call, and your map shows from where"}},
    }};
    hud::draw_tips(list, rows, list.window().centre() + ui::Vec{0, 90}, frame.palette, 1);
}

} // namespace mazewars::modes::hunt
