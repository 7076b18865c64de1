#pragma once

#include <string>
#include <string_view>

namespace mazewars {

/// What toml++ says of a syntax error, which it words for programmers, with a remedy for the usual
/// slips.
[[nodiscard]] std::string toml_mistake(std::string_view description);

} // namespace mazewars
