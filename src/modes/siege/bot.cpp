// A bot in Siege: a Commander for its army, and here what its body does to help.

#include "bot_commander.hpp"
#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars::modes::siege {
namespace {

using bots::EntityTarget;
using bots::Objective;

/// How far off the body takes on a tank or a factory.
constexpr Fixed sniping_range = 14_fx;
/// How many steps from home the body of a bot that stays there may be drawn.
constexpr int leash_steps = 5;

class SiegeStrategy : public bots::Strategy {
public:
    explicit SiegeStrategy(const bots::Briefing& briefing)
        : maze_(briefing.maze), doctrine_(doctrines.at(static_cast<std::size_t>(briefing.skill))),
          stays_home_(briefing.stays_home), intel_(briefing),
          commander_(briefing, doctrine_, intel_) {}

    std::optional<Order> order(const View& view, std::span<const PlayerId> allies) override {
        intel_.update(view, allies);
        if (intel_.side == Side::None) {
            return std::nullopt;
        }
        const Point body = view.self->body.position;
        if (pending_.empty() && view.now >= plans_at_) {
            plans_at_ = view.now + doctrine_.plans_every;
            pending_ = commander_.plan();
            std::ranges::reverse(pending_);
            post(choose_post(body), body);
        }
        target_ = view.self->body.down ? std::nullopt : choose_target(body);
        if (pending_.empty()) {
            return std::nullopt;
        }
        Order next = std::move(pending_.back());
        pending_.pop_back();
        return next;
    }

    std::optional<Objective> choose(const View& /*view*/,
                                    std::span<const PlayerId> /*allies*/) override {
        return post_;
    }

    [[nodiscard]] std::optional<EntityTarget> target() const override { return target_; }

private:
    [[nodiscard]] Objective choose_post(Point body) const {
        if (stays_home_ && intel_.steps_to(body) > leash_steps) {
            return {intel_.home, true};
        }
        if (const auto& alarm = commander_.alarm()) {
            return {*alarm};
        }
        if (const auto wave = commander_.wave_centre(); wave && doctrine_.body_attacks) {
            return {intel_.toward(*wave, Intel::horizon)};
        }
        const Outpost* const outpost = stays_home_ ? nullptr : choose_outpost(body);
        return {outpost != nullptr ? cell_at(outpost->position) : commander_.rally()};
    }

    /// The nearest that is not its side's, and that it could take alone.
    [[nodiscard]] const Outpost* choose_outpost(Point body) const {
        const Outpost* best = nullptr;
        int least = 0;
        for (const Outpost& outpost : intel_.outposts) {
            const Cell cell = cell_at(outpost.position);
            const int steps = intel_.steps_to(outpost.position);
            // The way to it may first lead farther off.
            const bool chosen = post_ && post_->cell == cell;
            const int cost = chosen ? 0 : steps + grid_distance(cell_at(body), cell);
            if (!outpost.ours && outpost.guards < 2 && steps < Intel::horizon &&
                (best == nullptr || cost < least)) {
                best = &outpost;
                least = cost;
            }
        }
        return best;
    }

    /// A far post that has moved a little is left as it was, to spare a long path search.
    void post(const Objective& post, Point body) {
        if (!post_ || post.urgent != post_->urgent ||
            4 * grid_distance(post.cell, post_->cell) >= grid_distance(post.cell, cell_at(body))) {
            post_ = post;
        }
    }

    /// The nearest tank in sight, counting a damaged one as nearer, or else a factory.
    [[nodiscard]] std::optional<EntityTarget> choose_target(Point body) const {
        const auto best_of = [&](std::span<const Unit> units) {
            const Unit* best = nullptr;
            std::int64_t least = 0;
            for (const Unit& unit : units) {
                const bool kept = target_ && target_->id == unit.id;
                const std::int64_t cost =
                    length_squared(unit.position - body) * unit.health * (kept ? 1 : 2);
                if ((best == nullptr || cost < least) && unit.shield_seconds == 0 &&
                    within(unit.position, body, sniping_range) &&
                    in_sight(maze_, body, unit.position)) {
                    best = &unit;
                    least = cost;
                }
            }
            return best;
        };
        if (const Unit* const tank = best_of(intel_.enemy.tanks)) {
            return EntityTarget{tank->id, doctrine_.body_range, true};
        }
        const Unit* const factory = doctrine_.body_attacks && commander_.storming()
                                        ? best_of(intel_.enemy.factories)
                                        : nullptr;
        return factory != nullptr ? std::optional(EntityTarget{factory->id, doctrine_.body_range})
                                  : std::nullopt;
    }

    const Maze& maze_;
    const Doctrine& doctrine_;
    bool stays_home_;
    Intel intel_;
    Commander commander_;

    Tick plans_at_ = Tick::min();
    /// What is left of the last plan, with the next order last.
    std::vector<Order> pending_;
    std::optional<Objective> post_;
    std::optional<EntityTarget> target_;
};

} // namespace

std::unique_ptr<bots::Strategy> make_strategy(const bots::Briefing& briefing) {
    return std::make_unique<SiegeStrategy>(briefing);
}

} // namespace mazewars::modes::siege
