#include "deathmatch.hpp"
#include "mazewars/sim/mode.hpp"

#include <algorithm>

namespace mazewars::modes::deathmatch {
namespace {

class DeathmatchMode : public sim::Mode {
public:
    using Mode::Mode;

    void on_hit(Hit& hit) override {
        hit.for_shooter = {.player = hit_reward, .team = hit_reward};
        hit.for_victim = {.player = -hit_penalty, .team = -hit_penalty};
    }

    [[nodiscard]] bool goal_reached() const override {
        return std::ranges::any_of(world().players, [this](const sim::Player& player) {
            return tally_of_side(player).score >= win_score_;
        });
    }

private:
    int win_score_ = world().rules.value_of(win_score);
};

} // namespace

std::unique_ptr<sim::Mode> make_mode(sim::World& world, const sim::Scoreboard& scoreboard) {
    return std::make_unique<DeathmatchMode>(world, scoreboard);
}

} // namespace mazewars::modes::deathmatch
