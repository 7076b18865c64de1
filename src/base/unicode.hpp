// What the text functions share of utf8proc.
#pragma once

#include <utf8proc.h>

#include <string>
#include <string_view>

namespace mazewars {

/// `text` normalised by the given UTF8PROC_ options. Malformed bytes become U+FFFD first.
[[nodiscard]] std::string normalised(std::string_view text, int options);

} // namespace mazewars
