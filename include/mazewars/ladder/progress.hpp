// What a player has earned: medals, bests and lifetime figures, and the file that keeps them.
#pragma once

#include "mazewars/ladder/challenge.hpp"

#include <map>

namespace mazewars::ladder {

/// All that a player has earned, or only what one match brought. Two merge to the same result in
/// either order, so several copies of the game can each add theirs to one file.
struct Progress {
    using Figures = std::map<std::string, std::int64_t, std::less<>>;

    /// No figure goes past this, either way.
    static constexpr std::int64_t most = 1'000'000'000'000;

    /// Of all matches, such as "hits"; of a mode's, "flag/wins"; or a challenge's, "duel/attempts".
    Figures totals;
    /// Records. A challenge's is under its key and its figure: "duel/seconds".
    Figures highest;
    Figures lowest;
    /// By challenge.
    std::map<std::string, Medal, std::less<>> medals;

    void merge(const Progress& other);

    [[nodiscard]] std::int64_t total(std::string_view key) const;
    [[nodiscard]] Medal medal_in(const Challenge& challenge) const;
    [[nodiscard]] std::optional<std::int64_t> best_in(const Challenge& challenge) const;

    friend bool operator==(const Progress&, const Progress&) = default;
};

/// The key of a mode's or a challenge's own figure.
[[nodiscard]] std::string key_of(std::string_view owner, std::string_view figure);

/// Keeps the progress in `progress.toml`. While that cannot be changed, because it is damaged or
/// from a newer version, what is earned goes to `progress-spare.toml`. The two are read as one.
class ProgressStore {
public:
    explicit ProgressStore(const Path& data_folder);

    /// With whatever is not saved yet.
    [[nodiscard]] const Progress& progress() const { return progress_; }

    /// Takes in what other copies of the game have stored. Gives what is wrong with the files.
    [[nodiscard]] std::vector<Error> reload();

    /// It touches no file.
    void add(const Progress& earned);
    /// If something was added since it last tried.
    Status save_if_due() { return due_ ? save() : Status{}; }
    /// What it cannot save is kept for the next time. It waits for the disk.
    Status save();

private:
    std::array<Path, 2> files_;
    Progress progress_;
    Progress unsaved_;
    bool due_ = false;
};

} // namespace mazewars::ladder
