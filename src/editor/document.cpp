#include "mazewars/editor/document.hpp"

#include <tuple>

namespace mazewars::editor {
namespace {

bool differ_only_in_tiles(const Level& a, const Level& b) {
    return a.maze.width() == b.maze.width() && a.maze.height() == b.maze.height() &&
           std::tie(a.name, a.author, a.other_headers) ==
               std::tie(b.name, b.author, b.other_headers);
}

} // namespace

std::size_t Document::Step::bytes() const {
    return sizeof(Step) + tiles.capacity() * sizeof(Swap) + (whole ? whole->maze.area() : 0);
}

Document::Document(Level level, std::size_t history_bytes)
    : level_(level), committed_(std::move(level)), history_bytes_(history_bytes) {}

void Document::restart(Level level) {
    committed_ = std::move(level);
    past_.clear();
    future_.clear();
    revert();
}

Level& Document::change() {
    ++revision_;
    return level_;
}

void Document::revert() {
    change() = committed_;
}

Document::Step Document::step_back() const {
    if (!differ_only_in_tiles(level_, committed_)) {
        return {.whole = committed_};
    }
    Step step;
    const Maze& before = committed_.maze;
    for (const Cell cell : before.cells()) {
        if (before.at(cell) != maze().at(cell)) {
            step.tiles.push_back({before.index(cell), before.at(cell)});
        }
    }
    const bool few =
        step.tiles.size() * sizeof(Step::Swap) * 2 < static_cast<std::size_t>(before.area());
    return few ? step : Step{.whole = committed_};
}

void Document::commit() {
    if (level_ == committed_) {
        return;
    }
    past_.push_back(step_back());
    future_.clear();
    committed_ = level_;
    std::size_t bytes = 0;
    for (const Step& step : past_) {
        bytes += step.bytes();
    }
    for (; bytes > history_bytes_ && past_.size() > 1; past_.pop_front()) {
        bytes -= past_.front().bytes();
    }
}

void Document::take_step(std::deque<Step>& from, std::deque<Step>& to) {
    if (!from.empty()) {
        Step& step = to.emplace_back(std::move(from.back()));
        from.pop_back();
        if (step.whole) {
            std::swap(*step.whole, committed_);
        }
        for (auto& [index, tile] : step.tiles) {
            const Cell cell = committed_.maze.cell(index);
            committed_.maze.set(cell, std::exchange(tile, committed_.maze.at(cell)));
        }
    }
    revert();
}

void Document::undo() {
    take_step(past_, future_);
}

void Document::redo() {
    take_step(future_, past_);
}

} // namespace mazewars::editor
