#pragma once

#include "mazewars/editor/document.hpp"
#include "mazewars/maze/analysis.hpp"

#include <optional>
#include <vector>

namespace mazewars::screens::editing {

/// What is drawn over a floor cell. Where two apply, the later one is.
enum class Mark : std::uint8_t { None, DeadEnd, Spawn, Base, Unreachable, OpenBorder };

[[nodiscard]] constexpr Mark mark_of(Problem::Kind kind) {
    return kind == Problem::Kind::Unreachable ? Mark::Unreachable : Mark::OpenBorder;
}

/// The analysis of a document, worked out again only when that has changed.
class AnalysisCache {
public:
    void follow(const editor::Document& document);

    [[nodiscard]] const Analysis& analysis() const { return analysis_; }
    /// The problems, by `Maze::index`. The other marks can be told from the cells in view.
    [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }

private:
    std::optional<std::uint64_t> revision_;
    Analysis analysis_;
    std::vector<Mark> marks_;
};

} // namespace mazewars::screens::editing
