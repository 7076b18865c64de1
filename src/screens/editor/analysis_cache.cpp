#include "screens/editor/analysis_cache.hpp"

#include "mazewars/rules/tuning.hpp"

namespace mazewars::screens::editing {

void AnalysisCache::follow(const editor::Workbench& bench) {
    const editor::Document& document = bench.document();
    if (!bench.in_stroke() &&
        std::exchange(reviewed_, document.revision()) != document.revision()) {
        unsafe_spawns_ =
            editor::unsafe_spawns(document.maze(), tuning::safe_distance, tuning::sight_range);
        bases_ = editor::base_balance(document.maze());
    }
    if (revision_ == document.revision()) {
        return;
    }
    revision_ = document.revision();
    const Maze& maze = document.maze();
    analysis_ = analyse(maze);
    marks_.assign(maze.area(), CellMark::None);
    for (const Problem& problem : analysis_.problems) {
        for (const Cell cell : problem.cells) {
            CellMark& mark = marks_[maze.index(cell)];
            mark = std::max(mark, mark_of(problem.kind));
        }
    }
}

} // namespace mazewars::screens::editing
