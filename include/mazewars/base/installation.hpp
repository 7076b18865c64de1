// Which program this is, and where its files are.
#pragma once

#include "mazewars/base/files.hpp"

#include <string_view>

namespace mazewars {

[[nodiscard]] std::string_view program_version();

/// Holds the shipped `maps/` and `fonts/`. Found from the executable, so a tree can be moved.
[[nodiscard]] Path resource_folder();

/// The platform's usual place for what the program stores.
[[nodiscard]] Path default_data_folder();

} // namespace mazewars
