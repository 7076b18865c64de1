#include "app/arguments.hpp"
#include "app/commands/bench.hpp"
#include "app/commands/maze.hpp"
#include "app/commands/network.hpp"
#include "app/commands/play.hpp"
#include "app/game/launch.hpp"

int main(int count, char** words) {
    using namespace mazewars;
    app::Launch menu;
    app::CommandLine command_line(
        [&menu](const app::CommonOptions& common) { return app::run_game(common, menu); });
    app::add_window_options(command_line.root(), menu.window);
    app::add_play_commands(command_line.root());
    app::add_maze_commands(command_line.root());
    app::add_bench_commands(command_line.root());
    app::add_network_commands(command_line.root());
    return command_line.run(count, words);
}
