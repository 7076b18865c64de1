// The challenges that a player can choose from.
#pragma once

#include "mazewars/ladder/challenge.hpp"

namespace mazewars::ladder {

inline constexpr std::string_view tutorial_key = "tutorial";
/// Files beyond this many in one folder are not listed.
inline constexpr std::size_t max_listed_challenges = 100;

struct ListedChallenge {
    /// Of one that could not be read, only the key and the name.
    Challenge challenge;
    /// The player's own, and not shipped.
    bool personal = false;
    /// Why it cannot be played. Empty if it can.
    std::string fault;
};

struct Catalogue {
    /// The tutorial, the shipped challenges, and then the player's own, by their files' names.
    std::vector<ListedChallenge> entries;
    Path personal_folder;

    /// Null if there is none.
    [[nodiscard]] const ListedChallenge* find(std::string_view key) const;
    /// The next that can be played, or null.
    [[nodiscard]] const ListedChallenge* after(std::string_view key) const;
};

[[nodiscard]] Catalogue list_challenges(const Path& data_folder);

} // namespace mazewars::ladder
