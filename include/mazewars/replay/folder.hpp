// Where replays are kept, and what they are called.
#pragma once

#include "mazewars/base/files.hpp"

#include <chrono>
#include <string>
#include <vector>

namespace mazewars::replay {

[[nodiscard]] Path replay_folder(const Path& data_folder);

/// Such as `2026-03-01-200000-two-rings-3fa9.replay`, in UTC. Only the ASCII letters and digits of
/// `level` are used, so it is a plain name on any system. `salt` tells apart servers that share a
/// folder.
[[nodiscard]] std::string file_name(std::chrono::sys_seconds when, std::string_view level,
                                    std::uint16_t salt);

/// The folder's replays, the newest first. A folder that does not exist has none.
Result<std::vector<Path>> list_replays(const Path& folder);

Status delete_replay(const Path& file);

/// Deletes the oldest until the rest take at most `bytes`. The newest is always kept.
Status prune_replays(const Path& folder, std::uintmax_t bytes);

} // namespace mazewars::replay
