#include "mazewars/editor/drafts.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "mazewars/maze/formats.hpp"

namespace mazewars::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view original_header = "draft-of";

Path drafts_folder(const Path& data_folder) {
    return data_folder / "drafts";
}

/// A draft that cannot name its original is still worth having: Save then asks where.
bool can_record(const Level& level, const std::string& path) {
    return printable(trimmed(path)) == path && level.other_headers.size() < max_other_headers &&
           original_header.size() + path.size() <= max_header_bytes;
}

} // namespace

Path new_draft_file(const Path& data_folder) {
    return drafts_folder(data_folder) / fmt::format("{:016x}{}", fresh_seed(), maze_extension);
}

std::vector<Path> draft_files(const Path& data_folder) {
    return newest_first(list_folder(drafts_folder(data_folder)).files);
}

Status save_draft(const Draft& draft) {
    Level level = draft.level;
    if (draft.original && can_record(level, to_utf8(*draft.original))) {
        level.other_headers.emplace_back(original_header, to_utf8(*draft.original));
    }
    return save_level(draft.file, level);
}

Result<Draft> load_draft(const Path& file) {
    auto loaded = load_level(file);
    if (!loaded) {
        return loaded.error();
    }
    Draft draft{file, std::move(loaded->level)};
    if (draft.level.name == to_utf8(file.stem())) {
        draft.level.name.clear();
    }
    auto& headers = draft.level.other_headers;
    if (!headers.empty() && headers.back().first == original_header) {
        draft.original = path_from(headers.back().second);
        headers.pop_back();
    }
    return draft;
}

void remove_draft(const Path& file) {
    // One that stays is only offered again.
    std::error_code ignored;
    fs::remove(file, ignored);
}

} // namespace mazewars::editor
