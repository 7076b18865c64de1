// Making and comparing secrets.
#pragma once

#include "mazewars/base/bytes.hpp"

namespace mazewars::net {

/// Fills `bytes` from the system's secure source.
void fill_random(std::span<std::uint8_t> bytes);
[[nodiscard]] Bytes random_bytes(std::size_t count);

/// Compares tokens or passwords without leaking, through timing, where they differ.
[[nodiscard]] bool same_secret(ByteView a, ByteView b);

} // namespace mazewars::net
