#include "mazewars/ladder/challenge.hpp"

namespace mazewars::ladder {

std::string_view name_of(Medal medal) {
    constexpr std::array<std::string_view, 4> names{"none", "bronze", "silver", "gold"};
    return names.at(static_cast<std::size_t>(medal));
}

std::optional<int> Grading::mark_for(Medal medal) const {
    return medal == Medal::Gold ? gold : medal == Medal::Silver ? silver : bronze;
}

Medal Grading::medal_for(int value) const {
    Medal earned = Medal::None;
    for (const Medal medal : medals) {
        earned = beats(mark_for(medal).value_or(value), value) ? earned : medal;
    }
    return earned;
}

} // namespace mazewars::ladder
