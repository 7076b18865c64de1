#include "app/arguments.hpp"
#include "app/commands/bench.hpp"
#include "app/commands/maze.hpp"
#include "app/commands/network.hpp"

int main(int count, char** words) {
    using namespace mazewars;
    app::CommandLine command_line(
        [](const app::CommonOptions&) -> Status { return fail("name a subcommand"); });
    app::add_maze_commands(command_line.root());
    app::add_bench_commands(command_line.root());
    app::add_network_commands(command_line.root());
    return command_line.run(count, words);
}
