#include "mazewars/hud/pickups.hpp"

#include "mazewars/hud/gauges.hpp"
#include "mazewars/maze/sight.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace mazewars::hud {
namespace {

struct PowerWords {
    std::string_view title;
    std::string_view effect;
};

/// By Power.
constexpr std::array<PowerWords, powers.size()> power_words{
    {{"Bounce", "Your shots bounce off walls"},
     {"Radar", "Shows opponents nearby"},
     {"Shield", "Takes the next hit for you"}}};

float seconds_left(const pickups::HeldPower& hold, const HudFrame& frame) {
    return std::min(seconds_of(hold.until - frame.interpolated.now),
                    seconds_of(pickups::lasts(hold.power)));
}

/// From 0 to 1, of a broken shield.
float scattered(const pickups::HeldPower& hold, const HudFrame& frame) {
    return std::clamp(-seconds_left(hold, frame) / seconds_of(pickups::shards_last), 0.F, 1.F);
}

float restocked(const pickups::Pad& pad) {
    return std::max(1 - static_cast<float>(pad.seconds_left) / seconds_of(pickups::back_after),
                    0.F);
}

std::vector<pickups::HeldPower> viewers_holds(const HudFrame& frame) {
    std::vector<pickups::HeldPower> holds = pickups::holds_in(frame.interpolated.view);
    std::erase_if(holds,
                  [&](const pickups::HeldPower& hold) { return hold.player != frame.marked_id(); });
    holds.resize(std::min(holds.size(), powers.size()));
    return holds;
}

/// Where the viewer is, if they have a radar.
std::optional<glm::vec2> radar_at(const HudFrame& frame) {
    if (std::ranges::count(viewers_holds(frame), Power::Radar, &pickups::HeldPower::power) == 0) {
        return std::nullopt;
    }
    if (frame.subject) {
        return frame.subject->eye;
    }
    return frame.self() != nullptr ? std::optional(client::to_vec(frame.self()->body.position))
                                   : std::nullopt;
}

/// A spectator is sent no echoes, but sees everyone, and so can tell what a radar shows.
std::vector<pickups::Echo> echoes_from(glm::vec2 radar, const HudFrame& frame) {
    const View& view = frame.interpolated.view;
    std::vector<pickups::Echo> echoes = pickups::echoes_in(view);
    if (frame.player || !frame.subject) {
        return echoes;
    }
    const bool roles_are_sides = spec_of(frame.room->match_rules.mode).deals_roles;
    for (const Avatar& avatar : view.avatars) {
        const protocol::Member* member = frame.room->member(avatar.id);
        if (member != nullptr && avatar.id != frame.subject->id && !hiding(avatar.form) &&
            (!roles_are_sides || avatar.role != frame.subject->role) &&
            !allied(member->team, frame.subject->team) &&
            within(avatar.position, client::to_point(radar), pickups::radar_range)) {
            echoes.push_back({avatar.id, avatar.position});
        }
    }
    return echoes;
}

/// The outline that the pickup has in the maze.
void draw_power_sign(ui::DrawList& list, ui::Vec centre, float radius, Power power, Colour colour) {
    const auto at = [&](float x, float y) { return centre + ui::Vec{x, y} * radius; };
    const float width = std::max(0.3F * radius, 1.2F);
    switch (power) {
    case Power::Bounce:
        list.polyline({at(-0.6F, 0.85F), at(0.6F, 0.3F), at(-0.6F, -0.3F), at(0.6F, -0.85F)},
                      colour, width);
        break;
    case Power::Radar:
        list.polygon({at(-0.95F, -0.45F), at(0.95F, -0.45F), at(0, 0.3F)}, colour);
        list.line(at(0, -0.9F), at(0, 0.8F), colour, 0.8F * width);
        list.line(at(-0.45F, 0.8F), at(0.45F, 0.8F), colour, 0.8F * width);
        break;
    case Power::Shield:
        list.polygon({at(0, -0.95F), at(0.75F, -0.7F), at(0.7F, 0.25F), at(0, 1), at(-0.7F, 0.25F),
                      at(-0.75F, -0.7F)},
                     colour);
        break;
    }
}

void draw_echo(ui::DrawList& list, ui::Vec at, float size, const HudPalette& palette) {
    const auto diamond = [&](float reach, Colour colour) {
        list.polygon({at + ui::Vec{0, -reach}, at + ui::Vec{reach, 0}, at + ui::Vec{0, reach},
                      at + ui::Vec{-reach, 0}},
                     colour);
    };
    diamond(size + 2.5F, ui::colours::night);
    diamond(size, render::colour_of(Power::Radar));
    diamond(size * 0.45F, palette.on_paper ? ui::colours::night : Colour{255, 255, 255});
}

/// Each is where its opponent would be seen, or at the side toward which to turn.
void draw_echoes_ahead(ui::DrawList& list, const HudFrame& frame, const render::Camera& camera) {
    const ui::Rect window = list.window();
    const float focal =
        std::min(window.h, window.w * 3 / 4) * 8 / 9 / std::tan(camera.field_of_view / 2);
    const float furthest = hud_area(window).w / 2 - margin;
    for (const pickups::Echo& echo : echoes_from(camera.position, frame)) {
        const glm::vec2 away = client::to_vec(echo.position) - camera.position;
        const float turn = std::remainder(std::atan2(away.y, away.x) - camera.heading, 2 * pi);
        const float aside = focal * std::tan(std::clamp(turn, -1.5F, 1.5F));
        const float size = std::clamp(30 / (glm::length(away) + 1) + 3, 5.F, 13.F);
        if (std::abs(aside) > furthest) {
            const float way = aside < 0 ? -1 : 1;
            const ui::Vec at = window.centre() + ui::Vec{way * furthest, 30 * std::abs(turn)};
            const std::vector arrow{at + ui::Vec{0, -size}, at + ui::Vec{way * size, 0},
                                    at + ui::Vec{0, size}};
            list.polyline(arrow, ui::colours::night, 6);
            list.polyline(arrow, render::colour_of(Power::Radar), 3);
        } else if (!in_sight(frame.maze(), client::to_point(camera.position), echo.position)) {
            draw_echo(list, window.centre() + ui::Vec{aside, 0}, size, frame.palette);
        }
    }
}

void draw_power_card(ui::DrawList& list, const HudFrame& frame, const pickups::HeldPower& hold,
                     ui::Rect plate) {
    const HudPalette& palette = frame.palette;
    const Colour colour = palette.legible(render::colour_of(hold.power));
    const float left = std::max(seconds_left(hold, frame), 0.F);
    const float whole = seconds_of(pickups::lasts(hold.power));
    const PowerWords& words = power_words.at(index_of(hold.power));
    draw_plate(list, plate, palette);
    list.outline(plate, faded(colour, std::max(1 - (whole - left) / 2, 0.F)), ui::corner_radius, 2);
    ui::Rect room = plate.inset(10, 6);
    draw_power_sign(list, room.cut_left(28, 8).centre(), 14, hold.power, colour);
    draw_bar(list, room.cut_bottom(4, 2), left / whole, colour, palette);
    const ui::Rect top = room.cut_top(room.h * 0.55F);
    list.text(top, words.title, {{ui::Face::Bold, 17}, palette.text});
    list.text(top, fmt::format("{:.0f} s", std::ceil(left)),
              {{ui::Face::MonoBold, 15}, left <= 3 ? palette.danger : colour, ui::Align::Right});
    list.text(room, words.effect, {{ui::Face::Bold, 13}, palette.muted});
}

} // namespace

void stage_pickups(const HudFrame& frame, render::Scene& scene) {
    using enum render::ScenePickup::State;
    const View& view = frame.interpolated.view;
    for (const pickups::Pad& pad : pickups::pads_in(view)) {
        // Nothing may stick out of a disguise.
        if (!client::has_false_wall(view, pad.cell)) {
            scene.pickups.push_back({pad.power, client::to_vec(centre_of(pad.cell)),
                                     pad.stocked() ? Stocked : Empty, restocked(pad)});
        }
    }
    for (const pickups::HeldPower& hold : pickups::holds_in(view)) {
        const Avatar* holder = client::find_avatar(view, hold.player);
        if (hold.power == Power::Shield && holder != nullptr && !hiding(holder->form) &&
            hold.player != frame.subject_id()) {
            scene.pickups.push_back({hold.power, client::to_vec(holder->position),
                                     hold.broken ? Broken : Worn, scattered(hold, frame)});
        }
    }
}

void draw_pickups_on_map(ui::DrawList& list, const HudFrame& frame, const Projection& where) {
    const View& view = frame.interpolated.view;
    // Two dozen pads must not hide the walls of a large maze.
    const float size = std::clamp(where.cell * 0.5F, 3.F, 13.F);
    for (const pickups::Pad& pad : pickups::pads_in(view)) {
        const ui::Vec at = where(client::to_vec(centre_of(pad.cell)));
        const Colour colour = render::colour_of(pad.power);
        list.disc(at, pad.stocked() ? size + 1 : 0.6F * size + 1.5F, ui::colours::night);
        if (pad.stocked()) {
            draw_power_sign(list, at, 0.8F * size, pad.power, colour);
        } else {
            draw_dial(list, at, 0.6F * size, restocked(pad), colour, 1.3F);
        }
    }
    // To a spectator above, each power is a ring around its holder.
    for (const pickups::HeldPower& hold : pickups::holds_in(view)) {
        const Avatar* holder = client::find_avatar(view, hold.player);
        if (!frame.player && !frame.subject && holder != nullptr && !hold.broken) {
            const float reach = std::clamp(where.cell * 0.46F, 5.F, 16.F) + 3;
            list.ring(where(client::to_vec(holder->position)),
                      reach +
                          2.5F * static_cast<float>(index_of(Power::Shield) - index_of(hold.power)),
                      render::colour_of(hold.power), 2);
        }
    }
    if (const std::optional<glm::vec2> radar = radar_at(frame)) {
        const Colour colour = frame.palette.legible(render::colour_of(Power::Radar));
        const float range = pickups::radar_range.to_float() * where.cell;
        const auto sweep =
            static_cast<float>(std::fmod(std::abs(frame.interpolated.now.count()), 1));
        list.ring(where(*radar), range, faded(colour, 0.6F));
        list.ring(where(*radar), range * sweep, faded(colour, 1 - sweep), 1.5F);
        for (const pickups::Echo& echo : echoes_from(*radar, frame)) {
            draw_echo(list, where(client::to_vec(echo.position)), std::clamp(size, 4.F, 9.F),
                      frame.palette);
        }
    }
}

void draw_power_effects(ui::DrawList& list, const HudFrame& frame, const render::Camera& camera) {
    if (radar_at(frame)) {
        draw_echoes_ahead(list, frame, camera);
    }
    const ui::Vec centre = list.window().centre();
    const Colour colour = frame.palette.legible(render::colour_of(Power::Shield));
    for (const pickups::HeldPower& hold : viewers_holds(frame)) {
        if (hold.power != Power::Shield) {
            continue;
        }
        const float gone = hold.broken ? scattered(hold, frame) : 0;
        for (const float side : {0.F, pi}) {
            list.arc(centre, list.window().h * (0.52F + 0.3F * gone), side - 0.35F, side + 0.35F,
                     faded(colour, hold.broken ? 1 - gone : 0.55F), hold.broken ? 9 : 3);
        }
        if (hold.broken) {
            draw_pill(list, centre - ui::Vec{0, 96}, "Shield broken", {ui::Face::Bold, 19}, colour,
                      frame.palette);
        }
    }
}

float draw_powers(ui::DrawList& list, const HudFrame& frame, ui::Rect area) {
    ui::Rect column = area.cut_right(250);
    for (const pickups::HeldPower& hold : viewers_holds(frame)) {
        if (!hold.broken) {
            draw_power_card(list, frame, hold, column.cut_bottom(ability_size.y + 4, 4));
        }
    }
    return area.h - column.h;
}

} // namespace mazewars::hud
