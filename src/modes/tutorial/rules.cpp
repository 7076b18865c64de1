// The tutorial is a mode that mode_list.hpp lists apart, so that no host is offered it. It brings
// its own level, its trainer steers by `Strategy::play`, and it talks through
// `ModeHud::draw_lesson`.
#include "mazewars/sim/mode.hpp"
#include "sim/spawn.hpp"
#include "tutorial.hpp"

#include <algorithm>

namespace mazewars::modes::tutorial {
namespace {

constexpr Fixed post_reach = 0.6_fx;
/// A hit counts as a peek's for this long after the lean, since the shot takes time to arrive.
constexpr Tick lean_remembered = 1s;

void make_role(sim::Player& player, Role role) {
    Body& body = player.self.body;
    player.next_role = role;
    if (body.role != role) {
        body = {.position = body.position, .heading = body.heading, .role = role};
    }
}

class TutorialMode : public sim::Mode {
public:
    using Mode::Mode;

    void on_join(sim::Player& player) override {
        if (!over_) {
            player.next_role = Role::Sphere;
            sim::spawn_at(world(), player, start);
        }
    }

    void on_leave(sim::Player& player) override {
        if (trainer_ == player.id) {
            trainer_.reset();
        }
    }

    Status on_order(sim::Player& player, const Order& order) override {
        if (order.verb != Enlist || trainer_ || over_) {
            return fail("There is a trainer already.");
        }
        trainer_ = player.id;
        dismiss_trainer();
        return {};
    }

    [[nodiscard]] bool respawns(const sim::Player& /*victim*/) const override { return false; }

    void on_hit(Hit& hit) override {
        if (hit.victim != trainer_) {
            return;
        }
        const sim::Player& shooter = *sim::find_player(world(), hit.shooter);
        if (progress_.lesson == Lesson::Peek && world().now > leaning_until_) {
            award(HitWithoutPeeking, shooter);
        } else if (progress_.lesson == Lesson::Hide && !hit.ambush) {
            award(HitWithoutHiding, shooter);
        } else if (progress_.lesson != Lesson::Walk && progress_.lesson != Lesson::Dodge) {
            progress_.count = progress_.station().needed;
            progress_.arrived = true;
        }
    }

    void on_tick() override {
        sim::Player* const pupil = find_pupil();
        if (over_ || pupil == nullptr) {
            return;
        }
        watch(*pupil);
        if (progress_.arrived && progress_.count >= progress_.station().needed) {
            pass(*pupil);
        }
        direct_trainer(pupil->self.body);
        world().entities = {{.kind = progress_.arrived ? PostReached : PostAhead,
                             .position = centre_of(progress_.station().post),
                             .state = static_cast<std::uint8_t>(progress_.lesson),
                             .counter = static_cast<std::uint8_t>(progress_.count)}};
    }

    [[nodiscard]] bool goal_reached() const override { return over_; }
    [[nodiscard]] Winners winners() const override { return winners_; }

private:
    [[nodiscard]] sim::Player* find_pupil() const {
        const auto found = std::ranges::find_if(
            world().players, [this](const sim::Player& player) { return player.id != trainer_; });
        return trainer_ && found != world().players.end() ? &*found : nullptr;
    }

    /// Counts whatever the lesson asks for, other than a hit.
    void watch(sim::Player& pupil) {
        const Body& body = pupil.self.body;
        progress_.arrived = progress_.arrived ||
                            within(body.position, centre_of(progress_.station().post), post_reach);
        if (body.lean != 0) {
            leaning_until_ = world().now + lean_remembered;
        }
        if (progress_.lesson == Lesson::Walk) {
            progress_.count = progress_.arrived ? 1 : 0;
        } else if (progress_.lesson == Lesson::Dodge && trainer_has_just_missed()) {
            if (++progress_.count < progress_.station().needed) {
                award(Dodged, pupil);
            }
        } else if (progress_.lesson == Lesson::Shrink && body.form == BodyForm::Shrunk) {
            progress_.count = std::min(progress_.count + 1, progress_.station().needed);
        } else if (progress_.lesson == Lesson::Hide && progress_.arrived) {
            make_role(pupil, Role::Cube);
        }
    }

    [[nodiscard]] bool trainer_has_just_missed() const {
        return std::ranges::any_of(world().projectiles, [this](const sim::Projectile& projectile) {
            return projectile.shot.owner == trainer_ && !projectile.shot.struck_at &&
                   std::chrono::ceil<Tick>(projectile.ends_at) == world().now;
        });
    }

    void pass(const sim::Player& pupil) {
        award(Passed, pupil, for_lesson);
        if (progress_.lesson == Lesson::Catch) {
            over_ = true;
            winners_ = {pupil.side};
            return;
        }
        // The next lesson is at the same post, with the trainer where it stands.
        const bool stays = progress_.lesson == Lesson::Walk;
        progress_ = {static_cast<Lesson>(static_cast<int>(progress_.lesson) + 1), stays};
        if (!stays) {
            dismiss_trainer();
        }
    }

    void dismiss_trainer() const {
        sim::knock_down(world(), *sim::find_player(world(), *trainer_));
    }

    /// Brings the trainer on at its cue.
    void direct_trainer(const Body& pupil) const {
        sim::Player& trainer = *sim::find_player(world(), *trainer_);
        const bool cue = progress_.lesson == Lesson::Peek   ? progress_.arrived
                         : progress_.lesson == Lesson::Hide ? pupil.form == BodyForm::Disguised
                                                            : progress_.lesson != Lesson::Shrink;
        if (!cue || !trainer.self.body.down) {
            return;
        }
        const LessonSpot& station = progress_.station();
        const bool hides = progress_.lesson == Lesson::Catch;
        const Point place = hides ? centre_of(world().random.pick(niches)) : station.trainer;
        trainer.next_role = hides ? Role::Cube : Role::Sphere;
        trainer.self = {.body = {place, station.trainer_faces, trainer.next_role},
                        .safe_until = world().now,
                        .life = static_cast<std::uint8_t>(trainer.self.life + 1),
                        .spawn_heading = station.trainer_faces};
        trainer.poses.fill({.position = place});
    }

    /// On any other level there is nothing to learn.
    bool over_ = world().maze != course().maze;
    LessonState progress_;
    std::optional<PlayerId> trainer_;
    Tick leaning_until_ = Tick::min();
    Winners winners_;
};

} // namespace

std::unique_ptr<sim::Mode> make_mode(sim::World& world, const sim::Scoreboard& scoreboard) {
    return std::make_unique<TutorialMode>(world, scoreboard);
}

} // namespace mazewars::modes::tutorial
