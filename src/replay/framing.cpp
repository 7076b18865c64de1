#include "replay/format.hpp"

#include <zlib.h>

namespace mazewars::replay {
namespace {

constexpr std::size_t header_bytes = 12;
/// The last second of the year 9999.
constexpr std::uint64_t latest_date = 253'402'300'799;

std::uint32_t crc32_of(ByteView bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, bytes.data(), bytes.size()));
}

void put_bytes(Bytes& out, ByteView bytes) {
    out.insert(out.end(), bytes.begin(), bytes.end());
}

void put_number(Bytes& out, std::uint64_t number, int size) {
    for (int byte = 0; byte < size; ++byte) {
        out.push_back(static_cast<std::uint8_t>(number >> (8 * byte)));
    }
}

/// `rest` holds at least `size` bytes.
std::uint64_t take_number(ByteView& rest, int size) {
    std::uint64_t number = 0;
    for (int byte = 0; byte < size; ++byte) {
        number |= std::uint64_t{rest[byte]} << (8 * byte);
    }
    rest = rest.subspan(size);
    return number;
}

void put_block(Bytes& out, ByteView contents) {
    put_number(out, contents.size(), 4);
    put_number(out, crc32_of(contents), 4);
    put_bytes(out, contents);
}

std::optional<ByteView> take_block(ByteView& rest) {
    if (rest.size() < 8) {
        return std::nullopt;
    }
    const auto size = static_cast<std::size_t>(take_number(rest, 4));
    const std::uint64_t crc = take_number(rest, 4);
    if (size > rest.size() || size > max_chunk_bytes || crc32_of(rest.first(size)) != crc) {
        return std::nullopt;
    }
    const ByteView contents = rest.first(size);
    rest = rest.subspan(size);
    return contents;
}

} // namespace

void put_header(Bytes& out, const FileHeader& header) {
    put_bytes(out, bytes_of(file_signature));
    put_number(out, header.version, 4);
    Bytes contents;
    put_number(contents, static_cast<std::uint64_t>(header.recorded_at.time_since_epoch().count()),
               8);
    put_number(contents, static_cast<std::uint64_t>(header.start.count()), 4);
    put_block(out, contents);
}

Result<FileHeader> take_header(ByteView& rest) {
    const Error cut = fail("the recording is cut short or damaged before its first moment");
    if (!file_signature.starts_with(text_of(rest).substr(0, file_signature.size()))) {
        return fail("this is not a Maze Wars replay");
    }
    if (rest.size() < file_signature.size() + 4) {
        return cut;
    }
    rest = rest.subspan(file_signature.size());
    const auto version = static_cast<std::uint32_t>(take_number(rest, 4));
    if (version > format_version) {
        return fail("this replay has format {}, from a newer version; update the game to play it",
                    version);
    }
    std::optional<ByteView> contents = take_block(rest);
    if (version == 0 || !contents || contents->size() != header_bytes) {
        return cut;
    }
    const std::uint64_t date = take_number(*contents, 8);
    const Tick start(static_cast<std::int32_t>(take_number(*contents, 4)));
    if (date > latest_date || std::chrono::abs(start) > Tick(max_tick / 2)) {
        return cut;
    }
    return FileHeader{std::chrono::sys_seconds(std::chrono::seconds(date)), start, version};
}

void put_chunk(Bytes& out, const Chunk& chunk) {
    Bytes contents;
    put_number(contents, chunk.ticks, 1);
    put_number(contents, chunk.events.size(), 4);
    put_bytes(contents, chunk.events);
    put_bytes(contents, chunk.views);
    put_block(out, contents);
}

std::optional<Chunk> take_chunk(ByteView& rest) {
    std::optional<ByteView> contents = take_block(rest);
    if (!contents || contents->size() < 5) {
        return std::nullopt;
    }
    const auto ticks = static_cast<std::size_t>(take_number(*contents, 1));
    const auto event_bytes = static_cast<std::size_t>(take_number(*contents, 4));
    if (ticks == 0 || ticks > chunk_ticks || event_bytes > contents->size()) {
        return std::nullopt;
    }
    return Chunk{ticks, contents->first(event_bytes), contents->subspan(event_bytes)};
}

} // namespace mazewars::replay
