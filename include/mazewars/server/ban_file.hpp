// Bans on disk: a line of text for each, which an administrator may edit while no server runs.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/server/config.hpp"

namespace mazewars::server {

[[nodiscard]] Path bans_file(const Path& data_folder);

/// A file that does not exist holds none.
Result<std::vector<Ban>> load_bans(const Path& file);

/// Stores what differs between `before` and `after`, so that servers which share the file keep one
/// another's bans. Comments stay. A file that cannot be read is left as it is.
Status store_bans(const Path& file, const std::vector<Ban>& before, const std::vector<Ban>& after);

} // namespace mazewars::server
