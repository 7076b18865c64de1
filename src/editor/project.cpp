#include "mazewars/editor/project.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/maze/analysis.hpp"

namespace mazewars::editor {
namespace {

namespace fs = std::filesystem;

constexpr Duration autosave_delay = 2s;

bool same_file(const Path& a, const Path& b) {
    std::error_code absent;
    return fs::equivalent(a, b, absent);
}

Path absolute_path(const Path& file) {
    std::error_code error;
    const Path path = fs::absolute(file, error);
    return error ? file : path;
}

} // namespace

Project::Project(const Path& data_folder, Path shipped_folder)
    : bench_({blank_maze(usual_size.x, usual_size.y)}), shipped_folder_(std::move(shipped_folder)),
      saved_(level()), draft_file_(new_draft_file(data_folder)) {}

Project::~Project() {
    if (const Status kept = write_draft(); !kept) {
        log::write(log::Severity::Warning, kept.error().message);
    }
}

std::string Project::title() const {
    return level().name.empty() ? "Untitled" : level().name;
}

bool Project::unsaved() const {
    return saved_ != level();
}

bool Project::would_replace(const Path& file) const {
    std::error_code absent;
    const auto written_at = fs::last_write_time(file, absent);
    return !absent && !(file_ && same_file(file, *file_) && written_at == saved_at_);
}

void Project::mark_saved(std::optional<Path> file) {
    std::error_code absent;
    file_ = file ? absolute_path(*file) : file;
    saved_at_ = file_ ? fs::last_write_time(*file_, absent) : fs::file_time_type{};
    abandon();
}

void Project::abandon() {
    saved_ = level();
    remove_draft(draft_file_);
    drafted_revision_.reset();
}

void Project::start_new(std::optional<Path> file, Cell size) {
    Level level{blank_maze(size.x, size.y)};
    level.name = file ? level_name_for(*file) : "";
    bench_.open(std::move(level));
    borrowed_name_ = this->level().name;
    mark_saved(std::move(file));
}

Result<LevelFile> Project::open(const Path& file, const Corrections& corrections) {
    auto contents = load_level(file, corrections);
    if (!contents) {
        return contents.error();
    }
    const bool shipped = same_file(absolute_path(file).parent_path(), shipped_folder_);
    contents->level.maze = cropped_to(contents->level.maze, contents->marks);
    bench_.open(contents->level);
    borrowed_name_ = shipped ? level().name : level_name_for(file);
    mark_saved(contents->format == native_format && !shipped ? std::optional(file) : std::nullopt);
    return contents;
}

Status Project::save(const Path& file) {
    bench_.release();
    Level named = level();
    const bool borrows_name = named.name.empty() || named.name == borrowed_name_;
    if (borrows_name) {
        named.name = level_name_for(file);
    }
    if (Status written = save_level(file, named); !written) {
        return written;
    }
    if (borrows_name) {
        borrowed_name_ = named.name;
    }
    bench_.rename(std::move(named.name), std::move(named.author));
    mark_saved(file);
    return {};
}

Status Project::recover(const Draft& draft) {
    bench_.open(draft.level);
    borrowed_name_ = draft.original ? level_name_for(*draft.original) : "";
    mark_saved(draft.original);
    saved_.reset();
    // If the original was saved after the draft was made, replacing it must be asked about.
    if (std::error_code absent; saved_at_ > fs::last_write_time(draft.file, absent)) {
        saved_at_ = {};
    }
    Status kept = write_draft();
    if (kept) {
        remove_draft(draft.file);
    }
    return kept;
}

Status Project::write_draft() {
    draft_due_.reset();
    drafted_revision_ = bench_.document().revision();
    if (!unsaved()) {
        remove_draft(draft_file_);
        return {};
    }
    return save_draft({draft_file_, level(), file_});
}

std::optional<Status> Project::autosave(Instant now) {
    if (!draft_due_) {
        draft_due_ = now + autosave_delay;
    }
    if (now < *draft_due_ || bench_.in_stroke()) {
        return std::nullopt;
    }
    draft_due_.reset();
    // Another editor on the same data folder may have taken or discarded the draft.
    std::error_code absent;
    const bool current = drafted_revision_ == bench_.document().revision() &&
                         fs::exists(draft_file_, absent) == unsaved();
    return current ? std::nullopt : std::optional(write_draft());
}

} // namespace mazewars::editor
