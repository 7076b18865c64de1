// The drawing area: it turns the pointer and the arrow keys into strokes, zooming and panning.
#pragma once

#include "mazewars/editor/workbench.hpp"
#include "mazewars/hud/map_view.hpp"
#include "mazewars/ui/form.hpp"
#include "screens/editor/analysis_cache.hpp"

namespace mazewars::screens::editing {

class GridView {
public:
    /// Alt-click changes the brush's colour.
    void respond(ui::Form& form, ui::Rect rect, editor::Workbench& bench, editor::Brush& brush);
    void draw(ui::DrawList& list, const editor::Workbench& bench, editor::Brush brush,
              const AnalysisCache& cache) const;

    /// The cell of the maze that the pointer, or the arrow keys, last pointed at, if they still do.
    [[nodiscard]] std::optional<Cell> cursor() const { return cursor_; }
    [[nodiscard]] hud::MapView& view() { return view_; }
    [[nodiscard]] const hud::MapView& view() const { return view_; }
    void go_to(Cell cell);

private:
    void steer_view(const ui::Input& input, bool pointed_at);
    void follow_arrows(const ui::Input& input, editor::Workbench& bench);
    void follow_pointer(ui::Form& form, editor::Workbench& bench, editor::Tool tool);
    void start_stroke(const ui::Input& input, Cell cell, editor::Workbench& bench,
                      editor::Brush& brush);
    void draw_cursor(ui::DrawList& list, const editor::Workbench& bench, editor::Brush brush) const;

    hud::MapView view_;
    std::optional<Cell> cursor_;
    /// The buttons or keys that hold the stroke and the pan, for as long as they last.
    ui::Key stroke_key_ = ui::Key::None;
    ui::Key pan_key_ = ui::Key::None;
    /// Where the pointer was last seen in the window.
    ui::Vec pointer_;
    Instant updated_;
};

} // namespace mazewars::screens::editing
