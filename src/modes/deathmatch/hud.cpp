#include "deathmatch.hpp"
#include "mazewars/hud/mode_hud.hpp"

#include <fmt/format.h>

namespace mazewars::modes::deathmatch {
namespace {

class DeathmatchHud : public hud::ModeHud {
public:
    [[nodiscard]] hud::GoalCard goal(const MatchRules& rules) const override {
        const int score = rules.value_of(win_score);
        if (score == win_score.high && rules.time_limit > 0s) {
            return {.text = "Time left"};
        }
        return {.text = fmt::format("First to {}", score),
                .score = score,
                .step = "hit",
                .step_points = hit_reward};
    }
};

} // namespace

std::unique_ptr<hud::ModeHud> make_hud() {
    return std::make_unique<DeathmatchHud>();
}

} // namespace mazewars::modes::deathmatch
