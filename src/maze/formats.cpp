#include "mazewars/maze/formats.hpp"

#include "maze/formats/readers.hpp"
#include "mazewars/base/png.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/maze/picture.hpp"

namespace mazewars {
namespace {

struct TextFormat {
    std::string_view name;
    bool (*recognises)(formats::Lines);
    Result<Level> (*read)(formats::Lines);
    std::vector<Cell> (*marks)(formats::Lines) = nullptr;
};

/// The first that recognises a file reads it.
constexpr std::array text_formats{
    TextFormat{native_format, formats::is_native, formats::read_native},
    TextFormat{"movingai", formats::is_movingai, formats::read_movingai},
    TextFormat{"micromouse", formats::is_micromouse, formats::read_micromouse,
               formats::micromouse_marks},
    TextFormat{"netmaze", formats::is_netmaze, formats::read_midimaze},
    TextFormat{"midimaze", formats::is_midimaze, formats::read_midimaze},
    TextFormat{"ascii", formats::is_ascii, formats::read_ascii},
};

Result<LevelFile> parse_picture(ByteView bytes) {
    const auto image = decode_png(bytes, max_picture_side);
    if (!image) {
        return image.error();
    }
    auto maze = maze_from_picture(*image);
    return maze ? Result(LevelFile{{std::move(*maze)}, "png"}) : maze.error();
}

} // namespace

Result<LevelFile> parse_level(ByteView bytes) {
    if (looks_like_png(bytes)) {
        return parse_picture(bytes);
    }
    const auto lines = formats::decode_lines(bytes);
    if (!lines) {
        return lines.error();
    }
    if (lines->empty()) {
        return fail("the file is empty");
    }
    for (const TextFormat& format : text_formats) {
        if (format.recognises(*lines)) {
            auto level = format.read(*lines);
            if (!level) {
                return level.error();
            }
            return LevelFile{std::move(*level), format.name,
                             format.marks != nullptr ? format.marks(*lines) : std::vector<Cell>{}};
        }
    }
    return formats::fail_at(lines->front(),
                            "this is not a maze in a known format; a maze file starts with "
                            "\"mazewars-maze 1\", or draws its walls with #");
}

std::string level_name_for(const Path& file) {
    return std::string(trimmed(truncated(printable(to_utf8(file.stem())), max_level_name_bytes)));
}

Result<LevelFile> load_level(const Path& file) {
    const auto bytes = read_file(file, max_maze_file_bytes);
    if (!bytes) {
        return bytes.error();
    }
    auto loaded = parse_level(*bytes);
    if (!loaded) {
        return fail("{}: {}", printable(to_utf8(file)), loaded.error().message);
    }
    if (loaded->level.name.empty()) {
        loaded->level.name = level_name_for(file);
    }
    return loaded;
}

Status save_level(const Path& file, const Level& level) {
    return write_file(file, bytes_of(format_level(level)));
}

Status save_picture(const Path& file, const Maze& maze) {
    const auto bytes = encode_png(picture_of(maze));
    return bytes ? write_file(file, *bytes) : bytes.error();
}

} // namespace mazewars
