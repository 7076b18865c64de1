// A challenge: a match against bots, with a goal and three medals. docs/challenges.md has its file.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/rules/settings.hpp"

#include <optional>
#include <string>
#include <vector>

namespace mazewars::ladder {

enum class Medal : std::uint8_t { None, Bronze, Silver, Gold };

inline constexpr std::array medals{Medal::Bronze, Medal::Silver, Medal::Gold};

/// As in files: lower case.
[[nodiscard]] std::string_view name_of(Medal medal);

/// The keys of what can be counted of a player in this mode: "hits", "captures".
[[nodiscard]] std::vector<std::string_view> figures_of(ModeId mode);

/// What must be done for any medal.
struct Goal {
    struct Quota {
        std::string figure;
        int least = 0;
    };

    bool win = false;
    /// Unless the match must be won too, an attempt is over once all of these are reached.
    std::vector<Quota> quotas;
    /// An attempt is over when the player has been hit this often. 0 for no limit.
    int lives = 0;

    [[nodiscard]] bool can_fail() const { return win || !quotas.empty(); }
};

/// What one figure must come to for each medal.
struct Grading {
    std::string figure;
    /// If empty, meeting the goal is enough.
    std::optional<int> bronze;
    int silver = 0;
    int gold = 0;

    [[nodiscard]] bool lower_is_better() const { return gold < silver; }
    [[nodiscard]] bool beats(std::int64_t a, std::int64_t b) const {
        return lower_is_better() ? a < b : a > b;
    }
    [[nodiscard]] std::optional<int> mark_for(Medal medal) const;
    [[nodiscard]] Medal medal_for(int value) const;
};

struct Challenge {
    static constexpr std::size_t max_file_bytes = 16 << 10;
    static constexpr std::size_t max_name_bytes = 60;
    static constexpr std::size_t max_about_bytes = 300;

    /// What its progress is stored under.
    std::string key;
    std::string name;
    std::string about;
    /// Empty for a maze that is generated for each attempt.
    std::optional<Level> level;
    /// Empty for whichever the player has chosen.
    std::optional<Role> role;
    MatchSettings settings;
    Goal goal;
    /// Empty for the tutorial, which is only passed.
    std::optional<Grading> grading;
};

/// An error names the file, the line and the cause. Its map is looked for beside it, and then among
/// the levels that a host could choose. It leaves `key` empty.
Result<Challenge> load_challenge(const Path& file, const Path& data_folder);

} // namespace mazewars::ladder
