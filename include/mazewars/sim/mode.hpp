// A game mode's rules, which run on the server alone. The engine moves players and flies shots; the
// mode says what that is worth, and who has won.
#pragma once

#include "mazewars/base/result.hpp"
#include "mazewars/rules/scoring.hpp"
#include "mazewars/sim/world.hpp"

#include <functional>
#include <memory>
#include <span>

namespace mazewars::sim {

/// Where a match's scores are kept: on a server, in the Room.
struct Scoreboard {
    const Scores& scores;
    /// Has added the event to `scores` when it returns.
    std::function<void(const ScoreEvent&)> announce;
};

/// For a match with no Room. `scores` must outlive it.
[[nodiscard]] Scoreboard scoreboard_of(Scores& scores);

struct EntityTouch {
    /// How far through a Segment, from 0 to 1.
    Fixed share;
    EntityId entity{};
};

/// It is made as the match begins, before any player is added. All that it does must follow from
/// the World, in integers, so that a seed gives the same match everywhere.
class Mode {
public:
    /// Both outlive it.
    Mode(World& world, const Scoreboard& scoreboard) : world_(world), scoreboard_(scoreboard) {}
    virtual ~Mode() = default;
    Mode(const Mode&) = delete;
    Mode& operator=(const Mode&) = delete;

    /// Once they have spawned, and just before they are taken away.
    virtual void on_join(Player& /*player*/) {}
    virtual void on_leave(Player& /*player*/) {}

    /// After the players have moved, and before any shot lands: the time to move entities.
    virtual void on_move() {}
    /// The first entity that stops a shot of `shooter`'s side. The segment may be a rewind ago.
    [[nodiscard]] virtual std::optional<EntityTouch> entity_on(const Segment& /*segment*/,
                                                               Side /*shooter*/) const {
        return std::nullopt;
    }
    virtual void on_entity_hit(EntityId /*entity*/, const Projectile& /*projectile*/) {}
    /// A shot has ended at a true wall, having met nothing on its way. Of one that bounces, this
    /// is the last leg.
    virtual void on_miss(const Projectile& /*projectile*/) {}

    /// Sets the hit's points. It is announced afterwards, and only then does the victim respawn.
    virtual void on_hit(Hit& hit) = 0;
    /// After each tick's moves and hits, from the countdown on.
    virtual void on_tick() {}
    /// The player is told an error's words.
    virtual Status on_order(Player& player, const Order& order);

    /// How long someone who is hit stays down. With zero they are back at once.
    [[nodiscard]] virtual Tick time_down() const { return {}; }
    /// Whether someone who is hit is moved to a new place.
    [[nodiscard]] virtual bool respawns(const Player& victim) const;
    /// The floor cells among which they get the safest. With none, it is the whole maze.
    [[nodiscard]] virtual std::span<const Cell> spawn_cells(const Player& player) const;

    /// Whether a pickup is any use to them, and fair. If not, they leave it lying.
    [[nodiscard]] virtual bool may_take(const Player& /*player*/, Power /*power*/) const {
        return true;
    }
    virtual void on_pickup(Player& /*player*/, Power /*power*/) {}

    /// **The winning rule.** Asked after each hit and each tick: once it is true, the match is over
    /// and no other shot lands.
    [[nodiscard]] virtual bool goal_reached() const = 0;
    /// Who has won if the match ends now, for whatever reason: by default, the `clear_leader`.
    [[nodiscard]] virtual Winners winners() const;

    /// For benchmarks: the entities that are trying to get somewhere, in order of id.
    [[nodiscard]] virtual std::vector<EntityId> underway() const { return {}; }

protected:
    [[nodiscard]] World& world() const { return world_; }
    [[nodiscard]] const Tally& tally_of(const Player& player) const {
        return scoreboard_.scores.of(player.id);
    }
    /// Their team's, or else their own.
    [[nodiscard]] const Tally& tally_of_side(const Player& player) const;
    /// Every team, or in a match without teams every player.
    [[nodiscard]] std::vector<Contender> contenders() const;
    /// Fills in `at`.
    void announce(Award award) const;
    /// Announces one that is `player`'s, and their team's.
    void award(std::uint8_t cause, const Player& player, Points points = {},
               Side against = Side::None) const;

private:
    World& world_;
    const Scoreboard& scoreboard_;
};

} // namespace mazewars::sim

// Each mode's rules.cpp defines this.
#define MAZEWARS_DECLARE_RULES(name)                                                               \
    namespace mazewars::modes::name {                                                              \
    std::unique_ptr<sim::Mode> make_mode(sim::World& world, const sim::Scoreboard& scoreboard);    \
    }
MAZEWARS_ALL_MODES(MAZEWARS_DECLARE_RULES)
#undef MAZEWARS_DECLARE_RULES
