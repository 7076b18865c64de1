// zlib's format, for the parts of a message that are large and regular.
#pragma once

#include "mazewars/base/bytes.hpp"

#include <optional>

namespace mazewars::protocol {

[[nodiscard]] Bytes deflated(ByteView bytes);

/// Nothing unless `bytes` are exactly one stream, which holds at most `most` bytes.
[[nodiscard]] std::optional<Bytes> inflated(ByteView bytes, std::size_t most);

} // namespace mazewars::protocol
