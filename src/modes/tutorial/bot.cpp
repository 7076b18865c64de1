#include "bots/situation.hpp"
#include "mazewars/bots/strategy.hpp"
#include "mazewars/maze/sight.hpp"
#include "tutorial.hpp"

namespace mazewars::modes::tutorial {
namespace {

/// Time to read the lesson, before the first shot.
constexpr Tick reading_takes = 3s;
/// How long the trainer looks at the pupil before each shot.
constexpr Tick aiming_takes = 1s;

class TrainerScript : public bots::Strategy {
public:
    [[nodiscard]] std::optional<Order> order(const View& /*view*/,
                                             std::span<const PlayerId> /*allies*/) override {
        return std::exchange(enlisted_, true) ? std::nullopt : std::optional(Order{.verb = Enlist});
    }

    bool play(const bots::Situation& situation, const View& view,
              bots::MoveIntent& intent) override {
        const LessonState progress = progress_in(view).value_or(LessonState{});
        const Body& body = situation.body;
        if (std::exchange(lesson_, progress.lesson) != progress.lesson || !progress.arrived) {
            fires_at_ = view.now + reading_takes;
        }
        intent = {.look = body.heading};
        switch (progress.lesson) {
        case Lesson::Dodge: intent = shoot_at_pupil(situation, view); break;
        case Lesson::Hide: intent = stroll(body); break;
        // It lets go of the key whenever it must, and so hides again after a touch.
        case Lesson::Catch: intent.ability = !body.must_release; break;
        default: break;
        }
        return true;
    }

private:
    /// Straight at them, so that whoever stands still is hit.
    bots::MoveIntent shoot_at_pupil(const bots::Situation& situation, const View& view) {
        const Body& body = situation.body;
        if (body.reload > 0 || view.avatars.empty() || view.avatars.front().in_grace ||
            !in_sight(situation.maze, body.position, view.avatars.front().position)) {
            fires_at_ = std::max(fires_at_, view.now + aiming_takes);
            return {.look = body.heading};
        }
        return {.look = bearing(view.avatars.front().position - body.position),
                .fire = view.now >= fires_at_};
    }

    /// Up to the ambush, where it looks all round and sees nobody.
    static bots::MoveIntent stroll(const Body& body) {
        if (within(body.position, ambush_spot, 0.1_fx)) {
            return {.look = body.heading - Angle::degrees(6)};
        }
        const Point way = ambush_spot - body.position;
        return {.walk = way, .look = bearing(way), .creep = true};
    }

    bool enlisted_ = false;
    Lesson lesson_ = Lesson::Walk;
    Tick fires_at_{};
};

} // namespace

std::unique_ptr<bots::Strategy> make_strategy(const bots::Briefing& /*briefing*/) {
    return std::make_unique<TrainerScript>();
}

} // namespace mazewars::modes::tutorial
