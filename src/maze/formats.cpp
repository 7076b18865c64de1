#include "mazewars/maze/formats.hpp"

#include "maze/formats/readers.hpp"
#include "mazewars/base/text.hpp"

namespace mazewars {
namespace {

struct TextFormat {
    std::string_view name;
    bool (*recognises)(formats::Lines);
    Result<Level> (*read)(formats::Lines);
};

/// The first that recognises a file reads it.
constexpr std::array text_formats{
    TextFormat{native_format, formats::is_native, formats::read_native},
};

} // namespace

Result<LevelFile> parse_level(ByteView bytes) {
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
            return level ? Result(LevelFile{std::move(*level), format.name}) : level.error();
        }
    }
    return formats::fail_at(lines->front(), "this is not a maze in a known format");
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
        loaded->level.name = truncated(printable(to_utf8(file.stem())), max_level_name_bytes);
    }
    return loaded;
}

Status save_level(const Path& file, const Level& level) {
    return write_file(file, bytes_of(format_level(level)));
}

} // namespace mazewars
