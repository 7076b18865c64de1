// A player made of code. It knows the map, as people do, and what its View says.
#pragma once

#include "mazewars/bots/strategy.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace mazewars::bots {

/// Distinct names, at least `max_players` of them. A bot's place here gives its temperament.
[[nodiscard]] std::span<const std::string_view> names();

/// A bot may be told to play as well as it can without its role's ability, to measure its worth.
enum class Ability : std::uint8_t { Used, Unused };

class BotState;

/// One bot for one match.
class Bot {
public:
    /// `character` is a place in `names()`.
    Bot(const Briefing& briefing, int character, Ability ability = Ability::Used);
    Bot(Bot&&) noexcept;
    Bot& operator=(Bot&&) noexcept;
    ~Bot();

    /// Its commands for the tick after `view`, which has a `self`. `allies` are its team-mates.
    /// Views may skip or repeat ticks, and may be a client's wide ones: it heeds only what would be
    /// on its screen.
    [[nodiscard]] std::array<Command, steps_per_tick> think(const View& view,
                                                            std::span<const PlayerId> allies);

    /// What it asks of the mode, if anything. Call it with each View that `think` is given.
    [[nodiscard]] std::optional<Order> order(const View& view, std::span<const PlayerId> allies);

private:
    std::unique_ptr<BotState> state_;
};

} // namespace mazewars::bots
