#include "mazewars/maze/picture.hpp"

#include "maze/formats/ruling.hpp"

#include <algorithm>
#include <numeric>

namespace mazewars {
namespace {

/// By `Tile`. All are odd; every other cell drops that last bit, which no eye can see but which
/// marks out the cells of a picture made here, even across a plain expanse.
constexpr std::array<Pixel, 2 + wall_colours> tile_shades{
    0xfffffffd, 0xffc9ffd1, 0xff000001, 0xff7a1021, 0xff743401, 0xff504801,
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

std::optional<Maze> from_own_picture(const Image& image) {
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
        const auto* const found = std::find(tile_shades.begin(), tile_shades.end(), shade);
        if (found == tile_shades.end()) {
            return std::nullopt;
        }
        maze.set(cell, static_cast<Tile>(found - tile_shades.begin()));
    }
    return picture_at_scale(maze, scale) == image ? std::optional(maze) : std::nullopt;
}

/// From 0 to 255, as seen on white paper.
int lightness(Pixel pixel) {
    const Colour colour = Colour::of(pixel);
    const int ink = 255 - (colour.r * 77 + colour.g * 150 + colour.b * 29) / 256;
    return 255 - ink * colour.a / 255;
}

/// A picture in two shades, cut down to the rectangle that holds all its dark.
class Ink {
public:
    explicit Ink(const Image& image) : image_(image), first_{image.width, image.height} {
        std::array<bool, 256> used{};
        for (const Pixel pixel : image.pixels) {
            used[lightness(pixel)] = true;
        }
        const auto darkest = std::find(used.begin(), used.end(), true) - used.begin();
        const auto lightest = used.rend() - std::find(used.rbegin(), used.rend(), true) - 1;
        constexpr int least_contrast = 48;
        threshold_ = lightest - darkest < least_contrast
                         ? 128
                         : static_cast<int>(darkest + lightest + 1) / 2;
        blurred_ = std::count(used.begin(), used.end(), true) > 2;
        for (const Cell pixel : CellRange{image.width, image.height}) {
            if (lightness(image.at(pixel.x, pixel.y)) < threshold_) {
                first_ = {std::min(first_.x, pixel.x), std::min(first_.y, pixel.y)};
                last_ = {std::max(last_.x, pixel.x), std::max(last_.y, pixel.y)};
            }
        }
    }

    [[nodiscard]] Cell size() const { return last_ - first_ + Cell{1, 1}; }
    [[nodiscard]] bool blank() const { return last_.x < first_.x; }
    [[nodiscard]] bool blurred() const { return blurred_; }
    [[nodiscard]] bool dark(Cell pixel) const {
        return lightness(image_.at(first_.x + pixel.x, first_.y + pixel.y)) < threshold_;
    }

    /// Whether most of the rectangle's rim is dark: then what lies outside is margin, not floor.
    [[nodiscard]] bool walled_in() const {
        int balance = 0;
        for (const Cell pixel : CellRange{size().x, size().y}) {
            if (pixel.x == 0 || pixel.y == 0 || pixel.x == size().x - 1 ||
                pixel.y == size().y - 1) {
                balance += dark(pixel) ? 1 : -1;
            }
        }
        return balance > 0;
    }

    void keep_margin() {
        first_ = {};
        last_ = {image_.width - 1, image_.height - 1};
    }

private:
    const Image& image_;
    int threshold_ = 0;
    bool blurred_ = false;
    Cell first_;
    Cell last_;
};

formats::Profile profile_of(const Ink& ink, bool across) {
    const auto [length, lines] = across ? ink.size() : Cell{ink.size().y, ink.size().x};
    formats::Profile profile(length);
    for (int line = 0; line < lines; ++line) {
        const auto dark = [&](int at) {
            return ink.dark(across ? Cell{at, line} : Cell{line, at});
        };
        int start = 0;
        bool shade = dark(0);
        for (int at = 1; at < length; ++at) {
            if (dark(at) != shade) {
                ++profile.edges[at];
                ++profile.runs[at - start];
                start = at;
                shade = !shade;
            }
        }
        ++profile.runs[length - start];
    }
    return profile;
}

std::vector<int> every_pixel(int length) {
    std::vector<int> pixels(length);
    std::iota(pixels.begin(), pixels.end(), 0);
    return pixels;
}

/// The pixels at which to sample the cells.
struct Ruling {
    std::vector<int> columns;
    std::vector<int> rows;
};

Ruling find_ruling(Ink& ink) {
    const formats::Profile across = profile_of(ink, true);
    const formats::Profile down = profile_of(ink, false);
    const int thinnest_across = formats::thinnest_run(across, ink.blurred());
    const int thinnest_down = formats::thinnest_run(down, ink.blurred());
    if (std::min(thinnest_across, thinnest_down) > 1) {
        Ruling even{formats::even_cells(across, thinnest_across),
                    formats::even_cells(down, thinnest_down)};
        if (!even.columns.empty() && !even.rows.empty()) {
            return even;
        }
    } else if (std::max(ink.size().x, ink.size().y) <= max_maze_side) {
        if (!ink.walled_in()) {
            ink.keep_margin();
        }
        return {every_pixel(ink.size().x), every_pixel(ink.size().y)};
    }
    return {formats::cells_between_edges(across), formats::cells_between_edges(down)};
}

} // namespace

Image picture_of(const Maze& maze) {
    constexpr int comfortable_side = 1024;
    constexpr int largest_scale = 16;
    const int longest = std::max({maze.width(), maze.height(), 1});
    return picture_at_scale(maze, std::min(comfortable_side / longest, largest_scale));
}

Result<Maze> maze_from_picture(const Image& image) {
    if (auto own = from_own_picture(image)) {
        return std::move(*own);
    }
    Ink ink(image);
    if (ink.blank()) {
        return fail("the picture has nothing dark in it; draw walls dark and floor light");
    }
    const auto [columns, rows] = find_ruling(ink);
    if (std::max(std::ssize(columns), std::ssize(rows)) > max_maze_side) {
        return fail("the picture shows {}×{} cells, or no grid at all; a maze is at most {}×{}",
                    columns.size(), rows.size(), max_maze_side, max_maze_side);
    }
    Maze maze(static_cast<int>(columns.size()), static_cast<int>(rows.size()));
    for (const Cell cell : maze.cells()) {
        maze.set(cell, ink.dark({columns[cell.x], rows[cell.y]}) ? Tile::Wall : Tile::Floor);
    }
    return maze;
}

} // namespace mazewars
