#include "mazewars/base/files.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/base/text.hpp"

#include <fcntl.h>
#include <unistd.h>
#ifdef _WIN32
#include <sys/locking.h>
#else
#include <sys/file.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <memory>
#include <system_error>

namespace mazewars {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

File open_file(const Path& path, std::string_view mode) {
    const Path::string_type native_mode(mode.begin(), mode.end());
#ifdef _WIN32
    return File(_wfopen(path.c_str(), native_mode.c_str()));
#else
    return File(std::fopen(path.c_str(), native_mode.c_str()));
#endif
}

std::error_code last_error() {
    return {errno, std::generic_category()};
}

Error cannot(std::string_view verb, const Path& path, std::error_code cause) {
    return fail("cannot {} {}: {}", verb, to_utf8(path), cause.message());
}

std::error_code make_folder_of(const Path& path) {
    std::error_code error;
    if (path.has_parent_path()) {
        fs::create_directories(path.parent_path(), error);
    }
    return error;
}

std::error_code put(std::FILE* file, ByteView contents) {
    const bool written =
        contents.empty() || std::fwrite(contents.data(), contents.size(), 1, file) == 1;
    return written && std::fflush(file) == 0 ? std::error_code{} : last_error();
}

#ifndef _WIN32
bool sync_descriptor(int descriptor) {
#ifdef F_FULLFSYNC
    // On macOS fsync leaves the data in the drive's cache. Network disks offer nothing better.
    if (fcntl(descriptor, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync(descriptor) == 0;
}
#endif

std::error_code sync_to_disk(std::FILE* file) {
#ifdef _WIN32
    return _commit(_fileno(file)) == 0 ? std::error_code{} : last_error();
#else
    return sync_descriptor(fileno(file)) ? std::error_code{} : last_error();
#endif
}

/// Makes a rename outlast a power cut, where the system offers a way.
void sync_folder_of([[maybe_unused]] const Path& path) {
#ifndef _WIN32
    if (const int folder = open(path.parent_path().c_str(), O_RDONLY); folder >= 0) {
        sync_descriptor(folder);
        close(folder);
    }
#endif
}

/// A secret's file is never open to others, even while it is empty: whoever opened it then could
/// read it later.
File open_new(const Path& path, [[maybe_unused]] Readers readers) {
#ifdef _WIN32
    return open_file(path, "wb");
#else
    const int made = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                          readers == Readers::OwnerOnly ? 0600 : 0666);
    return File(made < 0 ? nullptr : fdopen(made, "wb"));
#endif
}

std::error_code write_new(const Path& path, ByteView contents, Readers readers) {
    const File file = open_new(path, readers);
    const std::error_code error = file ? put(file.get(), contents) : last_error();
    return error ? error : sync_to_disk(file.get());
}

std::error_code replace_with(const Path& draft, const Path& target) {
    std::error_code error;
    fs::rename(draft, target, error);
    return error;
}

/// A link, unlike a rename, fails if its name is taken. Some file systems have no links.
std::error_code place_unless_taken(const Path& draft, const Path& target) {
    std::error_code error;
    fs::create_hard_link(draft, target, error);
    return error && !fs::exists(target, error) ? replace_with(draft, target) : std::error_code{};
}

constexpr std::string_view draft_prefix = ".mazewars-";
constexpr std::string_view draft_suffix = ".tmp";

/// Removes the drafts of programs that were killed while saving. One that another copy of the game
/// is still writing is far younger.
void sweep_drafts(const Path& folder) {
    constexpr std::chrono::hours abandoned_after(24);
    std::error_code unlisted;
    for (fs::directory_iterator entry(folder, unlisted); entry != fs::directory_iterator();
         entry.increment(unlisted)) {
        const std::string name = to_utf8(entry->path().filename());
        if (!name.starts_with(draft_prefix) || !name.ends_with(draft_suffix)) {
            continue;
        }
        std::error_code gone;
        const fs::file_time_type written = entry->last_write_time(gone);
        if (!gone && written < fs::file_time_type::clock::now() - abandoned_after) {
            fs::remove(entry->path(), gone);
        }
    }
}

/// Writes a draft beside `path`, and has `place` give it that name once it is whole.
Status write_by_draft(const Path& path, ByteView contents, Readers readers,
                      std::error_code (*place)(const Path& draft, const Path& target)) {
    // Following links first keeps a linked file linked.
    std::error_code error;
    const Path target = fs::weakly_canonical(fs::absolute(path, error), error);
    const Path draft =
        target.parent_path() / fmt::format("{}{:x}{}", draft_prefix, fresh_seed(), draft_suffix);
    if (!error) {
        error = make_folder_of(target);
    }
    if (!error) {
        sweep_drafts(target.parent_path());
        error = write_new(draft, contents, readers);
    }
    if (!error) {
        error = place(draft, target);
    }
    std::error_code gone_already;
    fs::remove(draft, gone_already);
    if (error) {
        return cannot("write", path, error);
    }
    sync_folder_of(target);
    return {};
}

} // namespace

Path path_from(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

std::string to_utf8(const Path& path) {
    const std::u8string utf8 = path.u8string();
    return {utf8.begin(), utf8.end()};
}

bool has_extension(const Path& file, std::string_view extension) {
    return fold_case(to_utf8(file.extension())) == extension;
}

Result<Bytes> read_file(const Path& path, std::size_t limit, std::string_view signature) {
    const auto too_large = [&] {
        return fail("cannot read {}: it is over the limit of {} bytes", to_utf8(path), limit);
    };
    std::error_code no_size;
    const auto size = fs::file_size(path, no_size);
    if (!no_size && size > limit) {
        return too_large();
    }
    const File file = open_file(path, "rb");
    if (!file) {
        return cannot("read", path, last_error());
    }
    // A pipe has no size, so the limit is checked while reading too.
    Bytes bytes;
    std::array<std::uint8_t, 16384> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (bytes.size() + count > limit) {
            return too_large();
        }
        bytes.insert(bytes.end(), block.data(), block.data() + count);
        if (!text_of(bytes).starts_with(signature)) {
            break;
        }
        bytes.reserve(no_size ? 0 : static_cast<std::size_t>(size));
    }
    if (std::ferror(file.get()) != 0) {
        return cannot("read", path, last_error());
    }
    return bytes;
}

Status write_file(const Path& path, ByteView contents, Readers readers) {
    // A device or a pipe is written to, never replaced.
    std::error_code absent;
    return fs::is_other(fs::status(path, absent))
               ? append_file(path, contents)
               : write_by_draft(path, contents, readers, replace_with);
}

Status create_file(const Path& path, ByteView contents, Readers readers) {
    return write_by_draft(path, contents, readers, place_unless_taken);
}

Status append_file(const Path& path, ByteView contents) {
    std::error_code error = make_folder_of(path);
    if (!error) {
        const File file = open_file(path, "ab");
        error = file ? put(file.get(), contents) : last_error();
    }
    return error ? Status{cannot("write", path, error)} : Status{};
}

Status append_line(const Path& path, std::string_view line) {
    std::error_code absent;
    const File file = fs::is_regular_file(path, absent) ? open_file(path, "rb") : nullptr;
    const bool cut_short =
        file && std::fseek(file.get(), -1, SEEK_END) == 0 && std::fgetc(file.get()) != '\n';
    return append_file(path, bytes_of(fmt::format("{}{}\n", cut_short ? "\n" : "", line)));
}

Status with_file_locked(const Path& path, const std::function<Status()>& change) {
    const Path lock = Path(path).concat(".lock");
    const File file = make_folder_of(lock) ? nullptr : open_file(lock, "ab");
#ifdef _WIN32
    const bool locked = file && _locking(_fileno(file.get()), _LK_LOCK, 1) == 0;
#else
    const bool locked = file && flock(fileno(file.get()), LOCK_EX) == 0;
#endif
    return locked ? change() : cannot("write", path, last_error());
}

std::vector<Path> newest_first(std::vector<Path> files) {
    // Each time is read once, as a file may change during the sort.
    std::vector<std::pair<fs::file_time_type, Path>> dated;
    for (Path& file : files) {
        std::error_code gone;
        const fs::file_time_type written = fs::last_write_time(file, gone);
        dated.emplace_back(written, std::move(file));
    }
    std::sort(dated.rbegin(), dated.rend());
    std::ranges::transform(dated, files.begin(), [](auto& one) { return std::move(one.second); });
    return files;
}

} // namespace mazewars
