// To add a format with a header of its own, write its `is_*` and `read_*` in formats/, declare them
// in readers.hpp and add a row to the table here. A sample in tests/maze/formats.cpp is then tried
// in every way of saving text. A new way of drawing a maze seldom needs code: add it to
// tests/maze/dialects.cpp.
#include "mazewars/maze/formats.hpp"

#include "maze/formats/readers.hpp"
#include "mazewars/base/png.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/maze/picture.hpp"

#include <algorithm>
#include <fstream>

namespace mazewars {
namespace {

/// For a format that says exactly what it means.
template <Result<Level> (*Read)(formats::Lines)>
Result<LevelFile> exactly(formats::Lines lines, const Corrections& /*corrections*/) {
    Result<Level> level = Read(lines);
    return level ? Result(LevelFile{std::move(*level)}) : level.error();
}

struct TextFormat {
    bool (*recognises)(formats::Lines);
    Result<LevelFile> (*read)(formats::Lines, const Corrections&);
    /// Empty where the reader names it.
    std::string_view name;
};

/// The first that recognises a file reads it.
constexpr std::array text_formats{
    TextFormat{formats::is_native, exactly<formats::read_native>, native_format},
    TextFormat{formats::is_movingai, exactly<formats::read_movingai>, "movingai"},
    TextFormat{formats::is_netmaze, exactly<formats::read_midimaze>, "netmaze"},
    TextFormat{formats::is_midimaze, exactly<formats::read_midimaze>, "midimaze"},
    TextFormat{formats::is_json, formats::read_json},
    TextFormat{formats::is_xml, formats::read_xml},
};

/// What people bring that is not read, by how it begins.
Status check_not_foreign(ByteView bytes) {
    using namespace std::string_view_literals;
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> signatures{{
        {"\xff\xd8\xff", "a JPEG picture"},
        {"GIF8", "a GIF picture"},
        {"RIFF", "a WebP picture"},
        {"II*\0"sv, "a TIFF picture"},
        {"MM\0*"sv, "a TIFF picture"},
        {"%PDF", "a PDF document"},
        {"BM", "a BMP picture"},
        {"PK\3\4", "a spreadsheet or an archive"},
    }};
    const std::string_view start = text_of(bytes).substr(0, 16);
    for (const auto& [signature, name] : signatures) {
        // "BM" may begin a title too, but no text has zeros so soon.
        if (start.starts_with(signature) &&
            (signature.size() > 2 || start.find('\0') != std::string_view::npos)) {
            return fail("this is {}; save the maze as a PNG picture, or as text or CSV", name);
        }
    }
    return {};
}

} // namespace

bool Corrections::is_wall(std::string_view name, bool guess) const {
    const auto known = std::ranges::find(meanings, name, &LegendEntry::name);
    return known != meanings.end() ? known->wall : guess;
}

Result<LevelFile> parse_level(ByteView bytes, const Corrections& corrections) {
    if (looks_like_png(bytes)) {
        const auto image = decode_png(bytes, max_picture_side);
        return image ? read_picture(*image, corrections) : image.error();
    }
    if (const Status known = check_not_foreign(bytes); !known) {
        return known.error();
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
            auto file = format.read(*lines, corrections);
            if (file && !format.name.empty()) {
                file->format = format.name;
            }
            return file;
        }
    }
    return formats::read_drawing(*lines, corrections);
}

std::string level_name_for(const Path& file) {
    return std::string(trimmed(truncated(printable(to_utf8(file.stem())), max_level_name_bytes)));
}

std::string peek_level_name(const Path& file) {
    std::string start(4096, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    const auto lines = formats::decode_lines(bytes_of(start));
    const std::string name = lines && !lines->empty() ? formats::name_in_header(*lines) : "";
    return name.empty() ? level_name_for(file) : name;
}

Result<LevelFile> load_level(const Path& file, const Corrections& corrections) {
    const auto bytes = read_file(file, max_maze_file_bytes);
    if (!bytes) {
        return bytes.error();
    }
    auto loaded = parse_level(*bytes, corrections);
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
