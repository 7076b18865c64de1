#include "maze/formats/own_picture.hpp"

#include <algorithm>

namespace mazewars {
namespace {

/// By `Tile`. All are odd; every other cell drops that last bit, which no eye can see but which
/// marks out the cells of a picture made here, even across a plain expanse.
constexpr std::array<Pixel, 3 + wall_colours> tile_shades{
    0xfffffffd, 0xffc9ffd1, 0xffc4dcff, 0xff000001, 0xff7a1021, 0xff743401, 0xff504801,
    0xff0c5019, 0xff004c51, 0xff10308d, 0xff44188d, 0xff701065, 0xff3c4049};

Pixel shade_of(Tile tile, Cell cell) {
    return tile_shades[static_cast<std::size_t>(tile)] ^ static_cast<Pixel>((cell.x + cell.y) % 2);
}

Image picture_at_scale(const Maze& maze, int scale) {
    Image image = Image::filled(maze.width() * scale, maze.height() * scale);
    for (const Cell pixel : CellRange{image.width, image.height}) {
        const Cell cell{pixel.x / scale, pixel.y / scale};
        image.at(pixel.x, pixel.y) = shade_of(maze.at(cell), cell);
    }
    return image;
}

} // namespace

Image picture_of(const Maze& maze) {
    constexpr int comfortable_side = 1024;
    constexpr int largest_scale = 16;
    const int longest = std::max({maze.width(), maze.height(), 1});
    return picture_at_scale(maze, std::min(comfortable_side / longest, largest_scale));
}

std::optional<Maze> formats::from_own_picture(const Image& image) {
    int scale = 1;
    while (scale < std::min(image.width, image.height) && image.at(scale, 0) == image.at(0, 0) &&
           image.at(0, scale) == image.at(0, 0)) {
        ++scale;
    }
    if (std::max(image.width, image.height) / scale > max_maze_side) {
        return std::nullopt;
    }
    Maze maze(image.width / scale, image.height / scale);
    for (const Cell cell : maze.cells()) {
        const Pixel shade = image.at(cell.x * scale, cell.y * scale) | 1;
        const auto found = std::find(tile_shades.begin(), tile_shades.end(), shade);
        if (found == tile_shades.end()) {
            return std::nullopt;
        }
        maze.set(cell, static_cast<Tile>(found - tile_shades.begin()));
    }
    return picture_at_scale(maze, scale) == image ? std::optional(maze) : std::nullopt;
}

} // namespace mazewars
