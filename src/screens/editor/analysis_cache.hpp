#pragma once

#include "mazewars/editor/review.hpp"
#include "mazewars/editor/workbench.hpp"
#include "mazewars/maze/analysis.hpp"

#include <optional>
#include <vector>

namespace mazewars::screens::editing {

/// What is drawn over a floor cell. Where two apply, the later one is.
enum class CellMark : std::uint8_t { None, DeadEnd, Spawn, Base, Unreachable, OpenBorder };

[[nodiscard]] constexpr CellMark mark_of(Problem::Kind kind) {
    return kind == Problem::Kind::Unreachable ? CellMark::Unreachable : CellMark::OpenBorder;
}

/// The analysis of a document, worked out again only when that has changed.
class AnalysisCache {
public:
    void follow(const editor::Workbench& bench);

    [[nodiscard]] const Analysis& analysis() const { return analysis_; }
    /// The problems, by `Maze::index`. The other marks can be told from the cells in view.
    [[nodiscard]] const std::vector<CellMark>& marks() const { return marks_; }
    /// These two take longer, and wait for the end of a stroke.
    [[nodiscard]] const std::vector<Cell>& unsafe_spawns() const { return unsafe_spawns_; }
    [[nodiscard]] const std::optional<editor::BaseBalance>& bases() const { return bases_; }

private:
    std::optional<std::uint64_t> reviewed_;
    std::vector<Cell> unsafe_spawns_;
    std::optional<editor::BaseBalance> bases_;
    std::optional<std::uint64_t> revision_;
    Analysis analysis_;
    std::vector<CellMark> marks_;
};

} // namespace mazewars::screens::editing
