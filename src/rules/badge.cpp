#include "mazewars/rules/badge.hpp"

#include <algorithm>
#include <tuple>

namespace mazewars {

Badge badge_for(const BadgeWish& wish, std::span<const Badge> worn) {
    std::array<std::array<int, marks.size()>, hues.size()> of_badge{};
    std::array<int, hues.size()> of_colour{};
    std::array<int, marks.size()> of_mark{};
    const auto place = [](auto part) { return static_cast<std::size_t>(part); };
    for (const auto [colour, mark] : worn) {
        ++of_badge.at(place(colour)).at(place(mark));
        ++of_colour.at(place(colour));
        ++of_mark.at(place(mark));
    }
    const auto cost = [&](Badge badge) {
        const auto [colour, mark] = badge;
        return std::tuple(of_badge.at(place(colour)).at(place(mark)), wish.colour != colour,
                          wish.mark != mark, of_colour.at(place(colour)), of_mark.at(place(mark)));
    };
    Badge best;
    for (const Hue colour : hues) {
        for (const Mark mark : marks) {
            best = std::ranges::min(best, Badge{colour, mark}, {}, cost);
        }
    }
    return best;
}

std::string_view name_of(Hue colour) {
    return std::array{"blue",   "orange", "pink", "green", "yellow",
                      "violet", "red",    "ice",  "lilac", "pine"}
        .at(static_cast<std::size_t>(colour));
}

std::string_view name_of(Mark mark) {
    return std::array{"dot", "triangle", "diamond", "cross", "ring", "heart", "moon", "bars"}.at(
        static_cast<std::size_t>(mark));
}

} // namespace mazewars
