// The editor with no screen: a document, and the tools and selection that act on it.
#pragma once

#include "mazewars/editor/document.hpp"
#include "mazewars/editor/transforms.hpp"

#include <optional>
#include <string>

namespace mazewars::editor {

enum class Tool : std::uint8_t {
    Pencil,
    Eraser,
    Line,
    Rectangle,
    Fill,
    Spawn,
    Base,
    Colour,
    Select
};

/// How the next stroke draws.
struct Brush {
    Tool tool = Tool::Pencil;
    /// From 0 to `wall_colours` - 1.
    int colour = 0;
    Symmetry symmetry = Symmetry::None;
};

/// A stroke runs from `press` to `release` and is one step of undo, as is every other change.
/// Anything else that is asked for in mid-stroke ends the stroke first. Cells may lie outside the
/// maze.
class Workbench {
public:
    explicit Workbench(Level level) : document_(std::move(level)) {}

    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] const Maze& maze() const { return document_.maze(); }

    /// Starts afresh, with no history. The clipboard is kept, to carry pieces between mazes.
    void open(Level level);

    /// With `erasing`, the tool lays floor.
    void press(Cell cell, Brush brush, bool erasing = false);
    /// `constrained` keeps a stroke to one row or column, and fills a rectangle.
    void drag(Cell cell, bool constrained = false);
    void release();
    /// Ends the stroke as if it had never begun.
    void cancel();
    [[nodiscard]] bool in_stroke() const { return stroke_.has_value(); }
    /// From where the stroke began to where it is now.
    [[nodiscard]] std::optional<Area> stroke_span() const;

    [[nodiscard]] std::optional<Area> selection() const { return selection_; }
    void select(std::optional<Area> area);
    void move_selection(Cell by);
    void erase_selection();
    /// The selection, or with none the whole maze.
    const Maze& copy();
    /// Makes `piece` what is pasted.
    void hold(Maze piece) { clipboard_ = std::move(piece); }
    [[nodiscard]] bool can_paste() const { return clipboard_.has_value(); }
    /// As near to being centred on `cell` as keeps it inside the maze. It becomes the selection.
    /// A maze that is too small for it grows.
    void paste(Cell cell);
    /// The selection, or with none the whole maze.
    void turn(Turn how);

    void replace_maze(Maze maze);
    void rename(std::string name, std::string author);

    void undo();
    void redo();

private:
    struct Stroke {
        Brush brush;
        /// What it lays.
        Tile tile = Tile::Floor;
        Cell start;
        Cell last;
        bool constrained = false;
        /// It carries the selection, instead of marking one.
        bool carrying = false;
        std::optional<Area> selection_before;
    };

    /// A piece that has been moved, turned or pasted. For as long as it stays selected it can move
    /// on, and leave what it had covered unharmed.
    struct Lifted {
        Maze piece;
        Maze beneath;
    };

    void lay(const std::vector<Cell>& cells);
    void follow_stroke(Cell cell);
    void lift();
    void set_down(Cell corner);

    Document document_;
    std::optional<Stroke> stroke_;
    std::optional<Area> selection_;
    std::optional<Lifted> lifted_;
    std::optional<Maze> clipboard_;
};

} // namespace mazewars::editor
