// A team of bots needs no leader: each works out its own job from its place among its team-mates,
// and from the flags, of which they all know the same.

#include "flag.hpp"
#include "mazewars/base/random.hpp"
#include "mazewars/bots/strategy.hpp"
#include "mazewars/maze/paths.hpp"

#include <algorithm>

namespace mazewars::modes::flag {
namespace {

using bots::Objective;
using State = FlagReport::State;

/// One in this many stays at home. A smaller team has nobody to spare.
constexpr int players_per_defender = 4;
/// In cells, as the crow flies: how near a flag must be for an attacker to turn aside for it, and
/// for anyone to make a dash for it.
constexpr int near_enough_to_help = 8;
constexpr int near_enough_to_dash = 4;
constexpr int patrol_range = 3;
constexpr Tick patrol_turns_after = 3s;
/// A moving objective is looked at again only this often, since each costs a path search.
constexpr Tick pursuit_lags{15};

class FlagStrategy : public bots::Strategy {
public:
    explicit FlagStrategy(const bots::Briefing& briefing)
        : maze_(briefing.maze), id_(briefing.id), team_(briefing.team), random_(briefing.seed) {}

    std::optional<Objective> choose(const View& view, std::span<const PlayerId> allies) override {
        const std::vector<FlagReport> flags = flags_in(view);
        const auto own = std::ranges::find(flags, team_, &FlagReport::team);
        if (own == flags.end()) {
            return std::nullopt;
        }
        here_ = cell_at(view.self->body.position);
        now_ = view.now;
        const auto rank =
            std::ranges::count_if(allies, [this](PlayerId ally) { return ally < id_; });
        const bool defender = rank % players_per_defender == players_per_defender - 1;
        const auto is_ours = [&](const FlagReport& flag) {
            return flag.carrier && std::ranges::count(allies, *flag.carrier) > 0;
        };
        if (std::ranges::count(flags, std::optional(id_), &FlagReport::carrier) > 0) {
            const auto carriers = std::ranges::count_if(flags, is_ours);
            return carry(*own, std::ssize(allies) <= carriers);
        }
        // While both sides hold a flag neither can score, so then everyone goes to recover theirs.
        const auto escorted = std::ranges::find_if(flags, is_ours);
        if (own->state != State::Home && (defender || escorted != flags.end() ||
                                          distance_to(own->position) <= near_enough_to_help)) {
            return recover(*own);
        }
        if (defender) {
            return defend(*own);
        }
        if (escorted != flags.end()) {
            return pursue(escorted->position, false);
        }
        return attack(flags);
    }

private:
    [[nodiscard]] int distance_to(Point point) const {
        return grid_distance(here_, cell_at(point));
    }

    Objective pursue(Point point, bool urgent) {
        if (now_ >= pursued_at_ + pursuit_lags ||
            grid_distance(pursued_, cell_at(point)) > near_enough_to_dash) {
            pursued_ = cell_at(point);
            pursued_at_ = now_;
        }
        return {pursued_, urgent};
    }

    /// With its own flag gone it waits at home, unless there is nobody else to fetch that.
    Objective carry(const FlagReport& own, bool alone) {
        if (own.state == State::Home || (!alone && distance_to(own.base) > patrol_range &&
                                         distance_to(own.position) > near_enough_to_dash)) {
            return {cell_at(own.base), true};
        }
        const bool within_reach =
            own.state == State::Dropped && distance_to(own.position) <= near_enough_to_help;
        return alone || within_reach ? recover(own) : defend(own);
    }

    Objective recover(const FlagReport& own) {
        return own.state == State::Dropped
                   ? Objective{cell_at(own.position),
                               distance_to(own.position) <= near_enough_to_dash}
                   : pursue(own.position, false);
    }

    Objective defend(const FlagReport& own) {
        const Cell base = cell_at(own.base);
        if (!post_ || here_ == *post_ || now_ >= post_chosen_at_ + patrol_turns_after) {
            // A short random walk, so that the post is near by path and not just behind a wall.
            post_ = base;
            post_chosen_at_ = now_;
            for (int step = 0; step < 3 * patrol_range; ++step) {
                const Cell next = *post_ + random_.pick(sides);
                post_ = maze_.is_floor(next) && grid_distance(next, base) <= patrol_range ? next
                                                                                          : *post_;
            }
        }
        return {*post_};
    }

    /// It keeps to one flag while that is there to be taken, or it would dither between two.
    std::optional<Objective> attack(const std::vector<FlagReport>& flags) {
        const FlagReport* best = nullptr;
        const auto cost = [this](const FlagReport& flag) {
            return std::tuple(flag.state == State::Carried, flag.team != attacked_,
                              distance_to(flag.position));
        };
        for (const FlagReport& flag : flags) {
            best =
                flag.team != team_ && (best == nullptr || cost(flag) < cost(*best)) ? &flag : best;
        }
        if (best == nullptr) {
            return std::nullopt;
        }
        attacked_ = best->team;
        return best->state == State::Carried
                   ? pursue(best->position, false)
                   : Objective{cell_at(best->position),
                               distance_to(best->position) <= near_enough_to_dash};
    }

    const Maze& maze_;
    PlayerId id_;
    Team team_;
    Random random_;

    Cell here_;
    Tick now_{};
    Team attacked_ = Team::None;
    Cell pursued_;
    Tick pursued_at_ = -pursuit_lags;
    std::optional<Cell> post_;
    Tick post_chosen_at_{};
};

} // namespace

std::unique_ptr<bots::Strategy> make_strategy(const bots::Briefing& briefing) {
    return std::make_unique<FlagStrategy>(briefing);
}

} // namespace mazewars::modes::flag
