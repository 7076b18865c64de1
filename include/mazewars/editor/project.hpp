// The work in hand and the file that it belongs in.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/base/time.hpp"
#include "mazewars/editor/drafts.hpp"
#include "mazewars/editor/workbench.hpp"
#include "mazewars/maze/formats.hpp"

#include <optional>
#include <string>

namespace mazewars::editor {

/// Opening or saving, if it fails, changes nothing. Work that is unsaved when the project ends,
/// unless it was abandoned, is left as a draft.
class Project {
public:
    static constexpr Cell usual_size{21, 21};

    /// Starts with a blank maze. Levels in `shipped_folder` can be opened but are saved elsewhere.
    Project(const Path& data_folder, Path shipped_folder);
    ~Project();
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;

    [[nodiscard]] Workbench& bench() { return bench_; }
    [[nodiscard]] const Workbench& bench() const { return bench_; }
    [[nodiscard]] const Level& level() const { return bench_.document().level(); }
    /// The level's name, or "Untitled".
    [[nodiscard]] std::string title() const;

    /// None for a new maze, a shipped one or one read from another format.
    [[nodiscard]] const std::optional<Path>& file() const { return file_; }
    [[nodiscard]] bool unsaved() const;
    /// Whether saving to `file` would replace something other than what this project last read
    /// from it or wrote to it.
    [[nodiscard]] bool would_replace(const Path& file) const;

    /// A blank maze, to be saved in `file` if one is given.
    void start_new(std::optional<Path> file = {}, Cell size = usual_size);

    /// Gives how the file was read.
    Result<LevelFile> open(const Path& file, const Corrections& corrections = {});
    /// A level that was never named apart from its file takes the new file's name.
    Status save(const Path& file);

    /// Takes over the draft, which is removed once this project has made its own.
    Status recover(const Draft& draft);
    /// The unsaved work is not wanted, so it leaves no draft.
    void abandon();
    /// Call often. Every two seconds, between strokes, brings the draft up to date.
    /// Gives nothing if there was nothing to do.
    [[nodiscard]] std::optional<Status> autosave(Instant now);
    /// Does so at once.
    Status write_draft();

private:
    void mark_saved(std::optional<Path> file);

    Workbench bench_;
    Path shipped_folder_;
    std::optional<Path> file_;
    /// What saving or opening last left in the file; nothing for recovered work.
    std::optional<Level> saved_;
    std::filesystem::file_time_type saved_at_;
    /// A name that came with the file, not from the player.
    std::string borrowed_name_;

    Path draft_file_;
    std::optional<std::uint64_t> drafted_revision_;
    std::optional<Instant> draft_due_;
};

} // namespace mazewars::editor
