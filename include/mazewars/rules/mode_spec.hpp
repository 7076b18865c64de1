// What everyone knows of a game mode. Its rules are a `sim::Mode`, its bots a `bots::Strategy` and
// its screen a `hud::ModeHud`; docs/architecture.md shows how the four fit together.
#pragma once

#include "mazewars/base/fixed.hpp"
#include "mazewars/rules/mode_list.hpp"
#include "mazewars/rules/option.hpp"
#include "mazewars/rules/scoring.hpp"

#include <array>

namespace mazewars {

struct Level;

/// A place in MAZEWARS_ALL_MODES. Whatever is stored names the mode instead.
enum class ModeId : std::uint8_t {};

#define MAZEWARS_MODE_NAME(name) std::string_view(#name),
/// Of the modes that a host may choose, which come first.
inline constexpr std::array mode_names{MAZEWARS_MODES(MAZEWARS_MODE_NAME)};
inline constexpr std::array all_mode_names{MAZEWARS_ALL_MODES(MAZEWARS_MODE_NAME)};
#undef MAZEWARS_MODE_NAME

struct EntityKind {
    enum class Visibility : std::uint8_t {
        /// To its own side, and to whoever may see the place where it is.
        InSight,
        Everywhere,
        /// To `Entity::player` alone.
        Private,
    };

    Visibility visibility = Visibility::InSight;
    /// How near to it another side's shot must pass to strike it. Zero if shots go through.
    Fixed radius;
};

/// A column of the leaderboard and of the results, which counts a player's Awards of one cause.
struct Column {
    std::uint8_t cause = 0;
    /// As in JSON.
    std::string_view key;
    /// At most seven letters fit.
    std::string_view title;
    /// A cause that is taken away, for a count of what the player has now. `query` gives those.
    std::optional<std::uint8_t> less;

    [[nodiscard]] int count_in(const Tally& tally) const {
        return tally.awards.at(cause) - (less ? tally.awards.at(*less) : 0);
    }
};

struct ModeSpec {
    /// The rules in one line.
    std::string_view summary;
    /// With fewer chosen, a match has this many.
    int least_teams = 0;
    /// What a side's score counts, in the singular.
    std::string_view score_unit = "point";
    std::span<const OptionSpec> options;
    /// By `Entity::kind`.
    std::span<const EntityKind> entity_kinds;
    std::span<const Column> columns;
    /// A person who leaves a match has their side played by a bot until they are back.
    bool stand_ins = false;
    /// A maze is generated as if for this many times the players.
    int maze_scale = 1;
    /// With fewer players it is left out of the vote on the next game.
    int best_from_players = 2;
    /// The mode gives each player their role, and there are no teams.
    bool deals_roles = false;
    /// Those who have this role are team-mates for as long as they have it.
    std::optional<Role> allied_role;
    /// A spectator has seen too much to join the match under way.
    bool spoiled_by_watching = false;
    /// The only level that it can be played on, if it has one.
    const Level& (*own_level)() = nullptr;

    [[nodiscard]] bool allies(Role a, Role b) const { return a == b && a == allied_role; }
};

[[nodiscard]] const ModeSpec& spec_of(ModeId mode);
[[nodiscard]] std::string_view name_of(ModeId mode);
[[nodiscard]] std::optional<ModeId> mode_named(std::string_view name);

// Each mode's spec.cpp defines this.
#define MAZEWARS_DECLARE_SPEC(name)                                                                \
    namespace modes::name {                                                                        \
    extern const ModeSpec spec;                                                                    \
    }
MAZEWARS_ALL_MODES(MAZEWARS_DECLARE_SPEC)
#undef MAZEWARS_DECLARE_SPEC

} // namespace mazewars
