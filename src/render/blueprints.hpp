// The parts of tanks, factories and beacons.
#pragma once

#include "render/fire.hpp"
#include "render/model.hpp"

namespace mazewars::render::blueprints {

using enum Facet::Pattern;
using enum Material;

// A tank's hull is under half a cell long, so that four can stand in one.
inline constexpr Prism track{.top = 0.11F,
                             .base = {0.15F, 0.05F},
                             .roof = {0.21F, 0.05F},
                             .material = Steel,
                             .on_front = Slats,
                             .on_sides = Wheels,
                             .on_back = Slats,
                             .on_top = Slats};
inline constexpr float track_aside = 0.125F;
inline constexpr Prism both_tracks{
    .top = track.top, .base = {0.15F, 0.175F}, .roof = {0.21F, 0.175F}, .material = Steel};
inline constexpr Prism belly{.bottom = 0.035F,
                             .top = 0.11F,
                             .base = {0.14F, 0.08F},
                             .roof = {0.19F, 0.08F},
                             .material = Armour};
inline constexpr Prism deck{.bottom = 0.11F,
                            .top = 0.19F,
                            .base = {0.195F, 0.118F},
                            .roof = {0.14F, 0.105F},
                            .lean = -0.025F,
                            .material = Armour,
                            .on_front = Lamps,
                            .on_sides = None,
                            .on_back = Slats};
inline constexpr Prism turret{.bottom = 0.19F,
                              .top = 0.32F,
                              .base = {0.105F, 0.1F},
                              .roof = {0.078F, 0.078F},
                              .lean = -0.008F,
                              .on_sides = Badge,
                              .on_top = Badge};
inline constexpr Prism barrel{.centre = {0.175F, 0},
                              .bottom = gun_height - 0.018F,
                              .top = gun_height + 0.018F,
                              .base = {0.09F, 0.018F},
                              .material = Chrome};
inline constexpr Prism muzzle{.centre = {0.28F, 0},
                              .bottom = gun_height - 0.025F,
                              .top = gun_height + 0.025F,
                              .base = {0.016F, 0.025F},
                              .material = Chrome,
                              .on_front = Ring,
                              .on_sides = None};

// A factory is a hall on four piers, between which tanks drive out.
inline constexpr float door_height = 0.37F;
inline constexpr float pier_aside = 0.31F;
inline constexpr Prism pier{
    .top = door_height, .base = {0.115F, 0.115F}, .roof = {0.09F, 0.09F}, .material = Armour};
inline constexpr Prism doors{
    .top = door_height, .base = {0.3F, 0.3F}, .material = Field, .on_front = Slats};
inline constexpr std::array<Prism, 4> hall{{
    {.bottom = door_height,
     .top = 0.43F,
     .base = {0.42F, 0.42F},
     .material = Steel,
     .on_front = Chevrons},
    {.bottom = 0.43F,
     .top = 0.72F,
     .base = {0.41F, 0.41F},
     .roof = {0.385F, 0.385F},
     .on_front = Badge},
    {.bottom = 0.72F,
     .top = 0.8F,
     .base = {0.34F, 0.34F},
     .roof = {0.24F, 0.24F},
     .material = Steel,
     .on_front = Slats},
    {.bottom = 0.8F, .top = 0.84F, .base = {0.23F, 0.23F}, .roof = {0.21F, 0.21F}, .on_top = Badge},
}};
inline constexpr Prism chimney{.bottom = 0.72F,
                               .top = 0.96F,
                               .base = {0.06F, 0.06F},
                               .roof = {0.045F, 0.045F},
                               .material = Chrome,
                               .on_top = Ring};
inline constexpr std::array<glm::vec2, 2> chimneys{{{0.3F, -0.3F}, {0.3F, 0.3F}}};
inline constexpr Prism fallen_roof{.top = 0.1F,
                                   .base = {0.27F, 0.24F},
                                   .roof = {0.17F, 0.19F},
                                   .lean = 0.06F,
                                   .on_front = Slats,
                                   .on_top = Badge};
inline constexpr Prism shield{
    .top = 0.99F, .base = {0.48F, 0.48F}, .material = Field, .on_front = Slats};

// A beacon.
inline constexpr std::array<Prism, 2> crystal{{
    {.bottom = 0.16F,
     .top = 0.4F,
     .base = {0.005F, 0.005F},
     .roof = {0.11F, 0.11F},
     .material = Crystal},
    {.bottom = 0.4F,
     .top = 0.74F,
     .base = {0.11F, 0.11F},
     .roof = {0.005F, 0.005F},
     .material = Crystal},
}};

} // namespace mazewars::render::blueprints
