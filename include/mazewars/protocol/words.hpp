// The text that players write, and its limits. Clients check early to explain; the server decides.
#pragma once

#include "mazewars/base/result.hpp"

#include <string>
#include <string_view>

namespace mazewars::protocol {

inline constexpr std::size_t max_name_characters = 20;
inline constexpr std::size_t max_name_bytes = 80;
/// Of a server or a level.
inline constexpr std::size_t max_title_bytes = 120;
inline constexpr std::size_t max_chat_bytes = 400;
inline constexpr std::size_t max_password_bytes = 128;

/// A player's name as it will be shown: normalised, and with its spaces tidied. Refuses one that is
/// empty or too long, or that holds characters which are invisible or act on the text around them.
Result<std::string> clean_name(std::string_view typed);

/// Whether a reader could take one name for the other.
[[nodiscard]] bool look_alike(std::string_view a, std::string_view b);

/// One printable line of at most `max_bytes`, with no space at either end.
[[nodiscard]] std::string clean_line(std::string_view typed, std::size_t max_bytes);

} // namespace mazewars::protocol
