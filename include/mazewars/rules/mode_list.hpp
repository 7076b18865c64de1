#pragma once

// Every game mode, by the name of its folder in src/modes. The first is the default.
// clang-format off
#define MAZEWARS_MODES(MODE) \
    MODE(deathmatch) \
    MODE(flag) \
    MODE(siege) \
    MODE(hunt) \
    /* A new mode goes above this line. */
// clang-format on
