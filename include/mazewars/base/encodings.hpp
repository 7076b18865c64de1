#pragma once

#include "mazewars/base/bytes.hpp"

#include <string>

namespace mazewars {

/// A text file as an editor saved it (UTF-8, UTF-16 or Windows-1252), in UTF-8 with no byte-order
/// mark. What stands for no character becomes U+FFFD.
[[nodiscard]] std::string decode_text(ByteView bytes);

} // namespace mazewars
