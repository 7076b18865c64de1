#include "mazewars/sim/simulation.hpp"

namespace mazewars::sim {
namespace {

/// Takes values one at a time, never a struct's bytes, whose padding and order vary by platform.
class Digest {
public:
    template <typename... Values>
    void add(const Values&... values) {
        (take(values), ...);
    }

    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    template <typename Whole>
        requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
    void take(Whole whole) {
        state_ = Random(state_ ^ static_cast<std::uint64_t>(whole)).next();
    }
    void take(Tick time) { take(time.count()); }
    void take(Subtick time) { take(time.count()); }
    void take(Angle angle) { take(angle.raw); }
    void take(Point point) { add(point.x.raw, point.y.raw); }
    void take(const Tally& tally) {
        add(tally.hits, tally.times_hit, tally.shots, tally.reached_at);
        // What 0.1.0 did not have counts only once it is used, so a deathmatch hashes as it did
        // there.
        if (tally.awards != Tally{}.awards) {
            take(tally.score);
            std::apply([this](auto... counts) { add(counts...); }, tally.awards);
        }
    }
    void take(const Body& body) {
        add(body.position, body.heading, body.role, body.form, body.hidden_for, body.spent,
            body.reload, body.lean, body.must_release);
        if (body.ability_locked) {
            take(true);
        }
        if (body.unarmed || body.lasting_disguise) {
            add(body.unarmed, body.lasting_disguise);
        }
        if (body.down) {
            take(false);
        }
    }

    std::uint64_t state_ = 0;
};

} // namespace

std::uint64_t Simulation::state_hash() const {
    Digest digest;
    digest.add(world_.now, Random(world_.random).next());
    for (const Player& player : world_.players) {
        digest.add(player.id, player.team, player.next_role, player.self.body,
                   player.self.safe_until, player.self.life, scoreboard_.scores.of(player.id),
                   scoreboard_.scores.of(player.team));
    }
    for (const Projectile& projectile : world_.projectiles) {
        const Shot& shot = projectile.shot;
        digest.add(shot.owner, shot.fired_at, shot.origin, shot.heading, shot.ambush,
                   projectile.ends_at);
    }
    for (const Entity& entity : world_.entities) {
        digest.add(entity.id, entity.kind, entity.side, entity.position, entity.heading,
                   entity.state, entity.counter, entity.player.value_or(PlayerId{max_members}));
    }
    if (world_.rules.pickups) {
        for (const PickupPad& pad : world_.pads) {
            digest.add(centre_of(pad.cell), pad.power, pad.stocked_at);
        }
        for (const Player& player : world_.players) {
            for (const PowerSpan& span : player.power_spans) {
                digest.add(span.since, span.until);
            }
        }
    }
    return digest.value();
}

} // namespace mazewars::sim
