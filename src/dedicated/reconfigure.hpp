// Changing what a running server was configured with. A mistake changes nothing.
#pragma once

#include "dedicated/console.hpp"

namespace mazewars::dedicated {

/// `setting` is a key of the configuration file, and its value.
Result<std::string> set_key(const std::string& setting, const Console& console);

Result<std::string> reload_config(const Console& console);

} // namespace mazewars::dedicated
