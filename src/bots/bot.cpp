#include "mazewars/bots/bot.hpp"

#include "bots/input_limits.hpp"
#include "bots/scavenger.hpp"
#include "bots/tactics.hpp"

namespace mazewars::bots {
namespace {

#define MAZEWARS_STRATEGY(name) &modes::name::make_strategy,
constexpr std::array strategy_factories{MAZEWARS_ALL_MODES(MAZEWARS_STRATEGY)};
#undef MAZEWARS_STRATEGY

} // namespace

class BotState {
public:
    BotState(const Briefing& briefing, int character, Ability ability)
        : maze_(briefing.maze), id_(briefing.id), traits_(traits_of(briefing.skill, character)),
          ability_(ability),
          random_(Random(briefing.seed).next() + static_cast<std::uint64_t>(character)),
          strategy_(strategy_factories.at(static_cast<std::size_t>(briefing.rules.mode))(briefing)),
          brain_{.goals = Goals(maze_)} {
        if (briefing.rules.pickups && !briefing.ignores_pickups) {
            scavenger_.emplace(id_);
        }
    }

    std::array<Command, steps_per_tick> think(const View& view, std::span<const PlayerId> allies) {
        Body body = view.self->body;
        if (life_ != view.self->life) {
            begin_life(view.self->life);
            body.heading = view.self->spawn_heading;
        }
        if (view.now < Tick(0) || body.down) {
            return commands_for({.look = body.heading}, body.heading, traits_);
        }
        // A client's clock may be set back a little; a bot's never is.
        now_ = std::max(now_, view.now);
        const Situation situation{maze_, traits_, random_, now_, body};
        if (MoveIntent intent; strategy_->play(situation, view, intent)) {
            return commands_for(intent, body.heading, traits_);
        }
        // Its own shells are in the View, and a team's list has its own id already.
        brain_.memory.update(situation, view, allies.empty() ? std::span(&id_, 1) : allies,
                             strategy_->target());
        brain_.goals.set_objective(strategy_->choose(view, allies));
        if (!hiding(body.form)) {
            brain_.goals.consider(situation, brain_.memory);
        }
        if (scavenger_ && !hiding(body.form)) {
            scavenger_->consider(situation, view, brain_);
        }
        MoveIntent intent = decide(situation);
        if (scavenger_) {
            intent = scavenger_->use_powers(situation, view, brain_, intent);
        }
        return commands_for(intent, body.heading, traits_);
    }

    std::optional<Order> order(const View& view, std::span<const PlayerId> allies) {
        if (!next_order_at_) {
            next_order_at_ = view.now + Tick(index_of(id_)) % order_interval;
        }
        if (view.self->out || view.now < *next_order_at_) {
            return std::nullopt;
        }
        next_order_at_ = view.now + order_interval;
        return strategy_->order(view, allies);
    }

private:
    /// It forgets all but where it has been.
    void begin_life(std::uint8_t life) {
        life_ = life;
        brain_.memory = {};
        brain_.goals.drop();
        brain_.peeker = {};
        cube_ = {};
    }

    MoveIntent decide(const Situation& situation) {
        if (ability_ == Ability::Unused) {
            return brain_.play_plainly(situation);
        }
        if (now_ >= cunning_until_) {
            brain_.cunning = situation.chance(traits_.cunning);
            cunning_until_ = now_ + 2s;
        }
        switch (situation.body.role) {
        case Role::Sphere: return play_sphere(situation, brain_);
        case Role::Cube: return cube_.play(situation, brain_);
        }
        return brain_.play_plainly(situation);
    }

    const Maze& maze_;
    const PlayerId id_;
    Traits traits_;
    Ability ability_;
    Random random_;
    std::unique_ptr<Strategy> strategy_;
    Tick now_{};
    std::optional<Tick> next_order_at_;
    std::uint8_t life_ = 0;
    Brain brain_;
    Tick cunning_until_{};
    CubeTactics cube_;
    std::optional<Scavenger> scavenger_;
};

Bot::Bot(const Briefing& briefing, int character, Ability ability)
    : state_(std::make_unique<BotState>(briefing, character, ability)) {}
Bot::Bot(Bot&&) noexcept = default;
Bot& Bot::operator=(Bot&&) noexcept = default;
Bot::~Bot() = default;

std::array<Command, steps_per_tick> Bot::think(const View& view, std::span<const PlayerId> allies) {
    return state_->think(view, allies);
}

std::optional<Order> Bot::order(const View& view, std::span<const PlayerId> allies) {
    return state_->order(view, allies);
}

} // namespace mazewars::bots
