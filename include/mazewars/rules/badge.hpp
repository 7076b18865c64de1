// The colour and the mark by which a player is told from the others.
#pragma once

#include "mazewars/rules/player.hpp"

#include <optional>
#include <span>

namespace mazewars {

/// The first four are the teams' too, in the same order. Replays store these numbers.
enum class Hue : std::uint8_t { Blue, Orange, Pink, Green, Yellow, Violet, Red, Ice, Lilac, Pine };

inline constexpr std::array hues{Hue::Blue,   Hue::Orange, Hue::Pink, Hue::Green, Hue::Yellow,
                                 Hue::Violet, Hue::Red,    Hue::Ice,  Hue::Lilac, Hue::Pine};

/// The first four are the teams' emblems too. Replays store these numbers.
enum class Mark : std::uint8_t { Dot, Triangle, Diamond, Cross, Ring, Heart, Moon, Bars };

inline constexpr std::array marks{Mark::Dot,  Mark::Triangle, Mark::Diamond, Mark::Cross,
                                  Mark::Ring, Mark::Heart,    Mark::Moon,    Mark::Bars};

struct Badge {
    Hue colour = Hue::Blue;
    Mark mark = Mark::Dot;

    friend constexpr bool operator==(Badge, Badge) = default;
};

/// What a player would like. Whatever is absent is left to the server.
struct BadgeWish {
    std::optional<Hue> colour;
    std::optional<Mark> mark;

    friend constexpr bool operator==(const BadgeWish&, const BadgeWish&) = default;
};

/// For a player of whom only the id is known: one who has left, or is in a replay from before
/// badges were chosen.
[[nodiscard]] constexpr Badge badge_by_id(PlayerId id) {
    const auto place = static_cast<std::size_t>(id);
    return {hues[place % hues.size()], marks[(place % hues.size() + place / hues.size()) % 4]};
}

/// The badge nearest to `wish` among those that are `worn` least, so that none is shared while one
/// is free. It keeps the colour before the mark, and otherwise takes the rarest of each.
[[nodiscard]] Badge badge_for(const BadgeWish& wish, std::span<const Badge> worn);

/// As in the settings: lower case.
[[nodiscard]] std::string_view name_of(Hue colour);
[[nodiscard]] std::string_view name_of(Mark mark);

} // namespace mazewars
