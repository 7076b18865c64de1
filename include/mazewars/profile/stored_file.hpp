// A versioned TOML file that people edit by hand and that several copies of the game may share.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/profile/toml_document.hpp"

#include <functional>

namespace mazewars::profile {

/// The value of `format` in the files that this version writes, and the highest that it reads.
inline constexpr std::int64_t stored_format = 1;
inline constexpr std::size_t max_stored_bytes = 1 << 20;

/// What is wrong with one file, in words for the player.
class Problems {
public:
    static constexpr std::size_t most = 4;

    explicit Problems(Path file) : file_(std::move(file)) {}

    /// Hands `read` each entry but the `format`, and notes those that it refuses.
    void read_each(const TomlDocument& document,
                   const std::function<Status(const TomlEntry&)>& read);
    /// The first `most`, and then a count of the rest, so that they fit a dialog.
    [[nodiscard]] std::vector<Error> errors() const;

private:
    Path file_;
    std::vector<Error> listed_;
    std::size_t count_ = 0;
};

[[nodiscard]] inline bool is_format_line(const TomlEntry& entry) {
    return entry.table.empty() && entry.key == "format";
}

/// A file that does not exist reads as an empty one.
Result<TomlDocument> read_stored(const Path& file);

/// A file of the same form that the game only reads, and that must exist.
Result<TomlDocument> read_versioned(const Path& file, std::size_t max_bytes);

/// Reads, edits and writes the file while other copies of the game wait their turn. One that does
/// not exist starts as `fresh_text`. Nothing is written if `edit` fails or changes nothing.
Status edit_stored(const Path& file, std::string_view fresh_text,
                   const std::function<Status(TomlDocument&)>& edit);

} // namespace mazewars::profile
