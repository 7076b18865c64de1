#include "mazewars/maze/formats.hpp"

#include "mazewars/base/png.hpp"
#include "mazewars/base/random.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/maze/analysis.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/maze/picture.hpp"
#include "samples.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"
#include "support/sketch.hpp"

#include <cctype>

using namespace mazewars;
using namespace std::string_literals;
using namespace mazewars::test;

namespace {

struct Sample {
    std::string_view format;
    std::string text;
    Maze maze;
};

std::vector<Sample> format_samples() {
    const Maze blocks = sketch({"#####", "#...#", "#.###", "#...#", "#####"});
    return {
        {"mazewars", "mazewars-maze 1\nname: Café\n\n#####\n#S.2#\n#####\n",
         sketch({"#####", "#S.2#", "#####"})},
        {"ascii", "#####\n a-7 \n#.#\n## ##\n", sketch({"#####", ".....", "#.###", "##.##"})},
        {"micromouse", "o---o---o\n|     G |\no   o---o\n| S     |\no---o---o\n", blocks},
        {"micromouse", "+--+--+\n|     |\n+  +--+\n|     |\n+--+--+\n", blocks},
        {"movingai", "type octile\nheight 3\nwidth 4\nmap\n.GS@\nOTW.\n..\n",
         sketch({"...#", "###.", "..##"})},
        {"movingai", "height 3\nwidth 2\nmap\n..T\nT..\n", sketch({"..#", "#.."})},
        {"midimaze", "04\nXXXXX\nX...X\nX.X\nX...X\nXXXXX\n", blocks},
        {"netmaze", "63\n*****\n*...*\n*.***\n*...*\n*****\n", blocks},
    };
}

std::string with_each(const std::string& text, char from, std::string_view to) {
    std::string changed;
    for (const char c : text) {
        changed += c == from ? to : std::string_view(&c, 1);
    }
    return changed;
}

/// For text within Latin-1.
std::string in_units(const std::string& text, std::string_view before, std::string_view after) {
    std::string units;
    for (const char32_t point : code_points(text)) {
        units.append(before).append(1, static_cast<char>(point)).append(after);
    }
    return units;
}

std::string in_other_case(std::string text) {
    for (char& c : text) {
        const auto byte = static_cast<unsigned char>(c);
        c = static_cast<char>(std::isupper(byte) != 0 ? std::tolower(byte) : std::toupper(byte));
    }
    return text;
}

std::vector<std::pair<std::string_view, std::string>> as_people_save(const std::string& text) {
    const std::string unended = text.substr(0, text.size() - 1);
    return {{"clean", text},
            {"CRLF", with_each(text, '\n', "\r\n")},
            {"CR", with_each(text, '\n', "\r")},
            {"byte-order mark", "\xef\xbb\xbf" + text},
            {"UTF-16", "\xff\xfe" + in_units(with_each(text, '\n', "\r\n"), "", "\0"s)},
            {"UTF-16, big-endian and unmarked", in_units(text, "\0"s, "")},
            {"Windows-1252", in_units(text, "", "")},
            {"trailing spaces", with_each(text, '\n', "   \n")},
            {"trailing tabs", with_each(text, '\n', " \t\n")},
            {"blank lines", "\n \n" + with_each(text, '\n', "\n\n")},
            {"indented", "    " + with_each(text, '\n', "\n    ")},
            {"indented by tabs", "\t" + with_each(text, '\n', "\n\t")},
            {"no-break spaces", with_each(text, ' ', "\u00a0")},
            {"fenced", "Try this one:\n```text\n" + text + "```\nGood luck!\n"},
            {"tightly fenced", "```" + unended + "```"},
            {"no last newline", unended},
            {"Ctrl-Z", text + "\x1a"},
            {"padded with zeros", text + "\0\0\0"s}};
}

Level random_level(Random& random) {
    const int width = random.between(1, 24);
    Level level{Maze(width, random.between(1, 24))};
    for (const Cell cell : level.maze.cells()) {
        level.maze.set(cell, static_cast<Tile>(random.below(static_cast<int>(Tile::LastWall) + 1)));
    }
    constexpr std::array words{"",     "a",    "Two  Rings", "key: value",
                               "迷路", "#..#", "```",        "Zoë 🙂"};
    level.name = random.pick(words);
    level.author = random.pick(words);
    for (int count = random.below(3); count > 0; --count) {
        level.other_headers.emplace_back(random.chance(1, 2) ? "Music" : "made with",
                                         random.pick(words));
    }
    return level;
}

} // namespace

TEST_CASE("a file of the first version opens, and is saved again unchanged") {
    const auto bytes = read_file("tests/fixtures/version-1.maze", max_maze_file_bytes);
    const auto parsed = parse_level(*bytes);
    REQUIRE(parsed);
    CHECK(parsed->level ==
          Level{sketch({"#########", "#S..2..S#", "#.#...#.#", "#...9...#", "#########"}),
                "Two Rings",
                "Zoë",
                {{"music", "none"}}});
    CHECK(format_level(parsed->level) == text_of(*bytes));
}

TEST_CASE("a file of the second version opens with its bases, and is saved again unchanged") {
    const auto bytes = read_file("tests/fixtures/version-2.maze", max_maze_file_bytes);
    const auto parsed = parse_level(*bytes);
    REQUIRE(parsed);
    CHECK(parsed->level ==
          Level{sketch({"#########", "#S..2..S#", "#B#...#B#", "#...9...#", "#########"}),
                "Two Forts", "Zoë"});
    CHECK(format_level(parsed->level) == text_of(*bytes));
}

TEST_CASE("a maze is saved as the second version only while it has a base") {
    const auto saved_again = [](std::string_view text) {
        return format_level(read_text(text)->level);
    };
    CHECK(saved_again("mazewars-maze 1\n#Bsb#\n") == "mazewars-maze 2\n\n#BSB#\n");
    CHECK(saved_again("mazewars-maze 2\n#.S.#\n") == "mazewars-maze 1\n\n#.S.#\n");
}

TEST_CASE("a B in another program's format is no base") {
    const Maze plain = sketch({"#####", "#...#", "#####"});
    CHECK(read_text("#####\n#B b#\n#####\n")->level.maze == plain);
    CHECK(read_text("o---o---o\n| B   b |\no---o---o\n")->level.maze == plain);
    CHECK_THAT(account_of(read_text("height 1\nwidth 2\nmap\n.B\n")), mentions("is 'B'"));
}

TEST_CASE("every format is told by its content, however the file was saved") {
    for (const Sample& sample : format_samples()) {
        for (const auto& [manner, text] : as_people_save(sample.text)) {
            CAPTURE(sample.text, manner, account_of(read_text(text)));
            const auto parsed = read_text(text);
            REQUIRE(parsed);
            CHECK(parsed->format == sample.format);
            CHECK(parsed->level.maze == sample.maze);
            CHECK(parsed->level.name == (sample.format == native_format ? "Café" : ""));
        }
        CHECK(read_text(in_other_case(sample.text))->level.maze == sample.maze);
    }
}

TEST_CASE("a contest maze in the corner of an empty field is told from it by its start and goal") {
    const auto cropped = [](std::string_view goal_row) {
        const std::string text = fmt::format("o---o---o---o---o\n"
                                             "|               |\n"
                                             "o---o---o   o   o\n"
                                             "{}\n"
                                             "o   o---o   o   o\n"
                                             "| S     |       |\n"
                                             "o---o---o---o---o\n",
                                             goal_row);
        const LevelFile file = *read_text(text);
        return cropped_to(file.level.maze, file.marks);
    };
    CHECK(cropped("|     G |       |") == sketch({"#####", "#...#", "#.###", "#...#", "#####"}));
    CHECK(cropped("|       | G     |").width() == 9);
    CHECK(cropped("|       |       |").width() == 9);
}

TEST_CASE("a broken or ambiguous file is refused with the line and the cause") {
    const std::string head = "mazewars-maze 1\n";
    const auto [text, complaint] = GENERATE_COPY(table<std::string, std::string>({
        {"", "the file is empty"},
        {"\nDear diary\n", "line 2: this is not a maze in a known format"},
        {"\x7f"
         "ELF\2\1\1\0\0\0\3"s,
         "line 1: this is binary data"},
        {"mazewars-maze\n###\n", "line 1: the first line should be \"mazewars-maze 1\""},
        {"mazewars-maze 3\n###\n", "line 1: this is version 3 of the format, from a newer"},
        {head + "name: A\n", "line 2: the file ends here"},
        {head + "name: A\nNAME: B\n###\n", "line 3: the name is given twice"},
        {head + "name: " + std::string(121, 'a') + "\n###\n", "line 2: the name is over 120 bytes"},
        {head + "\n###\n#é#\n", "line 4: character 2 of the row is 'é'"},
        {head + "\r\n###\r\n# #\r\n", "line 4: character 2 of the row is a space"},
        {head + "\n####\n###\n###\n", "line 3: the row has 4 cells where the others have 3"},
        {head + std::string(513, '#'), "line 2: the row is 513 cells long"},
        {head + with_each(std::string(513, '#'), '#', "#\n"), "line 514: there are 513 rows"},
        {"###\n#\t#\n###\n", "line 2: character 2 of the row is a tab"},
        {"```\n###\n```\n```\n#.#\n```\n", "line 4: a second code block"},
        {"o---o\n|  |\no---o\n", "line 2: the walls of this drawing do not line up"},
        {"o---o\n|   |\no---o\n|   |\n", "line 4: the walls of this drawing do not line up"},
        {"height 3\nwidth 2\nmap\n..\n..\n",
         "line 5: the map has 2 rows, but its height is given as 3"},
        {"height 1\nwidth 2\nmap\n...\n", "line 4: the row is longer than the width"},
        {"height 99999999999\nwidth 2\nmap\n",
         "line 1: the height must be a whole number from 1 to 512"},
        {"type octile\nmap\n..\n", "line 2: the map starts before its height and width"},
        {"14\n", "the file ends before the first row"},
    }));
    CHECK_THAT(account_of(read_text(text)), mentions(complaint));
}

TEST_CASE("a damaged file is either refused or read as a maze that can be saved") {
    Random random(5);
    constexpr std::string_view noise = "#.oX|-`~:0 \t\r\n\xff\xc3";
    int accepted = 0;
    for (const Sample& sample : format_samples()) {
        for (int round = 0; round < 400; ++round) {
            std::string text = sample.text;
            const int at = random.below(static_cast<int>(text.size()));
            const int removed = random.chance(1, 8) ? 99 : random.below(3);
            const int added = random.below(5);
            text.replace(at, removed, added, random.pick(noise));
            CAPTURE(text);
            if (const auto parsed = read_text(text)) {
                ++accepted;
                REQUIRE(read_text(format_level(parsed->level))->level == parsed->level);
            }
        }
    }
    CHECK(accepted > 200);
}

TEST_CASE("any level survives saving and loading, and its maze survives being a picture") {
    Random random(4);
    for (int round = 0; round < 200; ++round) {
        const Level level = random_level(random);
        const std::string text = format_level(level);
        CAPTURE(text);
        REQUIRE(read_text(text)->level == level);
        REQUIRE(read_picture(picture_of(level.maze))->level.maze == level.maze);
    }
}

TEST_CASE("the largest maze is saved and loaded, under a path with spaces and accents") {
    const test::ScratchFolder folder;
    const Maze maze = generate_maze(Difficulty::Normal, MazeSize{512, 512}, 1);
    const Path text = folder / path_from("mes dédales/Été 1.maze");
    REQUIRE(save_level(text, {maze}));
    CHECK(load_level(text)->level == Level{maze, "Été 1"});
    REQUIRE(save_picture(folder / "picture", maze));
    const auto picture = load_level(folder / "picture");
    CHECK(picture->format == "png");
    CHECK(picture->level.maze == maze);
}

TEST_CASE("a name with a line break in it cannot add lines to the file") {
    const Level level{test::room(3, 3), "a\nauthor: b"};
    CHECK(read_text(format_level(level))->level == Level{level.maze, "a author: b"});
}

TEST_CASE("a file or a picture over the limit is refused by its size") {
    const test::ScratchFolder folder;
    REQUIRE(write_file(folder / "huge", bytes_of("#")));
    std::filesystem::resize_file(folder / "huge", max_maze_file_bytes + 1);
    CHECK_THAT(load_level(folder / "huge").error().message, mentions("over the limit"));
    const auto wide = encode_png(Image::filled(max_picture_side + 1, 1));
    CHECK_THAT(parse_level(*wide).error().message, mentions("4097×1 pixels"));
}
