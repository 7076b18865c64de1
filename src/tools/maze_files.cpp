#include "mazewars/tools/maze_files.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/maze/analysis.hpp"
#include "mazewars/maze/formats.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/tools/json_line.hpp"

namespace mazewars::tools {
namespace {

Result<std::string> write_level_or_picture(const Path& file, const Level& level) {
    const Status saved = has_extension(file, picture_extension) ? save_picture(file, level.maze)
                                                                : save_level(file, level);
    if (!saved) {
        return saved.error();
    }
    const Analysis analysis = analyse(level.maze);
    return fmt::format("Wrote {}: {}×{}, {}, for {}", printable(to_utf8(file)), level.maze.width(),
                       level.maze.height(), name_of(analysis.difficulty),
                       describe(analysis.players));
}

std::string maze_facts_as_json(const LevelFile& file, const Analysis& analysis) {
    std::vector<std::string> problems;
    problems.reserve(analysis.problems.size());
    for (const Problem& problem : analysis.problems) {
        problems.push_back(problem.words);
    }
    return json_line({{"format", file.format},
                      {"name", file.level.name},
                      {"author", file.level.author},
                      {"width", file.level.maze.width()},
                      {"height", file.level.maze.height()},
                      {"floor_cells", analysis.floor_cells},
                      {"regions", analysis.regions},
                      {"dead_ends", analysis.dead_ends},
                      {"loops", analysis.loops},
                      {"spawns", analysis.spawns},
                      {"bases", analysis.bases},
                      {"difficulty", name_of(analysis.difficulty)},
                      {"fewest_players", analysis.players.fewest},
                      {"most_players", analysis.players.most},
                      {"playable", analysis.playable()},
                      {"problems", problems},
                      {"warnings", file.warnings}});
}

std::string maze_facts_as_text(const LevelFile& file, const Analysis& analysis) {
    std::string text;
    const auto row = [&](std::string_view label, const auto& value) {
        text += fmt::format("{}{:<13}{}", text.empty() ? "" : "\n", label, value);
    };
    row("Name", file.level.name);
    if (!file.level.author.empty()) {
        row("Author", file.level.author);
    }
    row("Format", file.format);
    row("Size", fmt::format("{}×{}", file.level.maze.width(), file.level.maze.height()));
    row("Floor cells", analysis.floor_cells);
    row("Regions", analysis.regions);
    row("Dead ends", analysis.dead_ends);
    row("Loops", analysis.loops);
    row("Spawns", analysis.spawns);
    row("Bases", analysis.bases);
    row("Difficulty", name_of(analysis.difficulty));
    row("Suits", describe(analysis.players));
    row("Playable", analysis.playable() ? "yes" : "no");
    for (const Problem& problem : analysis.problems) {
        row("Problem", problem.words);
    }
    return text;
}

} // namespace

Result<std::string> generate_maze_file(const MazeOrder& order, const Path& file) {
    const std::string recipe = fmt::format("--difficulty {} --players {} --seed {}",
                                           name_of(order.difficulty), order.players, order.seed);
    const auto summary = write_level_or_picture(
        file, {.maze = generate_maze(order.difficulty, order.players, order.seed),
               .other_headers = {{"generated", recipe}}});
    return summary ? fmt::format("{}, from seed {}", *summary, order.seed) : summary;
}

Result<MazeReport> describe_maze_file(const Path& file, bool as_json) {
    const auto loaded = load_level(file);
    if (!loaded) {
        return loaded.error();
    }
    const Analysis analysis = analyse(loaded->level.maze);
    return MazeReport{(as_json ? maze_facts_as_json : maze_facts_as_text)(*loaded, analysis),
                      loaded->warnings};
}

Result<MazeReport> convert_maze_file(const Path& from, const Path& to, bool repair) {
    auto loaded = load_level(from);
    if (!loaded) {
        return loaded.error();
    }
    Level& level = loaded->level;
    if (repair) {
        level.maze = repaired(cropped_to(level.maze, loaded->marks));
    }
    const Status playable = check_playable(level.maze);
    if (repair && !playable) {
        return fail("{} cannot be repaired: {}. Draw more of it in the level editor",
                    printable(to_utf8(from)), playable.error().message);
    }
    const auto summary = write_level_or_picture(to, level);
    if (!summary) {
        return summary.error();
    }
    if (!playable) {
        loaded->warnings.push_back(fmt::format("it cannot be hosted: {}. Add --repair to mend it",
                                               playable.error().message));
    }
    return MazeReport{*summary, loaded->warnings};
}

} // namespace mazewars::tools
