// A mode's part of a bot. It only says where to be; walking, aiming and dodging are shared.
#pragma once

#include "mazewars/rules/settings.hpp"
#include "mazewars/rules/view.hpp"

#include <memory>
#include <span>

namespace mazewars::bots {

/// What a bot knows as a match begins.
struct Briefing {
    /// It must outlive the bot.
    const Maze& maze;
    MatchRules rules;
    PlayerId id{};
    Team team = Team::None;
    Skill skill = Skill::Normal;
    std::uint64_t seed = 0;
};

struct Objective {
    Cell cell;
    /// It shoots on the move and turns aside for nothing. Otherwise it goes there only when there
    /// is nobody to fight or to look for.
    bool urgent = false;

    friend bool operator==(const Objective&, const Objective&) = default;
};

/// This one has no objective, and so roams the maze looking for opponents.
class Strategy {
public:
    virtual ~Strategy() = default;

    /// Asked once a tick, with a View that has a `self`. Each new cell costs a path search.
    [[nodiscard]] virtual std::optional<Objective> choose(const View& /*view*/,
                                                          std::span<const PlayerId> /*allies*/) {
        return std::nullopt;
    }
};

} // namespace mazewars::bots

// Each mode's bot.cpp defines this.
#define MAZEWARS_DECLARE_STRATEGY(name)                                                            \
    namespace mazewars::modes::name {                                                              \
    std::unique_ptr<bots::Strategy> make_strategy(const bots::Briefing& briefing);                 \
    }
MAZEWARS_MODES(MAZEWARS_DECLARE_STRATEGY)
#undef MAZEWARS_DECLARE_STRATEGY
