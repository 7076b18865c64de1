// Copies of unsaved work, from which it is recovered after a crash. Each editor has a file of its
// own, so that two may share a data folder.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/maze/maze.hpp"

#include <optional>
#include <vector>

namespace mazewars::editor {

struct Draft {
    Path file;
    Level level;
    /// The file that the work belongs in, if it had one.
    std::optional<Path> original;
};

[[nodiscard]] Path new_draft_file(const Path& data_folder);

/// The newest first.
[[nodiscard]] std::vector<Path> draft_files(const Path& data_folder);

/// A draft is an ordinary maze file with one more header.
Status save_draft(const Draft& draft);
Result<Draft> load_draft(const Path& file);
void remove_draft(const Path& file);

} // namespace mazewars::editor
