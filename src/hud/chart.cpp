#include "mazewars/hud/chart.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mazewars::hud {
namespace {

constexpr int pixels_to_outline = 7;

/// A wall's colour is kept well back, so that the marks drawn over it stand out.
Colour ground_of(render::Theme theme, Tile tile, float wall_strength) {
    return mix(render::map_colour(theme, Tile::Floor), render::map_colour(theme, tile),
               wall_strength);
}

/// What falls outside the image is left out.
void fill_block(Image& image, int left, int top, int width, int height, Colour colour) {
    const int from = std::max(0, left);
    const int count = std::min(image.width, left + width) - from;
    for (int y = std::max(0, top); count > 0 && y < std::min(image.height, top + height); ++y) {
        std::fill_n(&image.at(from, y), count, colour.pixel());
    }
}

/// The cells along one axis that a pixel covers: at least one.
struct CellRun {
    int first = 0;
    int count = 1;
};

/// For `count` pixels from `from`, where `pixels` span all the `cells`.
std::vector<CellRun> cell_runs(int from, int count, int pixels, int cells) {
    std::vector<CellRun> runs;
    for (int pixel = from; pixel < from + count; ++pixel) {
        const int first = pixel * cells / pixels;
        runs.push_back({first, std::max(1, (pixel + 1) * cells / pixels - first)});
    }
    return runs;
}

/// Each pixel is the mean of the cells that it covers.
void paint_small(Image& image, const Maze& maze, render::Theme theme,
                 const std::vector<CellRun>& columns, const std::vector<CellRun>& rows) {
    std::array<Colour, static_cast<std::size_t>(Tile::LastWall) + 1> colours;
    for (std::size_t tile = 0; tile < colours.size(); ++tile) {
        colours.at(tile) = ground_of(theme, static_cast<Tile>(tile), 0.45F).with_alpha(255);
    }
    const auto colour_at = [&](Cell cell) {
        return colours[static_cast<std::size_t>(maze.at(cell))];
    };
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
void paint_outlined(Image& image, const Maze& maze, render::Theme theme, int side, Crop crop) {
    const int line = std::max(1, side / 12);
    const std::array<int, 3> starts{0, line, side - line};
    const std::array<int, 3> lengths{line, side - 2 * line, line};
    const Cell first{crop.x / side, crop.y / side};
    for (const Cell offset : CellRange{std::min(maze.width() - first.x, crop.width / side + 2),
                                       std::min(maze.height() - first.y, crop.height / side + 2)}) {
        const Cell cell = first + offset;
        const Tile tile = maze.at(cell);
        const Colour body = ground_of(theme, tile, 0.24F);
        const Colour edge = ground_of(theme, tile, 0.85F);
        for (const Cell part : CellRange{3, 3}) {
            const Cell out = part - Cell{1, 1};
            const bool meets_floor = maze.is_floor(cell + out) ||
                                     maze.is_floor(cell + Cell{out.x, 0}) ||
                                     maze.is_floor(cell + Cell{0, out.y});
            fill_block(image, cell.x * side + starts.at(part.x) - crop.x,
                       cell.y * side + starts.at(part.y) - crop.y, lengths.at(part.x),
                       lengths.at(part.y), meets_floor ? edge : body);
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

Image chart_image(const Maze& maze, render::Theme theme, int width, int height,
                  std::optional<Crop> part) {
    const Crop crop = part.value_or(Crop{0, 0, width, height});
    Image image = Image::filled(crop.width, crop.height);
    const int side =
        std::min(width / std::max(1, maze.width()), height / std::max(1, maze.height()));
    if (side >= pixels_to_outline) {
        paint_outlined(image, maze, theme, side, crop);
    } else {
        paint_small(image, maze, theme, cell_runs(crop.x, crop.width, width, maze.width()),
                    cell_runs(crop.y, crop.height, height, maze.height()));
    }
    return image;
}

void Chart::draw(ui::DrawList& list, const Projection& where, const Maze& maze,
                 render::Theme theme) const {
    const auto pixels = [&list](float units) {
        return static_cast<int>(std::lround(units * list.scale()));
    };
    const ui::Rect shown = overlap(where.rect, list.clip());
    const int width = pixels(where.rect.w);
    const int height = pixels(where.rect.h);
    Crop crop{pixels(shown.x) - pixels(where.rect.x), pixels(shown.y) - pixels(where.rect.y)};
    crop.width = std::min(width - crop.x, pixels(shown.right()) - pixels(shown.x));
    crop.height = std::min(height - crop.y, pixels(shown.bottom()) - pixels(shown.y));
    if (crop.width <= 0 || crop.height <= 0) {
        return;
    }
    if (const std::tuple wanted{theme, width, height, crop};
        std::exchange(painted_, wanted) != wanted) {
        image_ = std::make_shared<Image>(chart_image(maze, theme, width, height, crop));
    }
    // It is opaque and already the right size, so copying spares the stretch and the blend.
    list.pixels(shown, [image = image_](Canvas canvas) {
        for (int y = 0; y < std::min(canvas.height, image->height); ++y) {
            std::copy_n(image->pixels.data() + std::ptrdiff_t{y} * image->width,
                        std::min(canvas.width, image->width), canvas.row(y));
        }
    });
}

} // namespace mazewars::hud
