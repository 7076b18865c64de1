#include "bot_hider.hpp"
#include "bot_seeker.hpp"
#include "mazewars/bots/strategy.hpp"

namespace mazewars::modes::hunt {
namespace {

class HuntStrategy : public bots::Strategy {
public:
    explicit HuntStrategy(const bots::Briefing& briefing)
        : id_(briefing.id), skill_(&hunt_skill(briefing.skill)) {}

    std::optional<Order> order(const View& /*view*/,
                               std::span<const PlayerId> /*allies*/) override {
        return hider_ && hider_->take_taunt() ? std::optional(Order{.verb = Taunt}) : std::nullopt;
    }

    bool play(const bots::Situation& situation, const View& view,
              bots::MoveIntent& intent) override {
        const Report report = report_of(view, id_);
        const bool resting =
            report.phase == RoundPhase::Interval || report.phase == RoundPhase::Waiting;
        if (std::exchange(life_, view.self->life) != view.self->life || resting) {
            hider_.reset();
            seeker_.reset();
        }
        if (resting) {
            intent = {.look = situation.body.heading};
        } else if (situation.body.role == hider) {
            intent = (hider_ ? *hider_ : hider_.emplace(*skill_)).play(situation, view, report);
        } else {
            hider_.reset();
            intent = (seeker_ ? *seeker_ : seeker_.emplace(id_, *skill_, situation.maze))
                         .play(situation, view, report);
        }
        return true;
    }

private:
    PlayerId id_;
    const HuntSkill* skill_;
    std::uint8_t life_ = 0;
    std::optional<HiderBot> hider_;
    std::optional<SeekerBot> seeker_;
};

} // namespace

std::unique_ptr<bots::Strategy> make_strategy(const bots::Briefing& briefing) {
    return std::make_unique<HuntStrategy>(briefing);
}

} // namespace mazewars::modes::hunt
