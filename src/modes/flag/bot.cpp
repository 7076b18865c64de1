// A team of bots needs no leader: each works out its own job from its place among its team-mates,
// and from the flags, of which they all know the same.

#include "flag.hpp"
#include "mazewars/base/random.hpp"
#include "mazewars/bots/strategy.hpp"
#include "mazewars/maze/paths.hpp"

#include <algorithm>
#include <utility>

namespace mazewars::modes::flag {
namespace {

using bots::Objective;
using State = FlagReport::State;

enum class Job : std::uint8_t {
    /// Makes for the enemy flag, and stops for no fight.
    Runner,
    /// Makes for it too, but fights whoever it meets.
    Fighter,
    Defender,
};

/// By a bot's place in its team, and round again. Under four, a team has no defender to spare.
constexpr std::array jobs{Job::Runner, Job::Fighter, Job::Runner, Job::Defender,
                          Job::Runner, Job::Fighter, Job::Runner, Job::Runner};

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
        const Job job = jobs.at(rank % jobs.size());
        const bool defender = job == Job::Defender;
        if (std::exchange(life_, view.self->life) != view.self->life) {
            attacked_ = Team::None;
            recovering_ = false;
        }
        const auto is_ours = [&](const FlagReport& flag) {
            return flag.carrier && std::ranges::count(allies, *flag.carrier) > 0;
        };
        const auto escorted = std::ranges::find_if(flags, is_ours);
        const bool carrying =
            std::ranges::count(flags, std::optional(id_), &FlagReport::carrier) > 0;
        const bool near = distance_to(own->position) <= near_enough_to_help;
        // While both sides hold a flag neither can score, so then everyone goes to recover theirs;
        // but a carrier only for one that lies near, or if nobody else is free.
        const bool called = carrying
                                ? std::ssize(allies) <= std::ranges::count_if(flags, is_ours) ||
                                      (near && own->state == State::Dropped)
                                : defender || near || escorted != flags.end();
        // It sees that through, though the way there may first lead farther off.
        recovering_ = own->state != State::Home && (called || recovering_);
        if (recovering_) {
            return recover(*own);
        }
        if (carrying) {
            const bool waiting =
                own->state != State::Home && distance_to(own->base) <= patrol_range;
            return Objective{cell_at(own->base), !waiting};
        }
        if (defender) {
            return defend(*own);
        }
        if (escorted != flags.end()) {
            return pursue(escorted->position);
        }
        return attack(flags, job == Job::Runner);
    }

private:
    [[nodiscard]] int distance_to(Point point) const {
        return grid_distance(here_, cell_at(point));
    }

    /// At a blip with nobody there it has no objective, and looks about until the next.
    std::optional<Objective> pursue(Point point) {
        if (now_ >= pursued_at_ + pursuit_lags ||
            grid_distance(pursued_, cell_at(point)) > near_enough_to_dash) {
            arrived_ = arrived_ && pursued_ == cell_at(point);
            pursued_ = cell_at(point);
            pursued_at_ = now_;
        }
        arrived_ = arrived_ || here_ == pursued_;
        return arrived_ ? std::nullopt : std::optional(Objective{pursued_});
    }

    std::optional<Objective> recover(const FlagReport& own) {
        return own.state == State::Dropped
                   ? Objective{cell_at(own.position),
                               distance_to(own.position) <= near_enough_to_dash}
                   : pursue(own.position);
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
    std::optional<Objective> attack(const std::vector<FlagReport>& flags, bool running) {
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
        if (std::exchange(attacked_, best->team) != best->team) {
            detour_ = detour_to(cell_at(best->base));
        }
        if (best->state == State::Carried) {
            return pursue(best->position);
        }
        const bool close = distance_to(best->position) <= near_enough_to_dash;
        if (close || best->state != State::Home ||
            (detour_ && grid_distance(here_, *detour_) <= 2)) {
            detour_.reset();
        }
        return Objective{detour_.value_or(cell_at(best->position)), running || close};
    }

    /// A place to go by, not far off the way. Otherwise both teams would file down the one shortest
    /// path, and meet head on.
    std::optional<Cell> detour_to(Cell goal) {
        const int direct = grid_distance(here_, goal);
        for (int tries = 0; tries < 40; ++tries) {
            const Cell cell =
                here_ + Cell{random_.between(-direct, direct), random_.between(-direct, direct)};
            const int out = grid_distance(here_, cell);
            const int on = grid_distance(cell, goal);
            if (maze_.is_floor(cell) && 5 * (out + on) <= 7 * direct && 3 * out > direct &&
                4 * on > direct) {
                return cell;
            }
        }
        return std::nullopt;
    }

    const Maze& maze_;
    PlayerId id_;
    Team team_;
    Random random_;

    Cell here_;
    Tick now_{};
    Team attacked_ = Team::None;
    std::uint8_t life_ = 0;
    std::optional<Cell> detour_;
    bool recovering_ = false;
    Cell pursued_;
    bool arrived_ = false;
    Tick pursued_at_ = -pursuit_lags;
    std::optional<Cell> post_;
    Tick post_chosen_at_{};
};

} // namespace

std::unique_ptr<bots::Strategy> make_strategy(const bots::Briefing& briefing) {
    return std::make_unique<FlagStrategy>(briefing);
}

} // namespace mazewars::modes::flag
