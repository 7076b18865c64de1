// Random mazes in every form of text that people have them in. Each must be read rightly, or else
// with a warning or a refusal.
#include "samples.hpp"
#include "support/catch.hpp"
#include "support/sketch.hpp"

#include <functional>

using namespace mazewars;
using namespace mazewars::test;

namespace {

using Glyph = std::function<std::string(const Maze&, Cell)>;

struct Dialect {
    std::string_view name;
    Glyph glyph;
    std::string between;
    std::string row_start;
    std::string row_end;
    std::string head;
    std::string foot;
    bool thin = false;

    [[nodiscard]] std::string write(const Maze& maze) const {
        std::string text = head;
        for (int y = 0; y < maze.height(); ++y) {
            std::string row = row_start;
            for (int x = 0; x < maze.width(); ++x) {
                row += (x > 0 ? between : "") + glyph(maze, {x, y});
            }
            // As an editor that trims lines leaves them.
            row += row_end;
            text += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
        }
        return text + foot;
    }
};

Glyph blocks(const std::string& wall, const std::string& floor) {
    return [=](const Maze& maze, Cell cell) { return maze.is_wall(cell) ? wall : floor; };
}

Glyph strokes(const std::string& post, const std::string& level, const std::string& upright,
              int width) {
    return [=](const Maze& maze, Cell cell) {
        const auto arm = [&](int side) {
            return maze.contains(cell + sides[side]) && maze.is_wall(cell + sides[side]) ? 1 << side
                                                                                         : 0;
        };
        const std::u32string box(1, U" ╶╷┌╴─┐┬╵└│├┘┴┤┼"[arm(0) | arm(1) | arm(2) | arm(3)]);
        const std::string mark = !maze.is_wall(cell) ? " "
                                 : cell.x % 2 == 1   ? level
                                 : cell.y % 2 == 1   ? upright
                                 : post.empty()      ? from_code_points(box)
                                                     : post;
        return fmt::format("{}", fmt::join(std::vector(cell.x % 2 == 1 ? width : 1, mark), ""));
    };
}

std::vector<Dialect> dialects() {
    const auto inner = [](const std::string& wall, const std::string& floor) {
        return [=](const Maze& maze, Cell cell) {
            return !maze.is_wall(cell) ? floor : maze.on_border(cell) ? "#" : wall;
        };
    };
    const Glyph textured = [](const Maze& maze, Cell cell) {
        return std::to_string(!maze.is_wall(cell)    ? 0
                              : maze.on_border(cell) ? 1
                                                     : 2 + cell.y / 2 % 11);
    };
    const Glyph many_tiles = [](const Maze& maze, Cell cell) {
        return std::to_string(maze.is_wall(cell) ? (cell.x + 2 * cell.y) % 7 : -1);
    };
    const Glyph numbered = [](const Maze& maze, Cell cell) {
        return (cell.x == 0 ? fmt::format("{:2} ", cell.y) : "") + (maze.is_wall(cell) ? "#" : ".");
    };
    const Glyph indexed = [](const Maze& maze, Cell cell) {
        return (cell.x == 0 ? fmt::format("\"{}\",", cell.y + 1) : "") +
               (maze.is_wall(cell) ? "1" : "0");
    };
    std::vector<Dialect> all{
        {"titled", blocks("#", " "), "", "", "", "My best maze\n", "drawn on Monday\n"},
        {"sized", blocks("#", "."), "", "", "", "21 17\n"},
        {"numbered", numbered},
        {"X inside", inner("X", " ")},
        {"spaced", blocks("#", " "), " "},
        {"dotted", blocks("#", "."), " "},
        {"double", blocks("██", "  ")},
        {"emoji", blocks("⬛\ufe0f", "⬜")},
        {"bits", blocks("1", "0")},
        {"inverted bits", blocks("0", "1")},
        {"spaced bits", blocks("1", "0"), " ", "", "", "13 9\n"},
        {"CSV", blocks("1", "0"), ",", "", "", "Sheet 1,,,\n"},
        {"sparse CSV", blocks("x", ""), ";"},
        {"table", blocks("#", " "), " | ", "| ", " |"},
        {"indexed CSV", indexed, ",", "", "", "Mazes\nby me\nthe first\n"},
        {"TSV", blocks("1", "0"), "\t"},
        {"Tiled's CSV", blocks("0", "-1"), ","},
        {"textures", textured, ",", "{", "},", "int map[H][W] = {\n", "};\n"},
        {"flat array", blocks("1", "0"), ", ", "  ", ",", "const map = [\n", "];\n"},
        {"NumPy", blocks("1", "0"), " ", " [", "]", "[\n", "]\n"},
        {"characters", blocks("'#'", "' '"), ", ", "[", "],", "maze = [\n", "]\n"},
        {"strings", blocks("#", " "), "", "    \"", "\",", "maze = [\n", "]\n"},
        {"lists of a string", blocks("#", " "), "", "list(\"", "\"),", "maze = [\n", "]\n"},
        {"C string", blocks("#", " "), "", "\"", "\\n\"", "const char* maze =\n", ";\n"},
        {"decimals", blocks("1.00e+00", "0.00e+00"), " "},
        {"quoted", blocks("#", "."), "", "> ", "", "> Try this:\n>\n"},
        {"commented", blocks("#", " "), "", "// "},
        {"Tiled's CSV of many tiles", many_tiles, ","},
        {"TMX in layers", blocks("7", "0"), ",", "", ",",
         "<map ><layer><data encoding='csv'>3,3,3,\n3,3,3,\n3,3,3</data></layer>\n"
         "<group><layer><data encoding='csv'>\n",
         "</data></layer></group></map>\n"},
        {"cub", blocks("1", "0"), "", "", "", "NO ./north.xpm\nF 10,100,0\nC 1,1,0\n\n"},
        {"TMX", blocks("7", "0"), ",", "", ",",
         "<?xml version='1.0'?>\n<map><layer name='a'><data encoding='csv'>\n",
         "</data></layer></map>\n"},
        {.name = "dots and colons", .glyph = strokes(":", "-", "|", 2), .thin = true},
        {.name = "dashes", .glyph = strokes("+", "—", "|", 1), .thin = true},
        {.name = "underscores", .glyph = strokes("+", "_", "|", 2), .thin = true},
        {.name = "wide hashes", .glyph = strokes("#", "#", "#", 3), .thin = true}};
    for (const char* wall : {"#", "X", "*", "W", "%", "█", "@", "|"}) {
        all.push_back({wall, blocks(wall, " ")});
        all.push_back({wall, blocks(wall, ".")});
    }
    for (const int width : {1, 2, 3, 5}) {
        all.push_back({.name = "pluses", .glyph = strokes("+", "-", "|", width), .thin = true});
        all.push_back({.name = "boxes", .glyph = strokes("", "─", "│", width), .thin = true});
    }
    return all;
}

} // namespace

TEST_CASE("a maze is read rightly in every form of text") {
    Random random(1);
    for (int round = 0; round < dialect_rounds(9); ++round) {
        const Maze maze = round % 3 == 2 ? arena(random) : labyrinth(random, round % 3 == 1);
        for (const Dialect& dialect : dialects()) {
            if (dialect.thin && round % 3 == 2) {
                continue;
            }
            const std::string text = dialect.write(maze);
            const Result<LevelFile> file = read_text(text);
            INFO(dialect.name << '\n' << text << account_of(file));
            CHECK((file && file->level.maze == maze));
        }
    }
}

TEST_CASE("forms with a structure of their own are read") {
    const Maze maze = test::sketch({"#####", "#...#", "#.###", "#...#", "#####"});
    const std::string cells = "[1,1,1,1,1, 1,0,0,0,1, 1,0,1,1,1, 1,0,0,0,1, 1,1,1,1,1]";
    const auto [text, format] = GENERATE_COPY(table<std::string, std::string>({
        {"[[1,1,1,1,1],[1,0,0,0,1],[1,0,1,1,1],[1,0,0,0,1],[1,1,1,1,1]]", "json"},
        {R"({"name": "A", "map": ["#####", "#   #", "# ###", "#   #", "#####"]})", "json"},
        {R"({"layers": [{"name": "Ground", "width": 2, "data": [3,3,3,3]},)"
         R"({"name": "Walls", "width": 5, "data": )" +
             cells + "}]}",
         "tiled"},
        {R"({"width": 5, "start": [1, 1], "tiles": )" + cells + "}", "json"},
        {R"({"by": ["Ann", "Bob", "Cyd"], "map": ["#####", "#   #", "# ###", "#   #", "#####"]})",
         "json"},
        {"█▀▀▀█\n█ ▀▀█\n▀▀▀▀▀\n", "ascii"},
        {"-----\n|...|\n|.##|\n|...|\n-----\n", "ascii"},
        {"m = [[1,1,1,1,1], [1,0,0,0,1], [1,0,1,1,1], [1,0,0,0,1], [1,1,1,1,1]]", "ascii"},
    }));
    const Result<LevelFile> file = read_text(text);
    INFO(text << account_of(file));
    REQUIRE(file);
    CHECK(file->level.maze == maze);
    CHECK(file->format == format);
}

TEST_CASE("open ground with no border is not taken for wall") {
    const Maze field =
        test::sketch({"........", ".##..#..", ".....#..", "..#.....", "..#...#.", "........"});
    const auto [wall, floor] = GENERATE(table<std::string, std::string>(
        {{"1", "0"}, {"X", "O"}, {"#", "o"}, {"True", "False"}, {"14", "-1"}}));
    const std::string text = Dialect{"", blocks(wall, floor), ","}.write(field);
    const Result<LevelFile> file = read_text(text);
    INFO(text << account_of(file));
    CHECK(file->level.maze == field);
    CHECK(file->warnings.empty() == (wall == "#"));
}

TEST_CASE("whatever may have been misread is remarked on") {
    const auto [text, remark] = GENERATE(table<std::string, std::string>({
        {"% #####\n% #   #\n% # # #\n% #####\n", "'#' and '%' were read as wall"},
        {"+---+---+\n| *   * |\n+~~~+~~~+\n|       |\n+---+---+\n", "'~' and all else"},
        {"┌─┬─┐\n│ │ │\n└───┘\n", "line 2: strokes that only touch"},
        {"7,7,7,7\n7,-1,-1,7\n7,-1,n/a,7\n7,7,7,7\n", "'n/a' was read as floor"},
        {"XXXXXXX\nXooXooX\nXooXooX\nXXXXXXX\n", "read as wall"},
    }));
    CHECK_THAT(account_of(read_text(text)), mentions(remark));
}

TEST_CASE("a row of text may be both a corridor and the walls along it") {
    const Maze maze = test::sketch({"#######", "#...#.#", "#.###.#", "#.....#", "#######"});
    CHECK(read_text(" _____\n|  _| |\n|_____|\n")->level.maze == maze);
    CHECK(read_text("┌───┬─┐\n│ ╶─┘ │\n└─────┘\n")->level.maze == maze);
}

TEST_CASE("the game's own rows keep their colours and spawns without their header") {
    const std::string rows = "#######\n#S.2..#\n#..2..#\n#.....#\n#######\n";
    CHECK(read_text(rows)->level == read_text("mazewars-maze 1\n" + rows)->level);
}

TEST_CASE("a solution's line and lone marks are floor, and only the line is remarked on") {
    const Maze maze = test::sketch({"#######", "#.....#", "#.###.#", "#.#...#", "#######"});
    const Result<LevelFile> solved = read_text("#######\n#Sooo #\n# ### #\n# #  E#\n#######\n");
    CHECK(solved->level.maze == maze);
    CHECK(solved->warnings == Warnings{"'o' was read as floor"});
    CHECK(read_text("#######\n#@    #\n# ### #\n# #  $#\n#######\n")->warnings.empty());
}

TEST_CASE("in a grid of numbers, whatever is not one is remarked on") {
    const auto with_corner = [](const std::string& cell) {
        return *read_text(cell + ",1,1,1\n1,0,0,1\n1,0,0,1\n1,1,1,1\n");
    };
    CHECK(with_corner("１").level.maze == test::room(4, 4));
    CHECK(with_corner("n/a").warnings == Warnings{"'n/a' was read as floor"});
    CHECK(with_corner(std::string(9000, 'a')).warnings.at(0).size() < 60);
    CHECK(with_corner("").warnings == Warnings{"' ' was read as floor"});
}

TEST_CASE("a wrong guess can be corrected") {
    const std::string text = "######\n#oo  #\n#oo  #\n#    #\n######\n";
    CHECK(read_text(text)->level.maze.is_wall({1, 1}));
    CHECK(read_text(text, {.meanings = {{"o", false}}})->level.maze == test::room(6, 5));

    Random random(3);
    const Maze maze = labyrinth(random, false);
    const std::string wide = Dialect{"", blocks("##", "  ")}.write(maze);
    CHECK(read_text(wide, {.keep_widths = true})->level.maze.width() == 2 * maze.width());
}

TEST_CASE("two mazes in one file are not joined in silence") {
    const std::string one = "#####\n#   #\n# # #\n#####\n";
    CHECK_THAT(read_text(one + "\n" + one)->warnings.at(0), mentions("line 6"));
    CHECK_THAT(account_of(read_text(one + "Level two\n" + one)),
               mentions("line 5: this looks like words"));
}

TEST_CASE("an array that was cut short is not taken for all of the maze in silence") {
    const std::string start = "[\n[1,1,1,1],\n[1,0,0,1],\n[1,0,0,1],\n[1,1,1,1]";
    CHECK(read_text(start + "\n]")->warnings.empty());
    for (const std::string end : {"", ",", ",\n[1,0"}) {
        CHECK_THAT(account_of(read_text(start + end)), mentions("may have been cut short"));
    }
}

TEST_CASE("what is not read is refused by its name, with the remedy") {
    const auto [start, complaint] = GENERATE(table<std::string, std::string>({
        {"\xff\xd8\xff\xe0", "a JPEG picture; save the maze as a PNG"},
        {"GIF89a", "a GIF picture"},
        {std::string("BM6\0\0\0", 6), "a BMP picture"},
        {"<svg><line/></svg>", "an SVG drawing; export it as a PNG"},
        {"<map ><layer><data encoding='base64'>AA==</data></layer></map>", "Layer Format to CSV"},
        {std::string(50'000, '[') + std::string(50'000, ']'), "no grid of cells; give the maze"},
        {R"({"layers": [{"type": "tilelayer", "data": [1, 1,)", "damaged JSON"},
        {R"({"layers": [{"chunks": []}]})", "untick Infinite"},
    }));
    CHECK_THAT(account_of(read_text(start)), mentions(complaint));
}
