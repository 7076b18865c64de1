// What the server keeps of a hunt, and the parts of its rules that need nothing else.
#pragma once

#include "hunt.hpp"
#include "mazewars/sim/world.hpp"

#include <deque>
#include <map>

namespace mazewars::modes::hunt {

/// One player's part in the present round.
struct Participant {
    /// A hider's.
    int unpaid = 0;
    /// How long they have been in sight, less what they have been given points for.
    Tick in_sight_for{};
    bool in_sight = false;
    /// Of the seekers within earshot, the nearest first.
    std::vector<Cell> seekers_near;
    int calls_made = 0;
    Tick may_taunt_at{};

    /// A seeker's.
    Tick locked_until{};
    /// The latest last.
    std::deque<Report::Heard> heard;
    std::uint8_t calls_counted = 0;
};

struct Round {
    /// From 1.
    int number = 0;
    RoundPhase phase = RoundPhase::Waiting;
    Tick phase_ends_at{};
    Tick next_call_at{};
    std::map<PlayerId, Participant> participants;
    /// Those who lasted, for the interval.
    std::vector<Report::Hider> survivors;
};

[[nodiscard]] inline bool hides(const sim::Player& player) {
    return player.self.body.role == hider;
}

/// The floor on which a round begins: all of a maze that suits the players, and otherwise one
/// patch of it, so that they can meet.
[[nodiscard]] std::vector<Cell> choose_ground(sim::World& world);

/// The nearest seeker who has `target` in sight, if any.
[[nodiscard]] const sim::Player* watcher_of(const sim::World& world, const sim::Player& target);
/// For `Participant::seekers_near`.
[[nodiscard]] std::vector<Cell> seekers_near(const sim::World& world, const sim::Player& target);

/// Every hider calls.
void call_all(const sim::World& world, Round& round);
/// One does, by choice.
void taunt(const sim::World& world, Round& round, const sim::Player& caller);
/// The hider who is nearest to `listener` calls, for them alone.
void startle_nearest(const sim::World& world, Round& round, const sim::Player& listener);

/// Writes the world's entities afresh.
void publish(sim::World& world, const Round& round);

} // namespace mazewars::modes::hunt
