// A mode's part of a bot. It gives the mode's Orders, and says where to be and which entity to
// shoot at; walking, aiming and dodging are shared.
#pragma once

#include "mazewars/rules/settings.hpp"
#include "mazewars/rules/view.hpp"

#include <memory>
#include <span>

namespace mazewars::bots {

/// A bot gives at most one Order in this time, which is well within what a server allows a client.
inline constexpr Tick order_interval{4};

/// What a bot knows as it joins a match.
struct Briefing {
    /// It must outlive the bot.
    const Maze& maze;
    MatchRules rules;
    PlayerId id{};
    Team team = Team::None;
    Skill skill = Skill::Normal;
    std::uint64_t seed = 0;
    /// It only defends, in a mode with a home to defend. This is to measure what that is worth.
    bool stays_home = false;
    /// It goes out of its way for no pickup, likewise.
    bool ignores_pickups = false;
};

struct Objective {
    Cell cell;
    /// It shoots on the move and turns aside for nothing. Otherwise it goes there only when there
    /// is nobody to fight or to look for.
    bool urgent = false;

    friend bool operator==(const Objective&, const Objective&) = default;
};

/// An entity to shoot at while it is in sight, unless an opponent is more pressing.
struct EntityTarget {
    EntityId id{};
    /// How far from it to stand.
    Fixed range;
    /// Whether it shoots back.
    bool threatening = false;
};

struct Situation;
struct MoveIntent;

/// This one has no objective, and so roams the maze looking for opponents.
class Strategy {
public:
    virtual ~Strategy() = default;

    /// Asked once in each `order_interval` until the player is out: in the countdown too, and
    /// while the body is down. Bots take turns, so this is the place for any costly thinking.
    [[nodiscard]] virtual std::optional<Order> order(const View& /*view*/,
                                                     std::span<const PlayerId> /*allies*/) {
        return std::nullopt;
    }

    /// These two are asked once a tick while the body is up, with a View that has a `self`. Each
    /// new cell costs a path search.
    [[nodiscard]] virtual std::optional<Objective> choose(const View& /*view*/,
                                                          std::span<const PlayerId> /*allies*/) {
        return std::nullopt;
    }
    [[nodiscard]] virtual std::optional<EntityTarget> target() const { return std::nullopt; }

    /// For a mode that is no gunfight, or a bot that acts a part. If this fills in `intent` and
    /// returns true, that is all that the body does in this tick, and the two above are not asked.
    [[nodiscard]] virtual bool play(const Situation& /*situation*/, const View& /*view*/,
                                    MoveIntent& /*intent*/) {
        return false;
    }
};

} // namespace mazewars::bots

// Each mode's bot.cpp defines this.
#define MAZEWARS_DECLARE_STRATEGY(name)                                                            \
    namespace mazewars::modes::name {                                                              \
    std::unique_ptr<bots::Strategy> make_strategy(const bots::Briefing& briefing);                 \
    }
MAZEWARS_ALL_MODES(MAZEWARS_DECLARE_STRATEGY)
#undef MAZEWARS_DECLARE_STRATEGY
