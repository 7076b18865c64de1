// The first-person view from the cell under the pointer.
#pragma once

#include "mazewars/editor/document.hpp"
#include "mazewars/hud/map_view.hpp"
#include "mazewars/render/renderer.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::screens::editing {

/// Where to stand to see a cell, and along which of `sides`.
struct Viewpoint {
    Cell cell;
    int side = 0;

    friend bool operator==(Viewpoint, Viewpoint) = default;
};

/// In a floor cell, looking where there is most to see; for a wall, a few steps back from it or
/// else beside it.
/// `side` is kept if it will do, so that the view does not swing at every step.
[[nodiscard]] std::optional<Viewpoint> viewpoint_on(const Maze& maze, Cell cell, int side);

class Preview {
public:
    explicit Preview(render::Theme theme) : theme_(theme) {}

    /// With no cursor it stays where it was, if it still can.
    void follow(ui::Form& form, const editor::Document& document, std::optional<Cell> cursor);
    void turn();

    void draw(ui::DrawList& list, ui::Rect rect, const Maze& maze) const;
    /// Shows on the grid where the view is from.
    void draw_eye(ui::DrawList& list, const hud::MapView& view) const;

private:
    void choose_viewpoint(const Maze& maze, std::optional<Cell> cursor);

    render::Theme theme_;
    /// Only working memory, which drawing reuses.
    mutable render::Renderer renderer_;
    /// The viewpoint is chosen afresh when either changes.
    std::optional<Cell> subject_;
    std::optional<std::uint64_t> revision_;
    std::optional<Viewpoint> viewpoint_;
    render::Camera camera_;
    Instant updated_;
};

} // namespace mazewars::screens::editing
