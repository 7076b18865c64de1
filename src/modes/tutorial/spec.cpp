#include "tutorial.hpp"

namespace mazewars::modes::tutorial {
namespace {

using enum EntityKind::Visibility;

/// By Kind.
constexpr std::array<EntityKind, 2> entity_kinds{{{Everywhere}, {Everywhere}}};

// clang-format off
constexpr std::array<std::string_view, 18> course_rows{
    "111111111111111111",
    "1....1111111111111",
    "1111.1111111111111",
    "1111.1222222222222",
    "111...222222222222",
    "111...2.........22",
    "111.............22",
    "111...2.........22",
    "11111111122222.222",
    "55554.....43.....3",
    "55554....443.....3",
    "5.........43..6..3",
    "5...4....443.....3",
    "5...4.....43.....3",
    "5...44444443.....3",
    "55.555555553.....3",
    "55...............3",
    "555555555553333333",
};
// clang-format on

} // namespace

const Level& course() {
    static const Level level = [] {
        Maze maze(static_cast<int>(course_rows.front().size()), course_rows.size());
        for (const Cell cell : maze.cells()) {
            maze.set(cell, tile_from_symbol(course_rows.at(cell.y).at(cell.x)).value());
        }
        return Level{.maze = maze, .name = "Training ground"};
    }();
    return level;
}

constexpr ModeSpec spec{.summary = "Walk, fire, dodge, peek, shrink, hide, and catch a Cube.",
                        .entity_kinds = entity_kinds,
                        .deals_roles = true,
                        .own_level = course};

std::optional<LessonState> progress_in(const View& view) {
    if (view.entities.empty() || view.entities.front().state >= stations.size()) {
        return std::nullopt;
    }
    const Entity& post = view.entities.front();
    return LessonState{static_cast<Lesson>(post.state), post.kind == PostReached, post.counter};
}

} // namespace mazewars::modes::tutorial
