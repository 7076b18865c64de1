#include "mazewars/hud/chart.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mazewars::hud {
namespace {

constexpr int pixels_to_outline = 7;

using TileColours = std::array<Colour, static_cast<std::size_t>(Tile::LastWall) + 1>;

/// A wall's colour is kept well back, so that the marks drawn over it stand out.
TileColours grounds_of(render::Theme theme, float wall_strength) {
    TileColours colours;
    for (std::size_t tile = 0; tile < colours.size(); ++tile) {
        colours.at(tile) = mix(render::map_colour(theme, Tile::Floor),
                               render::map_colour(theme, static_cast<Tile>(tile)), wall_strength)
                               .with_alpha(255);
    }
    return colours;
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
    const TileColours colours = grounds_of(theme, 0.45F);
    const auto colour_at = [&](Cell cell) {
        return colours[static_cast<std::size_t>(maze.at(cell))];
    };
    for (int y = 0; y < image.height; ++y) {
        if (y > 0 && rows[y].first == rows[y - 1].first) {
            std::copy_n(&image.at(0, y - 1), image.width, &image.at(0, y));
            continue;
        }
        for (int x = 0; x < image.width; ++x) {
            const Cell from{columns[x].first, rows[y].first};
            Colour mean = colour_at(from);
            for (int i = 1; i < columns[x].count * rows[y].count; ++i) {
                const Cell offset{i % columns[x].count, i / columns[x].count};
                mean = mix(mean, colour_at(from + offset), 1 / static_cast<float>(i + 1));
            }
            image.at(x, y) = mean.pixel();
        }
    }
}

/// One cell's three runs in a row of pixels. What falls outside the row is left out.
void fill_runs(std::span<Pixel> row, int left, std::array<int, 3> lengths,
               std::array<Pixel, 3> pixels) {
    const auto width = static_cast<int>(row.size());
    for (std::size_t run = 0; run < lengths.size(); ++run) {
        const int right = left + lengths.at(run);
        std::fill(row.begin() + std::clamp(left, 0, width),
                  row.begin() + std::clamp(right, 0, width), pixels.at(run));
        left = right;
    }
}

/// A wall is a dim block, with a bright line wherever it meets the floor, even at a corner. A row
/// of cells has only three different rows of pixels, so each is worked out once and copied.
void paint_outlined(Canvas canvas, const Maze& maze, render::Theme theme, int side, Crop crop,
                    const Image* fog) {
    const int line = std::max(1, side / 12);
    const std::array<int, 3> lengths{line, side - 2 * line, line};
    const Cell first{crop.x / side, crop.y / side};
    const Cell end{std::min(maze.width(), (crop.x + canvas.width) / side + 1),
                   std::min(maze.height(), (crop.y + canvas.height) / side + 1)};
    const TileColours bodies = grounds_of(theme, 0.24F);
    const TileColours edges = grounds_of(theme, 0.85F);
    std::array<std::vector<Pixel>, 3> rows;
    rows.fill(std::vector<Pixel>(canvas.width, Colour{}.pixel()));
    for (int y = first.y; y < end.y; ++y) {
        for (Cell cell{first.x, y}; cell.x < end.x; ++cell.x) {
            const Colour shade =
                fog != nullptr ? Colour::of(fog->at(cell.x, y)) : Colour{0, 0, 0, 0};
            const auto shaded = [&](const TileColours& colours) {
                return mix(colours.at(static_cast<std::size_t>(maze.at(cell))),
                           shade.with_alpha(255), static_cast<float>(shade.a) / 255)
                    .pixel();
            };
            const Pixel body = shaded(bodies);
            const Pixel edge = maze.is_floor(cell) ? body : shaded(edges);
            const auto part = [&](Cell out) {
                const bool meets_floor = maze.is_floor(cell + out) ||
                                         maze.is_floor(cell + Cell{out.x, 0}) ||
                                         maze.is_floor(cell + Cell{0, out.y});
                return meets_floor ? edge : body;
            };
            for (int down = -1; down <= 1; ++down) {
                fill_runs(rows.at(down + 1), cell.x * side - crop.x, lengths,
                          {part({-1, down}), part({0, down}), part({1, down})});
            }
        }
        const int top = y * side - crop.y;
        for (int row = std::max(top, 0); row < std::min(top + side, canvas.height); ++row) {
            std::ranges::copy(rows.at(row < top + line          ? 0
                                      : row < top + side - line ? 1
                                                                : 2),
                              canvas.row(row));
        }
    }
}

int side_of_cells(const Maze& maze, int width, int height) {
    return std::min(width / std::max(1, maze.width()), height / std::max(1, maze.height()));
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
    if (const int side = side_of_cells(maze, width, height); side >= pixels_to_outline) {
        paint_outlined(image.canvas(), maze, theme, side, crop, nullptr);
    } else {
        paint_small(image, maze, theme, cell_runs(crop.x, crop.width, width, maze.width()),
                    cell_runs(crop.y, crop.height, height, maze.height()));
    }
    return image;
}

void Chart::draw(ui::DrawList& list, const Projection& where, const Maze& maze, render::Theme theme,
                 std::shared_ptr<const Image> fog) const {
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
    if (const int side = side_of_cells(maze, width, height); side >= pixels_to_outline) {
        // This is as quick as a copy, and the fog comes free.
        list.pixels(shown, [&maze, theme, side, crop, fog = std::move(fog)](Canvas canvas) {
            // Rounding may leave the canvas a pixel wider than the chart.
            canvas.width = std::min(canvas.width, crop.width);
            paint_outlined(canvas, maze, theme, side, crop, fog.get());
        });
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
    list.image(where.rect, std::move(fog));
}

} // namespace mazewars::hud
