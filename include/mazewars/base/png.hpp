#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/base/image.hpp"
#include "mazewars/base/result.hpp"

namespace mazewars {

[[nodiscard]] bool looks_like_png(ByteView bytes);

/// Refuses a picture with a side over `max_side` by its header, before spending memory on it.
Result<Image> decode_png(ByteView bytes, int max_side);

/// An opaque picture: alpha is left out.
Result<Bytes> encode_png(const Image& image);

} // namespace mazewars
