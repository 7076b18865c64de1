#include "app/arguments.hpp"
#include "app/commands/bench.hpp"
#include "app/commands/maze.hpp"
#include "app/commands/network.hpp"
#include "app/commands/play.hpp"
#include "app/game/launch.hpp"
#include "app/process.hpp"

int main(int count, char** words) {
    using namespace mazewars;
    const app::Process process(count, words);
    app::Launch menu;
    app::CommandLine command_line(
        [&menu](const app::CommonOptions& common) { return app::run_game(common, menu); });
    app::add_window_options(command_line.root(), menu.window);
    app::add_play_commands(command_line.root());
    app::add_maze_commands(command_line.root());
    app::add_bench_commands(command_line.root());
    app::add_network_commands(command_line.root());
    const std::vector<const char*> utf8 = process.words();
    return command_line.run(static_cast<int>(utf8.size()), utf8.data());
}
