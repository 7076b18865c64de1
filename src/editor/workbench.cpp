#include "mazewars/editor/workbench.hpp"

#include <algorithm>

namespace mazewars::editor {

void Workbench::open(Level level) {
    select(std::nullopt);
    document_.restart(std::move(level));
}

void Workbench::select(std::optional<Area> area) {
    release();
    lifted_.reset();
    selection_ = area;
}

void Workbench::lift() {
    if (!lifted_) {
        lifted_ = {piece_of(maze(), *selection_), cleared(maze(), *selection_)};
    }
}

void Workbench::set_down(Cell corner) {
    selection_ = {corner, lifted_->piece.width(), lifted_->piece.height()};
    document_.change().maze = stamped(lifted_->beneath, lifted_->piece, corner);
}

void Workbench::move_selection(Cell by) {
    release();
    if (selection_) {
        lift();
        set_down(selection_->corner + by);
        document_.commit();
    }
}

void Workbench::erase_selection() {
    release();
    if (selection_) {
        lift();
        replace_maze(lifted_->beneath);
    }
}

const Maze& Workbench::copy() {
    release();
    clipboard_ = !selection_ ? maze() : lifted_ ? lifted_->piece : piece_of(maze(), *selection_);
    return *clipboard_;
}

void Workbench::paste(Cell cell) {
    release();
    if (!clipboard_) {
        return;
    }
    const auto start = [](int middle, int length, int room) {
        return std::clamp(middle - length / 2, 0, std::max(0, room - length));
    };
    const Cell size{std::max(maze().width(), clipboard_->width()),
                    std::max(maze().height(), clipboard_->height())};
    const bool fits = size == Cell{maze().width(), maze().height()};
    lifted_ = {*clipboard_, fits ? maze() : resized(maze(), size.x, size.y, Anchor::TopLeft)};
    set_down(
        {start(cell.x, clipboard_->width(), size.x), start(cell.y, clipboard_->height(), size.y)});
    document_.commit();
}

void Workbench::turn(Turn how) {
    release();
    if (!selection_) {
        replace_maze(turned(maze(), how));
        return;
    }
    lift();
    lifted_->piece = turned(lifted_->piece, how);
    // Division rounds towards zero, so the shifts of four quarter turns cancel.
    set_down(selection_->corner + Cell{(selection_->width - lifted_->piece.width()) / 2,
                                       (selection_->height - lifted_->piece.height()) / 2});
    document_.commit();
}

void Workbench::replace_maze(Maze maze) {
    select(std::nullopt);
    document_.change().maze = std::move(maze);
    document_.commit();
}

void Workbench::rename(std::string name, std::string author) {
    release();
    Level& level = document_.change();
    level.name = std::move(name);
    level.author = std::move(author);
    document_.commit();
}

void Workbench::undo() {
    select(std::nullopt);
    document_.undo();
}

void Workbench::redo() {
    select(std::nullopt);
    document_.redo();
}

} // namespace mazewars::editor
