#include "screens/editor/analysis_cache.hpp"

namespace mazewars::screens::editing {

void AnalysisCache::follow(const editor::Document& document) {
    if (revision_ == document.revision()) {
        return;
    }
    revision_ = document.revision();
    const Maze& maze = document.maze();
    analysis_ = analyse(maze);
    marks_.assign(maze.area(), Mark::None);
    for (const Problem& problem : analysis_.problems) {
        for (const Cell cell : problem.cells) {
            Mark& mark = marks_[maze.index(cell)];
            mark = std::max(mark, mark_of(problem.kind));
        }
    }
}

} // namespace mazewars::screens::editing
