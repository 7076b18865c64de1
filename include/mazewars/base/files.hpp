#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/base/result.hpp"

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace mazewars {

using Path = std::filesystem::path;

/// Paths cross the program as UTF-8, whatever the system's own encoding.
[[nodiscard]] Path path_from(std::string_view utf8);
[[nodiscard]] std::string to_utf8(const Path& path);

/// In any letter case. `extension` has its dot and is in lower case.
[[nodiscard]] bool has_extension(const Path& file, std::string_view extension);

/// The whole file. One over `limit` bytes is refused unread. If it does not begin with `signature`,
/// only its first block is given.
Result<Bytes> read_file(const Path& path, std::size_t limit, std::string_view signature = {});

enum class Readers { Anyone, OwnerOnly };

/// Replaces the file, making its folder if need be. Through a crash or a full disk it holds
/// either all of the old contents or all of the new. The hidden draft that a crash leaves is
/// removed by the first write to that folder a day later.
Status write_file(const Path& path, ByteView contents, Readers readers = Readers::Anyone);

/// As `write_file`, but a file that exists is left as it is: of several programs that make one at
/// the same moment, all then read the same.
Status create_file(const Path& path, ByteView contents, Readers readers = Readers::Anyone);

/// Adds to the end of the file, making it and its folder if need be.
Status append_file(const Path& path, ByteView contents);

/// As `append_file`, on a line of its own even if the last one was cut short.
Status append_line(const Path& path, std::string_view line);

/// Runs `change` while no other program that asks the same way can. The lock is a file beside it.
Status with_file_locked(const Path& path, const std::function<Status()>& change);

/// By when each was last written.
[[nodiscard]] std::vector<Path> newest_first(std::vector<Path> files);

} // namespace mazewars
