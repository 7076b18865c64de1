#include "app/game/launch.hpp"

#include "app/game/main_loop.hpp"
#include "mazewars/base/installation.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/tools/interruption.hpp"

#include <thread>

namespace mazewars::app {
namespace {

void apply_options(const Launch& launch, profile::Settings& settings) {
    settings.video.full_screen =
        launch.window.full_screen || (settings.video.full_screen && !launch.window.size);
    settings.video.theme = launch.window.theme.value_or(settings.video.theme);
    settings.player.name = launch.player.name.value_or(settings.player.name);
    settings.player.role = launch.player.role.value_or(settings.player.role);
}

/// Sleeps until the next frame is due. Input cuts an idle wait short.
void await_frame(const FramePacer::Plan& plan) {
    std::this_thread::sleep_until(plan.earliest);
    if (const Duration idle = plan.latest - read_clock(); idle > 0ms) {
        platform::EventPump::wait(idle);
    }
}

} // namespace

Status run_game(const CommonOptions& common, const Launch& launch) {
    if (std::error_code ignored; !std::filesystem::is_directory(resource_folder(), ignored)) {
        return fail("The folder share/mazewars, with the game's levels, is missing. If the game "
                    "came in an archive, unpack all of it; otherwise install it again.");
    }
    tools::catch_interruptions();
    Preferences preferences(common.data_folder,
                            [&](profile::Settings& settings) { apply_options(launch, settings); });
    platform::Typefaces fonts(resource_folder() / "fonts");
    FrameStats stats;
    {
        // Before the window, so that a mistake on the command line opens none.
        Navigator navigator(common, fonts, preferences);
        if (Status opened = navigator.open(launch.opening); !opened) {
            return opened;
        }
        const auto frontend =
            Frontend::open(launch.window.size, preferences.settings(), fonts, common.data_folder);
        if (!frontend) {
            return frontend.error();
        }
        MainLoop loop(**frontend, navigator, preferences);
        while (!navigator.finished() && !tools::interrupted()) {
            await_frame(loop.run_frame());
        }
        stats = loop.stats();
    }
    if (const Status saved = preferences.save(); !saved) {
        log::warning("{}", saved.error().message);
    }
    return launch.window.stats_file
               ? write_file(*launch.window.stats_file, bytes_of(stats.to_json()))
               : Status{};
}

} // namespace mazewars::app
