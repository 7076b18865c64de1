#include "deathmatch.hpp"

namespace mazewars::modes::deathmatch {

constexpr ModeSpec spec{.summary = "Hit the others. The first to the winning score wins.",
                        .options = {&win_score, 1}};

} // namespace mazewars::modes::deathmatch
