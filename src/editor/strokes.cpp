// The part of Workbench that follows the pointer.
#include "mazewars/editor/workbench.hpp"

namespace mazewars::editor {
namespace {

/// The mark that the tool adds and removes, if it is such a tool.
std::optional<Tile> floor_mark_of(Tool tool) {
    switch (tool) {
    case Tool::Spawn: return Tile::Spawn;
    case Tool::Base: return Tile::Base;
    default: return std::nullopt;
    }
}

Tile tile_laid_by(Brush brush, Tile under_pointer) {
    if (const auto mark = floor_mark_of(brush.tool)) {
        return under_pointer == *mark ? Tile::Floor : *mark;
    }
    return brush.tool == Tool::Eraser ? Tile::Floor : wall_tile(brush.colour);
}

bool may_lay(Tool tool, Tile tile, Tile over) {
    if (tool == Tool::Colour && is_wall(tile)) {
        return is_wall(over);
    }
    const auto mark = floor_mark_of(tool);
    return !mark || tile != Tile::Floor || over == *mark;
}

} // namespace

void Workbench::press(Cell cell, Brush brush, bool erasing) {
    release();
    const bool selecting = brush.tool == Tool::Select;
    const bool carrying = selecting && selection_ && selection_->contains(cell);
    stroke_ = {.brush = brush,
               .tile = erasing ? Tile::Floor : tile_laid_by(brush, maze().at(cell)),
               .start = cell,
               .last = cell,
               .carrying = carrying,
               .selection_before = selection_};
    if (!carrying) {
        selection_.reset();
        lifted_.reset();
    }
    if (brush.tool == Tool::Fill) {
        lay(flood_cells(maze(), cell));
    } else if (!selecting) {
        lay({cell});
    }
}

void Workbench::drag(Cell cell, bool constrained) {
    if (!stroke_) {
        return;
    }
    const Tool tool = stroke_->brush.tool;
    const bool spans_area = tool == Tool::Rectangle || (tool == Tool::Select && !stroke_->carrying);
    if (constrained && !spans_area) {
        cell = straightened(stroke_->start, cell);
    }
    if (cell != stroke_->last || constrained != stroke_->constrained) {
        stroke_->constrained = constrained;
        follow_stroke(cell);
        stroke_->last = cell;
    }
}

void Workbench::follow_stroke(Cell cell) {
    const Stroke& stroke = *stroke_;
    const Area span = Area::spanning(stroke.start, cell);
    if (stroke.carrying) {
        lift();
        set_down(stroke.selection_before->corner + cell - stroke.start);
    } else if (stroke.brush.tool == Tool::Select) {
        const Area marked = overlap(span, Area::of(maze()));
        selection_ = marked.empty() ? std::nullopt : std::optional(marked);
    } else if (stroke.brush.tool == Tool::Rectangle) {
        document_.revert();
        // An outline of floor is seldom wanted; a room is.
        lay(rectangle_cells(span, stroke.constrained || stroke.tile == Tile::Floor,
                            Area::of(maze())));
    } else if (stroke.brush.tool == Tool::Fill) {
        return;
    } else if (stroke.brush.tool == Tool::Line || stroke.constrained) {
        document_.revert();
        lay(line_cells(stroke.start, cell));
    } else {
        lay(line_cells(stroke.last, cell));
    }
}

void Workbench::lay(const std::vector<Cell>& cells) {
    const Stroke& stroke = *stroke_;
    Maze& maze = document_.change().maze;
    for (const Cell cell : cells) {
        for (const Cell image : mirror_images(maze, cell, stroke.brush.symmetry)) {
            if (may_lay(stroke.brush.tool, stroke.tile, maze.at(image))) {
                maze.set(image, stroke.tile);
            }
        }
    }
}

void Workbench::release() {
    stroke_.reset();
    document_.commit();
}

void Workbench::cancel() {
    if (stroke_) {
        selection_ = stroke_->selection_before;
        stroke_.reset();
        document_.revert();
    }
}

std::optional<Area> Workbench::stroke_span() const {
    return stroke_ ? std::optional(Area::spanning(stroke_->start, stroke_->last)) : std::nullopt;
}

} // namespace mazewars::editor
