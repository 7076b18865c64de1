#include "screens/editor/grid_view.hpp"

#include "screens/editor/grid_paint.hpp"

#include <fmt/format.h>

#include <cmath>

namespace mazewars::screens::editing {
namespace {

using editor::Symmetry;
using editor::Tool;
using ui::Key;

bool is_freehand(Tool tool) {
    return tool == Tool::Pencil || tool == Tool::Eraser || tool == Tool::Spawn ||
           tool == Tool::Base || tool == Tool::Colour;
}

/// Places just outside the window are real: a drag goes on there.
bool is_known(ui::Vec pointer) {
    return pointer != ui::Input{}.pointer;
}

void draw_mirrors(ui::DrawList& list, ui::Rect maze, Symmetry symmetry) {
    const Colour colour = ui::colours::text.with_alpha(150);
    if (symmetry == Symmetry::LeftRight || symmetry == Symmetry::FourWay) {
        list.fill(ui::Rect::around(maze.centre(), 1.5F, maze.h + 20), colour);
    }
    if (symmetry == Symmetry::TopBottom || symmetry == Symmetry::FourWay) {
        list.fill(ui::Rect::around(maze.centre(), maze.w + 20, 1.5F), colour);
    }
    if (symmetry >= Symmetry::HalfTurn) {
        list.ring(maze.centre(), 9, colour, 1.5F);
        list.disc(maze.centre(), 2.5F, colour);
    }
}

/// From far out a marked cell is easily missed, a lone one in the border most of all, so a sample
/// of them get rings.
void ring_problems(ui::DrawList& list, const hud::MapView& view, const Analysis& analysis) {
    constexpr std::size_t most_rings = 24;
    for (const Problem& problem : analysis.problems) {
        if (view.cell_size() >= (problem.kind == Problem::Kind::OpenBorder ? 20.F : 5.F)) {
            continue;
        }
        const std::size_t stride = problem.cells.size() / most_rings + 1;
        for (std::size_t place = 0; place < problem.cells.size(); place += stride) {
            const ui::Vec centre = view.rect_of(problem.cells[place]).centre();
            const float radius = std::max(9.F, view.cell_size());
            list.ring(centre, radius + 2, ui::colours::text, 1.5F);
            list.ring(centre, radius, mark_colour(mark_of(problem.kind)), 2);
        }
    }
}

/// Light within dark, so that it shows on any wall.
void draw_frame(ui::DrawList& list, ui::Rect rect, Colour colour) {
    list.outline(rect.inset(-2.5F), ui::colours::night.with_alpha(colour.a), 0, 4);
    list.outline(rect.inset(-1.5F), colour, 0, 2);
}

void draw_selection(ui::DrawList& list, ui::Rect rect) {
    list.fill(rect, ui::colours::text.with_alpha(44));
    draw_frame(list, rect, ui::colours::text);
}

} // namespace

void GridView::respond(ui::Form& form, ui::Rect rect, editor::Workbench& bench,
                       editor::Brush& brush) {
    const ui::Input& input = form.input();
    view_.place(rect, input.scale, bench.maze());
    const bool pointed_at = form.touch(rect, "Grid", {.focusable = false}).hovered;
    if (form.in_front()) {
        steer_view(input, pointed_at);
        follow_arrows(input, bench);
        follow_pointer(form, bench, brush.tool);
    }
    if (bench.in_stroke() && (!input.held(stroke_key_) || !form.in_front())) {
        bench.release();
    }
    const bool pointer_moved = !input.trail.empty() || input.wheel != ui::Vec{};
    const bool clicked = input.pressed(Key::MouseLeft) || input.pressed(Key::MouseRight);
    if (pointer_moved || clicked) {
        cursor_ = pointed_at ? std::optional(view_.cell_under(input.pointer)) : std::nullopt;
    }
    if (cursor_ && !bench.maze().contains(*cursor_)) {
        cursor_.reset();
    }
    if (form.in_front() && !bench.in_stroke() && pan_key_ == Key::None) {
        if (clicked && pointed_at) {
            start_stroke(input, view_.cell_under(input.pointer), bench, brush);
        } else if (cursor_ && (input.pressed(Key::Enter) || input.pressed(Key::PadA))) {
            start_stroke(input, *cursor_, bench, brush);
        }
    }
    pointer_ = is_known(input.pointer) ? input.pointer : pointer_;
    updated_ = form.now();
}

void GridView::steer_view(const ui::Input& input, bool pointed_at) {
    if (pan_key_ != Key::None && is_known(input.pointer)) {
        view_.pan(input.pointer - pointer_);
    }
    if (!input.held(pan_key_)) {
        pan_key_ = Key::None;
    }
    if (!pointed_at) {
        return;
    }
    if (input.pressed(Key::MouseMiddle) ||
        (input.pressed(Key::MouseLeft) && input.held(Key::Space))) {
        pan_key_ = input.press->key;
    }
    if (input.wheel.y != 0) {
        view_.zoom(std::pow(hud::MapView::zoom_per_notch, input.wheel.y), input.pointer);
    }
}

void GridView::follow_arrows(const ui::Input& input, editor::Workbench& bench) {
    const Cell arrow{static_cast<int>(input.arrow().x), static_cast<int>(input.arrow().y)};
    if (arrow == Cell{} || (bench.in_stroke() && ui::on_mouse(stroke_key_))) {
        return;
    }
    const int stride = input.modifiers.ctrl ? 8 : 1;
    const Cell by{arrow.x * stride, arrow.y * stride};
    if (bench.selection() && !bench.in_stroke()) {
        bench.move_selection(by);
        return;
    }
    const Cell to = cursor_ ? *cursor_ + by : view_.cell_under(view_.rect().centre());
    cursor_ = {std::clamp(to.x, 0, bench.maze().width() - 1),
               std::clamp(to.y, 0, bench.maze().height() - 1)};
    view_.reveal(*cursor_);
    bench.drag(*cursor_, input.modifiers.shift);
}

void GridView::follow_pointer(ui::Form& form, editor::Workbench& bench, Tool tool) {
    const ui::Input& input = form.input();
    if (!bench.in_stroke() || !ui::on_mouse(stroke_key_)) {
        return;
    }
    const ui::Vec pointer = is_known(input.pointer) ? input.pointer : pointer_;
    if (is_freehand(tool)) {
        for (const ui::Vec place : input.trail) {
            bench.drag(view_.cell_under(is_known(place) ? place : pointer), input.modifiers.shift);
        }
    } else if (const ui::Rect view = view_.rect(); !view.contains(pointer)) {
        // A shape dragged past the edge brings more of the maze into view.
        const ui::Rect maze = view_.whole_maze();
        const auto past = [](float at, float low, float high, float maze_low, float maze_high) {
            return at < low && maze_low < low      ? low - at
                   : at > high && maze_high > high ? high - at
                                                   : 0;
        };
        const ui::Vec by{past(pointer.x, view.x, view.right(), maze.x, maze.right()),
                         past(pointer.y, view.y, view.bottom(), maze.y, maze.bottom())};
        if (by != ui::Vec{}) {
            view_.pan(by *
                      static_cast<float>(8 * std::min(0.05, in_seconds(form.now() - updated_))));
            form.requests().animating = true;
        }
    }
    bench.drag(view_.cell_under(pointer), input.modifiers.shift);
}

void GridView::start_stroke(const ui::Input& input, Cell cell, editor::Workbench& bench,
                            editor::Brush& brush) {
    if (!input.modifiers.alt) {
        stroke_key_ = input.press->key;
        bench.press(cell, brush, stroke_key_ == Key::MouseRight);
    } else if (bench.maze().contains(cell) && bench.maze().is_wall(cell)) {
        brush.colour = wall_colour(bench.maze().at(cell));
    }
}

void GridView::go_to(Cell cell) {
    view_.close_in_on(cell);
    cursor_ = cell;
}

void GridView::draw(ui::DrawList& list, const editor::Workbench& bench, editor::Brush brush,
                    const AnalysisCache& cache) const {
    const ui::Rect rect = view_.rect();
    const float scale = list.scale();
    const ui::Vec origin =
        view_.origin() * scale - ui::Vec{std::round(rect.x * scale), std::round(rect.y * scale)};
    list.pixels(rect, [&bench, &cache, origin, size = view_.cell_size() * scale](Canvas canvas) {
        paint_grid(canvas, bench.maze(), cache.marks(), origin, size);
    });
    list.push_clip(rect);
    const ui::Rect maze = view_.whole_maze();
    list.outline(maze.inset(-1), ui::colours::line);
    draw_mirrors(list, maze, brush.symmetry);
    ring_problems(list, view_, cache.analysis());
    for (const Cell spawn : cache.unsafe_spawns()) {
        const ui::Vec centre = view_.rect_of(spawn).centre();
        const float reach = std::max(4.F, 0.36F * view_.cell_size());
        list.line(centre + ui::Vec{-reach, reach}, centre + ui::Vec{reach, -reach},
                  ui::colours::warning, 2.5F);
    }
    if (const auto selection = bench.selection()) {
        draw_selection(list, view_.rect_of(selection->corner, selection->width, selection->height));
    }
    draw_cursor(list, bench, brush);
    list.pop_clip();
}

void GridView::draw_cursor(ui::DrawList& list, const editor::Workbench& bench,
                           editor::Brush brush) const {
    if (!cursor_) {
        return;
    }
    const Symmetry symmetry = brush.tool == Tool::Select ? Symmetry::None : brush.symmetry;
    for (const Cell image : editor::mirror_images(bench.maze(), *cursor_, symmetry)) {
        if (image != *cursor_) {
            list.outline(view_.rect_of(image), ui::colours::muted, 0, 1.5F);
        }
    }
    const ui::Rect cell = view_.rect_of(*cursor_);
    draw_frame(list, cell, ui::colours::text);
    if (const auto span = bench.stroke_span();
        span && !is_freehand(brush.tool) && span->width * span->height > 1) {
        const std::string size = fmt::format("{}×{}", span->width, span->height);
        const ui::Rect tag{cell.right() + 12, cell.bottom() + 12,
                           list.fonts().width(size, ui::type::figures) + 14, 24};
        list.fill(tag, ui::colours::night, ui::corner_radius);
        list.text(tag, size, {ui::type::figures, ui::colours::text, ui::Align::Centre});
    }
}

} // namespace mazewars::screens::editing
