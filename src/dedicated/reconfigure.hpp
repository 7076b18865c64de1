// Changing what a running server was configured with. A mistake changes nothing.
#pragma once

#include "dedicated/console.hpp"

namespace mazewars::dedicated {

/// `setting` is a key of the configuration file, and its value after a space or "=".
Result<std::string> set_key(std::string_view setting, const Console& console);

Result<std::string> reload_config(const Console& console);

} // namespace mazewars::dedicated
