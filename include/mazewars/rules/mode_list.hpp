#pragma once

// The game modes that a host may choose, by the name of its folder in src/modes. The first is the
// default.
// clang-format off
#define MAZEWARS_MODES(MODE) \
    MODE(deathmatch) \
    MODE(flag) \
    MODE(siege) \
    MODE(hunt) \
    /* A new mode goes above this line. */
// clang-format on

// Those, and the ones that no host is offered: the game starts them itself.
#define MAZEWARS_ALL_MODES(MODE) MAZEWARS_MODES(MODE) MODE(tutorial)
