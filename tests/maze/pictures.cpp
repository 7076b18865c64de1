// Mazes as pictures: the game's own, and other people's at any scale.
#include "mazewars/maze/picture.hpp"
#include "samples.hpp"
#include "support/catch.hpp"
#include "support/sketch.hpp"

#include <cmath>

using namespace mazewars;
using namespace mazewars::test;

namespace {

struct Pen {
    double wall = 1;
    double corridor = 1;
    int margin = 0;
    /// Each pixel is the mean of a box this many pixels wide.
    double blur = 0;
    Colour ink{0, 0, 0};
    Colour paper{255, 255, 255};
    /// Of a dot in the first cell.
    std::optional<Colour> mark;

    [[nodiscard]] Image draw(const Maze& maze) const {
        const double pitch = wall + corridor;
        const auto length = [&](int blocks) {
            const int pairs = blocks / 2;
            return static_cast<int>(std::lround(pairs * pitch + blocks % 2 * wall)) + 2 * margin;
        };
        const auto block_at = [&](double at) {
            const double pairs = std::floor((at - margin) / pitch);
            return 2 * static_cast<int>(pairs) + (at - margin - pairs * pitch < wall ? 0 : 1);
        };
        Image image = Image::filled(length(maze.width()), length(maze.height()));
        const int samples = blur > 0 ? 3 : 1;
        const auto offset = [&](int part) { return 0.5 + blur * (part - 1) / 3; };
        for (const Cell pixel : CellRange{image.width, image.height}) {
            float inked = 0;
            Cell cell;
            for (const Cell part : CellRange{samples, samples}) {
                cell = {block_at(pixel.x + offset(part.x)), block_at(pixel.y + offset(part.y))};
                inked += maze.contains(cell) && maze.is_wall(cell)
                             ? 1 / static_cast<float>(samples * samples)
                             : 0;
            }
            image.at(pixel.x, pixel.y) =
                mix(mark && cell == Cell{1, 1} ? *mark : paper, ink, std::min(inked, 1.F)).pixel();
        }
        return image;
    }
};

/// As a plotting program draws it.
Image plotted(const Maze& maze, double scale, int margin, double blur,
              Colour paper = {255, 255, 255}) {
    return Pen{scale, scale, margin, blur, Colour::rgb(0x101040), paper}.draw(maze);
}

/// Each pass mixes every pixel with its four neighbours.
Image smoothed(Image image, int passes) {
    for (; passes > 0; --passes) {
        const Image before = image;
        for (const Cell inner : CellRange{image.width - 2, image.height - 2}) {
            const Cell pixel = inner + Cell{1, 1};
            int sum = 2 * Colour::of(before.at(pixel.x, pixel.y)).g;
            for (const Cell side : sides) {
                sum += Colour::of(before.at(pixel.x + side.x, pixel.y + side.y)).g;
            }
            image.at(pixel.x, pixel.y) = Colour::rgb(0x010101 * (sum / 6)).pixel();
        }
    }
    return image;
}

Result<Maze> maze_in(const Image& image) {
    const Result<LevelFile> file = read_picture(image);
    return file ? Result(file->level.maze) : file.error();
}

} // namespace

TEST_CASE("each tile keeps its shade in a picture, so that older pictures read as they did") {
    const Maze maze = sketch({".S#123456789B"});
    const std::vector<Pixel> shades{0xfffffffd, 0xffc9ffd0, 0xff000001, 0xff7a1020, 0xff743401,
                                    0xff504800, 0xff0c5019, 0xff004c50, 0xff10308d, 0xff44188c,
                                    0xff701065, 0xff3c4048, 0xffc4dcff};
    Image image = Image::filled(16 * maze.width(), 16);
    for (const Cell pixel : CellRange{image.width, image.height}) {
        image.at(pixel.x, pixel.y) = shades[pixel.x / 16];
    }
    CHECK(*maze_in(image) == maze);
    CHECK(picture_of(maze) == image);
}

TEST_CASE("a picture at any scale is read rightly, or with a warning, or refused") {
    Random random(2);
    const int rounds = dialect_rounds(150);
    int right = 0;
    for (int round = 0; round < rounds; ++round) {
        const bool thin = round % 2 == 0;
        const Maze maze = round % 4 == 1 ? arena(random) : labyrinth(random, random.chance(1, 2));
        Pen pen{.wall = random.between(100, thin ? 400 : 800) / 100.};
        pen.wall = random.chance(1, 3) ? std::round(pen.wall) : pen.wall;
        pen.corridor = thin ? pen.wall * random.between(2, 6) + random.between(1, 3) : pen.wall;
        pen.margin = random.below(2) * random.between(1, 9);
        pen.blur = random.chance(1, 2) ? 1 : 0;
        const int colouring = random.below(6);
        if (colouring == 0) {
            std::swap(pen.ink, pen.paper);
        }
        pen.ink = colouring == 1 ? Colour{20, 40, 200} : pen.ink;
        pen.mark = colouring == 2 ? std::optional(Colour{220, 0, 0}) : std::nullopt;
        const Result<LevelFile> file = read_picture(pen.draw(maze));
        CAPTURE(round, pen.wall, pen.corridor, pen.margin, pen.blur, colouring, maze.width(),
                maze.height());
        INFO(format_level({maze}) << account_of(file));
        right += file && file->level.maze == maze ? 1 : 0;
        CHECK((!file || file->level.maze == maze || !file->warnings.empty()));
    }
    CAPTURE(right, rounds);
    CHECK(100 * right >= 85 * rounds);
}

TEST_CASE("a picture is read at any scale, sharp or blurred, with or without a margin") {
    const Maze maze = in_plain_walls(generate_maze(Difficulty::Normal, MazeSize{21, 18}, 2));
    const auto [scale, margin, blur] = GENERATE(table<double, int, double>(
        {{1, 0, 0}, {1, 5, 0}, {2, 0, 0}, {2.5, 3, 0}, {3.37, 9, 1}, {8, 0, 0}, {10.33, 12, 3}}));
    CAPTURE(scale, margin, blur);
    CHECK(*maze_in(plotted(maze, scale, margin, blur)) == maze);
}

TEST_CASE("a picture whose cells cannot be told for sure is refused, not guessed at") {
    const Maze maze = in_plain_walls(generate_maze(Difficulty::Normal, MazeSize{21, 18}, 2));
    const auto complaint = [](const Image& image) {
        const Result<Maze> read = maze_in(image);
        return read ? "(accepted)" : read.error().message;
    };
    CHECK_THAT(complaint(plotted(test::room(23, 23), 7.4, 3, 0)), mentions("several sizes"));
    CHECK(*maze_in(plotted(test::room(23, 23), 7, 3, 0)) == test::room(23, 23));
    CHECK_THAT(complaint(smoothed(plotted(maze, 1.5, 3, 0), 1)), mentions("too blurred"));
    for (int passes = 1; passes <= 12; ++passes) {
        CAPTURE(passes);
        const Result<Maze> read = maze_in(smoothed(plotted(maze, 4, 8, 0), passes));
        CHECK((read ? *read == maze : passes > 2));
    }
}

TEST_CASE("what is transparent in a picture is floor") {
    const Maze maze = sketch({"##.##", "#...#", "#####"});
    CHECK(*maze_in(plotted(maze, 4, 6, 0, {0, 0, 0, 0})) == maze);
}

TEST_CASE("open ground at the edge of a picture with no border is not taken for a margin") {
    const Maze maze = sketch({"......", ".#....", "......", "....#.", "......"});
    CHECK(*maze_in(plotted(maze, 1, 0, 0)) == maze);
}

TEST_CASE("a picture with no maze in it is refused") {
    CHECK_THAT(maze_in(Image::filled(9, 9, {255, 255, 255})).error().message,
               mentions("nothing dark"));
    Image noise = Image::filled(600, 4);
    Random random(6);
    for (Pixel& pixel : noise.pixels) {
        pixel = random.chance(1, 2) ? 0xffffffff : 0xff000000;
    }
    CHECK_THAT(maze_in(noise).error().message, mentions("at most 512×512"));
}

TEST_CASE("light walls on light paper are not misread in silence") {
    Random random(4);
    const Maze maze = labyrinth(random, false);
    Image light_on_light = Pen{.wall = 7, .corridor = 7, .margin = 12}.draw(maze);
    for (const Cell pixel : CellRange{7 * maze.width(), 7 * maze.height()}) {
        const bool wall = maze.is_wall({pixel.x / 7, pixel.y / 7});
        light_on_light.at(pixel.x + 12, pixel.y + 12) =
            Colour::rgb(wall ? 0xfde725 : 0x440154).pixel();
    }
    CHECK_FALSE(read_picture(light_on_light)->warnings.empty());
}

TEST_CASE("a wrong guess about a picture can be corrected") {
    Random random(3);
    const Maze maze = labyrinth(random, false);
    const Image image = Pen{.corridor = 3}.draw(maze);
    CHECK(read_picture(image)->level.maze == maze);
    CHECK(read_picture(image, {.keep_widths = true})->level.maze.width() == image.width);
    CHECK(read_picture(image, {.meanings = {{"Light", true}}})->level.maze != maze);
}
