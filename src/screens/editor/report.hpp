#pragma once

#include "screens/editor/analysis_cache.hpp"
#include "screens/editor/toolbars.hpp"

namespace mazewars::screens::editing {

/// The live analysis beside the grid, with the buttons that find and repair problems.
void report_panel(CommandButtons& buttons, ui::Rect rect, const Maze& maze,
                  const AnalysisCache& cache);

/// Whether `repaired` has anything to work with.
[[nodiscard]] bool can_be_repaired(const Analysis& analysis);

} // namespace mazewars::screens::editing
