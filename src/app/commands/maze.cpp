#include "app/commands/maze.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/base/terminal.hpp"
#include "mazewars/maze/formats.hpp"
#include "mazewars/rules/player.hpp"
#include "mazewars/tools/maze_files.hpp"

#include <cstdio>

namespace mazewars::app {
namespace {

void add_maze_generate(Subcommand maze) {
    struct Options {
        tools::MazeOrder order;
        Path file;
    };
    const auto options = std::make_shared<Options>();
    // Short enough to read out to a friend.
    options->order.seed = fresh_seed() % 1'000'000;
    Subcommand command = maze.add("generate", "Write a generated maze", [=](const CommonOptions&) {
        return print_report(tools::generate_maze_file(options->order, options->file));
    });
    command.choice("--difficulty", "How many dead ends (default normal)", options->order.difficulty,
                   difficulties);
    command.option({"--players", "N", "How many players to size it for, 1 to 128 (default 8)"},
                   whole_into(options->order.players, 1, max_players));
    command.option({"--seed", "N", "The same seed gives the same maze (default: a new one)"},
                   seed_into(options->order.seed));
    command.option({"-o,--output", "FILE", "The .maze or .png file to write", true},
                   path_into(options->file));
}

Status print_with_warnings(const Result<tools::MazeReport>& report) {
    if (!report) {
        return report.error();
    }
    for (const std::string& warning : report->warnings) {
        write_to_terminal(stderr, fmt::format("mazewars: warning: {}\n", warning));
    }
    return print_report(report->text);
}

void add_maze_info(Subcommand maze) {
    struct Options {
        Path file;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    Subcommand command =
        maze.add("info", "Measure a maze and list its problems", [=](const CommonOptions&) {
            return print_with_warnings(tools::describe_maze_file(options->file, options->json));
        });
    command.option({"FILE", "", "A maze in any format", true}, path_into(options->file));
    command.flag("--json", "Print one JSON object", options->json);
}

Result<Path> parse_maze_output(const std::string& text) {
    Path file = path_from(text);
    if (!has_extension(file, maze_extension) && !has_extension(file, picture_extension)) {
        return fail("\"{}\" must end in {} or {}", text, maze_extension, picture_extension);
    }
    return file;
}

void add_maze_convert(Subcommand maze) {
    struct Options {
        Path from;
        Path to;
        bool repair = false;
    };
    const auto options = std::make_shared<Options>();
    const auto convert = [=](const CommonOptions&) -> Status {
        return print_with_warnings(
            tools::convert_maze_file(options->from, options->to, options->repair));
    };
    Subcommand command =
        maze.add("convert", "Turn any maze into a .maze file or a picture", convert);
    command.option({"IN", "", "A maze in any format", true}, path_into(options->from));
    command.option({"OUT", "", "The .maze or .png file to write", true},
                   into<Path>(options->to, parse_maze_output));
    command.flag("--repair", "Close the border, and join or fill what cannot be reached",
                 options->repair);
}

} // namespace

void add_maze_commands(Subcommand root) {
    const Subcommand maze = root.group("maze", "Generate, inspect and convert maze files");
    add_maze_generate(maze);
    add_maze_info(maze);
    add_maze_convert(maze);
}

} // namespace mazewars::app
