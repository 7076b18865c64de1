#include "mazewars/bots/strategy.hpp"
#include "mazewars/maze/sight.hpp"
#include "tutorial.hpp"

namespace mazewars::modes::tutorial {
namespace {

/// Time to read the lesson, before the first shot.
constexpr Tick reading_takes = 3s;
/// How long the trainer looks at the pupil before each shot.
constexpr Tick aiming_takes{45};

class TrainerScript : public bots::Strategy {
public:
    explicit TrainerScript(const Maze& maze) : maze_(maze) {}

    [[nodiscard]] std::optional<Order> order(const View& /*view*/,
                                             std::span<const PlayerId> /*allies*/) override {
        return std::exchange(enlisted_, true) ? std::nullopt : std::optional(Order{.verb = Enlist});
    }

    [[nodiscard]] std::optional<Command> script(const View& view) override {
        const Stage stage = stage_in(view).value_or(Stage{});
        const Body& body = view.self->body;
        if (std::exchange(lesson_, stage.lesson) != stage.lesson || !stage.arrived) {
            fires_at_ = view.now + reading_takes;
        }
        switch (stage.lesson) {
        case Lesson::Dodge:
        case Lesson::Peek: return shoot_at_pupil(view);
        case Lesson::Hide: return stroll(body);
        // It lets go of the key whenever it must, and so hides again after a touch.
        case Lesson::Catch: return Command{.ability = !body.must_release, .heading = body.heading};
        default: return Command{.heading = body.heading};
        }
    }

private:
    /// Straight at them, so that whoever stands still is hit.
    Command shoot_at_pupil(const View& view) {
        const Body& body = view.self->body;
        if (view.avatars.empty() || view.avatars.front().in_grace ||
            !in_sight(maze_, body.position, view.avatars.front().position)) {
            fires_at_ = std::max(fires_at_, view.now + aiming_takes);
            return {.heading = body.heading};
        }
        const bool fire = view.now >= fires_at_;
        fires_at_ = fire ? view.now + aiming_takes : fires_at_;
        return {.fire = fire, .heading = bearing(view.avatars.front().position - body.position)};
    }

    /// Up to the ambush, where it looks all round and sees nobody.
    static Command stroll(const Body& body) {
        if (within(body.position, ambush_spot, 0.1_fx)) {
            return {.heading = body.heading - Angle::degrees(3)};
        }
        return {.forward = 2, .heading = bearing(ambush_spot - body.position)};
    }

    const Maze& maze_;
    bool enlisted_ = false;
    Lesson lesson_ = Lesson::Walk;
    Tick fires_at_{};
};

} // namespace

std::unique_ptr<bots::Strategy> make_strategy(const bots::Briefing& briefing) {
    return std::make_unique<TrainerScript>(briefing.maze);
}

} // namespace mazewars::modes::tutorial
