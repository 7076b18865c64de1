// A match option as a TOML file writes it: server.toml, or a challenge.
#pragma once

#include "mazewars/base/result.hpp"
#include "mazewars/rules/option.hpp"

namespace mazewars {

/// `std::monostate` stands for any other kind of value.
using WrittenValue = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

/// The value of an option of Minutes. It rounds up, since no seconds at all would mean no limit.
[[nodiscard]] int seconds_in(double minutes);

/// An error begins with "it needs".
Result<int> read_option(const OptionSpec& option, const WrittenValue& written);

} // namespace mazewars
