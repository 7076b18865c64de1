#include "mazewars/replay/folder.hpp"

#include "mazewars/base/text.hpp"

namespace mazewars::replay {
namespace {

constexpr std::string_view replay_extension = ".replay";

/// Its words of ASCII letters and digits, each after a hyphen.
std::string plain_words(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::string words;
    bool in_word = false;
    for (const char c : fold_case(text)) {
        const bool plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
        if (plain && words.size() < longest) {
            words += in_word ? std::string(1, c) : std::string{'-', c};
        }
        in_word = plain;
    }
    return words;
}

} // namespace

Path replay_folder(const Path& data_folder) {
    return data_folder / "replays";
}

std::string file_name(std::chrono::sys_seconds when, std::string_view level, std::uint16_t salt) {
    const auto day = std::chrono::floor<std::chrono::days>(when);
    const std::chrono::year_month_day date(day);
    const std::chrono::hh_mm_ss time(when - day);
    return fmt::format("{:04}-{:02}-{:02}-{:02}{:02}{:02}{}-{:04x}{}", int{date.year()},
                       unsigned{date.month()}, unsigned{date.day()}, time.hours().count(),
                       time.minutes().count(), time.seconds().count(), plain_words(level), salt,
                       replay_extension);
}

Result<std::vector<Path>> list_replays(const Path& folder) {
    namespace fs = std::filesystem;
    std::vector<Path> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code ignored;
        if (has_extension(entry->path(), replay_extension) && entry->is_regular_file(ignored)) {
            files.push_back(entry->path());
        }
    }
    if (error && error != std::errc::no_such_file_or_directory) {
        return fail("cannot list {}: {}", to_utf8(folder), error.message());
    }
    return newest_first(std::move(files));
}

Status prune_replays(const Path& folder, std::uintmax_t bytes) {
    const auto files = list_replays(folder);
    if (!files) {
        return files.error();
    }
    std::uintmax_t total = 0;
    for (const Path& file : *files) {
        std::error_code gone;
        const std::uintmax_t size = std::filesystem::file_size(file, gone);
        total += gone ? 0 : size;
        if (total > bytes && file != files->front()) {
            if (Status deleted = delete_replay(file); !deleted) {
                return deleted;
            }
        }
    }
    return {};
}

Status delete_replay(const Path& file) {
    std::error_code error;
    std::filesystem::remove(file, error);
    return error ? fail("cannot delete {}: {}", to_utf8(file), error.message()) : Status{};
}

} // namespace mazewars::replay
