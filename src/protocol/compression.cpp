#include "protocol/compression.hpp"

#include <zlib.h>

#include <new>

namespace mazewars::protocol {

Bytes deflated(ByteView bytes) {
    // The server does this within a tick, and higher levels gain little on a maze.
    constexpr int level = 3;
    const auto given = static_cast<uLong>(bytes.size());
    uLongf size = compressBound(given);
    Bytes out(size);
    // With that much room it can only run out of memory.
    if (compress2(out.data(), &size, bytes.data(), given, level) != Z_OK) {
        throw std::bad_alloc();
    }
    out.resize(size);
    return out;
}

std::optional<Bytes> inflated(ByteView bytes, std::size_t most) {
    Bytes out(most);
    auto size = static_cast<uLongf>(most);
    auto read = static_cast<uLong>(bytes.size());
    if (uncompress2(out.data(), &size, bytes.data(), &read) != Z_OK || read != bytes.size()) {
        return std::nullopt;
    }
    out.resize(size);
    return out;
}

} // namespace mazewars::protocol
