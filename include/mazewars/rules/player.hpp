// Who takes part, and as what.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mazewars {

inline constexpr int max_players = 128;
inline constexpr int max_spectators = 16;
inline constexpr int max_members = max_players + max_spectators;

/// Below `max_members`. It is someone's for as long as they stay on the server.
enum class PlayerId : std::uint8_t {};

[[nodiscard]] constexpr int index_of(PlayerId id) {
    return static_cast<int>(id);
}

enum class Role : std::uint8_t { Sphere, Cube };

/// Every role, by its value.
inline constexpr std::array roles{Role::Sphere, Role::Cube};

[[nodiscard]] constexpr int index_of(Role role) {
    return static_cast<int>(role);
}

/// For dealing the roles out evenly.
[[nodiscard]] constexpr Role role_in_turn(int place) {
    return roles[static_cast<std::size_t>(place) % roles.size()];
}

/// `None` is everyone's team in a match without teams.
enum class Team : std::uint8_t { None, Blue, Orange, Pink, Green };

inline constexpr int max_teams = 4;

[[nodiscard]] constexpr int index_of(Team team) {
    return static_cast<int>(team);
}

[[nodiscard]] constexpr bool allied(Team a, Team b) {
    return a == b && a != Team::None;
}

/// Who owns things and who wins: a team, or in a match without teams one player. A player's side
/// outlasts a reconnect, which their PlayerId does not.
enum class Side : std::uint16_t { None };

/// The sides before this one are the teams'.
inline constexpr Side first_solo_side{max_teams + 1};

[[nodiscard]] constexpr Side side_of(Team team) {
    return static_cast<Side>(team);
}

/// `None` for one player's side.
[[nodiscard]] constexpr Team team_of(Side side) {
    return side < first_solo_side ? static_cast<Team>(side) : Team::None;
}

/// A side for a player who cannot reconnect, and so needs none but what their id gives.
[[nodiscard]] constexpr Side solo_side(PlayerId id) {
    return static_cast<Side>(static_cast<int>(first_solo_side) + index_of(id));
}

/// How well a bot plays.
enum class Skill : std::uint8_t { Easy, Normal, Hard };

inline constexpr std::array skills{Skill::Easy, Skill::Normal, Skill::Hard};

/// As on the command line and in JSON: lower case.
[[nodiscard]] std::string_view name_of(Role role);
[[nodiscard]] std::string_view name_of(Skill skill);

/// As players read it: "Blue". Empty for `None`.
[[nodiscard]] std::string_view name_of(Team team);

} // namespace mazewars
