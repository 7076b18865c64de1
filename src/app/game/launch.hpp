// How every subcommand that has a window starts the game.
#pragma once

#include "app/arguments.hpp"
#include "app/game/opening.hpp"
#include "mazewars/platform/window.hpp"
#include "mazewars/render/theme.hpp"
#include "mazewars/rules/player.hpp"

namespace mazewars::app {

/// These two apply to this run alone, over the stored settings.
struct WindowOptions {
    std::optional<platform::Size> size;
    bool full_screen = false;
    std::optional<render::Theme> theme;
    std::optional<Path> stats_file;
};

struct PlayerOptions {
    std::optional<std::string> name;
    std::optional<Role> role;
};

struct Launch {
    WindowOptions window;
    PlayerOptions player;
    Opening opening;
};

/// Opens the window, and returns when the player quits or the program is interrupted.
Status run_game(const CommonOptions& common, const Launch& launch);

} // namespace mazewars::app
