#include "app/commands/play.hpp"

#include "app/commands/match_options.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/protocol/words.hpp"
#include "mazewars/replay/playback.hpp"
#include "mazewars/tools/reports.hpp"

namespace mazewars::app {
namespace {

constexpr int largest_window_side = 16384;

Result<platform::Size> parse_window_size(const std::string& text) {
    constexpr platform::Size least = platform::least_window_size;
    const auto size = parse_size(text, least.width, least.height, largest_window_side);
    if (!size) {
        return size.error();
    }
    return platform::Size{size->first, size->second};
}

void add_player_options(Subcommand command, PlayerOptions& player) {
    command.option({"--name", "TEXT", "The player's name"},
                   into<std::string>(player.name, protocol::clean_name));
    command.choice("--role", "What to play as", player.role, roles);
}

/// A subcommand that opens the window, and the place for its options.
std::pair<Subcommand, Launch&> add_launcher(Subcommand root, const std::string& name,
                                            const std::string& help) {
    const auto launch = std::make_shared<Launch>();
    const Subcommand command = root.add(
        name, help, [launch](const CommonOptions& common) { return run_game(common, *launch); });
    add_window_options(command, launch->window);
    return {command, *launch};
}

void add_host_command(Subcommand root) {
    const auto [command, launch] =
        add_launcher(root, "host", "Start a server and be its first player");
    add_player_options(command, launch.player);
    add_match_options(command, launch.opening.host.emplace());
}

void add_join_command(Subcommand root) {
    auto [command, launch] = add_launcher(root, "join", "Join a server");
    JoinOptions& joining = launch.opening.join.emplace();
    add_player_options(command, launch.player);
    command.option({"ADDRESS", "TEXT", server_help, true}, text_into(joining.server));
    command.option({"--password", "TEXT", "The server's password"},
                   into<std::string>(joining.password, dedicated::check_password));
    command.flag("--spectate", "Watch without playing", joining.spectate);
}

void add_open_command(Subcommand root) {
    auto [command, launch] =
        add_launcher(root, "open", "Ask whether to join an invite, as a clicked link does");
    command.option({"INVITE", "TEXT", "With none, the main menu opens"},
                   [&link = launch.opening.link](const std::string& text) -> Status {
                       link = text;
                       return {};
                   });
}

void add_edit_command(Subcommand root) {
    auto [command, launch] = add_launcher(root, "edit", "Open the level editor");
    launch.opening.editor = true;
    command.option({"FILE", "FILE", "A maze in any format, or a new one to be saved there"},
                   path_into(launch.opening.level_to_edit));
}

Status print_replay_result(const Path& file) {
    const Result<replay::Playback> playback = replay::Playback::load(file);
    if (!playback) {
        return playback.error();
    }
    if (!playback->summary().complete) {
        log::warning("{} is cut short: these are the standings at the cut", to_utf8(file));
    }
    return print_report(
        tools::outcome_json(playback->summary().outcome, {playback->summary().recorded_at, file}));
}

void add_replay_command(Subcommand root) {
    struct Options {
        Launch launch;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    Subcommand command =
        root.add("replay", "Watch a recorded match", [=](const CommonOptions& common) {
            return options->json ? print_replay_result(*options->launch.opening.replay)
                                 : run_game(common, options->launch);
        });
    command.option({"FILE", "FILE", "A file that --record or a host wrote", true},
                   path_into(options->launch.opening.replay));
    command.flag("--json", "Print its result as one JSON object, with no window", options->json);
    add_window_options(command, options->launch.window);
}

} // namespace

void add_window_options(Subcommand command, WindowOptions& window) {
    command.option({"--window", "WxH", "The window's size, such as 1280x720"},
                   into<platform::Size>(window.size, parse_window_size));
    command.flag("--fullscreen", "Fill the screen", window.full_screen);
    command.choice("--theme", "The look of the maze", window.theme, render::themes);
    command.option({"--stats", "FILE", "On exit, write the frame rate in matches as JSON"},
                   path_into(window.stats_file));
}

void add_play_commands(Subcommand root) {
    add_host_command(root);
    add_join_command(root);
    add_open_command(root);
    add_edit_command(root);
    add_replay_command(root);
}

} // namespace mazewars::app
