// A match option, declared once. Its flag, its key in server.toml and in the player's settings, its
// row in the lobby and its field on the wire are all made from this.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace mazewars {

struct MatchSettings;

/// What an automatic option is fitted to, as a match begins.
struct MatchSize {
    int players = 0;
    /// 0 for none.
    int teams = 0;
    int floor_cells = 0;
};

/// Every option's value is a whole number.
struct OptionSpec {
    static constexpr std::string_view automatic_name = "auto";

    enum class Kind : std::uint8_t {
        Number,
        /// Written in minutes, and held in seconds.
        Minutes,
        /// 0 or 1.
        Switch,
        /// Written as one of `names`, and held as its place there.
        Choice,
    };

    /// As in server.toml. The flag is the same with hyphens. No two options share one.
    std::string_view key;
    /// As in the lobby.
    std::string_view label;
    /// A sentence or two, for `--help` and the lobby's tooltip.
    std::string_view help;
    Kind kind = Kind::Number;
    int low = 0;
    int high = 1;
    /// The default of a mode's option. The engine's are those of MatchSettings.
    int usual = 0;
    /// How far one click in the lobby moves it.
    int step = 1;
    /// If given, 0 is allowed too, and this is the lobby's word for it.
    std::string_view zero;
    /// The words for the values from `low` to `high`. A Number may have them for the lobby.
    std::span<const std::string_view> names;
    /// It sets how far off the mode's goal is.
    bool goal = false;
    /// If given, 0 is written as "auto", and each match takes its value from this.
    int (*automatic)(const MatchSize&) = nullptr;

    /// A Switch's flag, which gives the opposite of its default. With none, only the menus set it.
    std::string_view flag;
    /// Its key in the player's settings, if that is not `key`.
    std::string_view profile_key;
    /// Where an option of the engine is kept. A mode's has neither, and is in
    /// `MatchRules::options`.
    int (*get)(const MatchSettings&) = nullptr;
    void (*set)(MatchSettings&, int) = nullptr;

    [[nodiscard]] constexpr bool allows(std::int64_t value) const {
        return (value >= low && value <= high) || (value == 0 && !zero.empty());
    }
    /// Whether it may be written in digits.
    [[nodiscard]] constexpr bool allows_written(std::int64_t value) const {
        return allows(value) && (value != 0 || automatic == nullptr);
    }
    /// The value of a Choice or of "auto", whatever the letter case.
    [[nodiscard]] std::optional<int> named(std::string_view name) const;
    /// What may be written, to follow "it needs": "a whole number from 2 to 4, or 0".
    [[nodiscard]] std::string expected() const;
};

} // namespace mazewars
