// The dedicated server's commands.
#pragma once

#include "mazewars/server/hosting.hpp"

namespace mazewars::dedicated {

/// Carries out one typed line and gives the reply, which is empty for a blank line. Files are read
/// on the calling thread.
Result<std::string> obey(std::string_view line, server::Hosting& hosting, const Path& data_folder);

} // namespace mazewars::dedicated
