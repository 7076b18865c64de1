#include "screens/match/chart.hpp"

#include <algorithm>
#include <cmath>

namespace mazewars::screens::hud {
namespace {

constexpr int pixels_to_outline = 7;

/// A wall's colour is kept well back, so that the marks drawn over it stand out.
Colour ground_of(render::Theme theme, Tile tile, float wall_strength) {
    return mix(render::map_colour(theme, Tile::Floor), render::map_colour(theme, tile),
               wall_strength);
}

void fill_block(Image& image, int left, int top, int width, int height, Colour colour) {
    for (int y = top; y < top + height; ++y) {
        std::fill_n(&image.at(left, y), width, colour.pixel());
    }
}

/// The cells along one axis that a pixel covers: at least one.
struct CellRun {
    int first = 0;
    int count = 1;
};

std::vector<CellRun> cell_runs(int pixels, int cells) {
    std::vector<CellRun> runs(pixels);
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const int first = pixel * cells / pixels;
        runs[pixel] = {first, std::max(1, (pixel + 1) * cells / pixels - first)};
    }
    return runs;
}

/// Each pixel is the mean of the cells that it covers.
void paint_small(Image& image, const Maze& maze, render::Theme theme) {
    std::array<Colour, static_cast<std::size_t>(Tile::LastWall) + 1> colours;
    for (std::size_t tile = 0; tile < colours.size(); ++tile) {
        colours.at(tile) = ground_of(theme, static_cast<Tile>(tile), 0.45F).with_alpha(255);
    }
    const auto colour_at = [&](Cell cell) {
        return colours[static_cast<std::size_t>(maze.at(cell))];
    };
    const std::vector<CellRun> columns = cell_runs(image.width, maze.width());
    const std::vector<CellRun> rows = cell_runs(image.height, maze.height());
    for (const auto [x, y] : CellRange{image.width, image.height}) {
        const Cell from{columns[x].first, rows[y].first};
        Colour mean = colour_at(from);
        for (int i = 1; i < columns[x].count * rows[y].count; ++i) {
            const Cell offset{i % columns[x].count, i / columns[x].count};
            mean = mix(mean, colour_at(from + offset), 1 / static_cast<float>(i + 1));
        }
        image.at(x, y) = mean.pixel();
    }
}

/// A wall is a dim block, with a bright line wherever it meets the floor, even at a corner.
void paint_outlined(Image& image, const Maze& maze, render::Theme theme, int side) {
    const int line = std::max(1, side / 12);
    const std::array<int, 3> starts{0, line, side - line};
    const std::array<int, 3> lengths{line, side - 2 * line, line};
    for (const Cell cell : maze.cells()) {
        const Tile tile = maze.at(cell);
        const Colour body = ground_of(theme, tile, 0.24F);
        const Colour edge = ground_of(theme, tile, 0.85F);
        for (const Cell part : CellRange{3, 3}) {
            const Cell out = part - Cell{1, 1};
            const bool meets_floor = maze.is_floor(cell + out) ||
                                     maze.is_floor(cell + Cell{out.x, 0}) ||
                                     maze.is_floor(cell + Cell{0, out.y});
            fill_block(image, cell.x * side + starts.at(part.x), cell.y * side + starts.at(part.y),
                       lengths.at(part.x), lengths.at(part.y), meets_floor ? edge : body);
        }
    }
}

} // namespace

Projection fit_maze(const Maze& maze, ui::Rect room, float scale) {
    const ui::Vec cells{static_cast<float>(std::max(1, maze.width())),
                        static_cast<float>(std::max(1, maze.height()))};
    const float most = std::min(room.w / cells.x, room.h / cells.y) * scale;
    const float pixels = most >= 2 ? std::floor(most) : most;
    const auto snapped = [scale](float units) { return std::round(units * scale) / scale; };
    const ui::Vec size{snapped(cells.x * pixels / scale), snapped(cells.y * pixels / scale)};
    const ui::Vec corner = room.centre() - size * 0.5F;
    return {{snapped(corner.x), snapped(corner.y), size.x, size.y}, pixels / scale};
}

Image chart_image(const Maze& maze, render::Theme theme, int width, int height) {
    Image image = Image::filled(width, height);
    const int side =
        std::min(width / std::max(1, maze.width()), height / std::max(1, maze.height()));
    if (side >= pixels_to_outline) {
        paint_outlined(image, maze, theme, side);
    } else {
        paint_small(image, maze, theme);
    }
    return image;
}

void Chart::draw(ui::DrawList& list, const Projection& where, const Maze& maze,
                 render::Theme theme) const {
    const auto width = static_cast<int>(std::lround(where.rect.w * list.scale()));
    const auto height = static_cast<int>(std::lround(where.rect.h * list.scale()));
    if (!image_ || image_->width != width || image_->height != height || theme != theme_) {
        image_ = std::make_shared<Image>(chart_image(maze, theme, width, height));
        theme_ = theme;
    }
    // It is opaque and already the right size, so copying spares the stretch and the blend.
    list.pixels(where.rect, [image = image_](Canvas canvas) {
        for (int y = 0; y < std::min(canvas.height, image->height); ++y) {
            std::copy_n(image->pixels.data() + std::ptrdiff_t{y} * image->width,
                        std::min(canvas.width, image->width), canvas.row(y));
        }
    });
}

} // namespace mazewars::screens::hud
