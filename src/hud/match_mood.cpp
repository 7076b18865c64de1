#include "mazewars/hud/match_mood.hpp"

#include "mazewars/hud/mode_hud.hpp"

#include <algorithm>
#include <map>

namespace mazewars::hud {
namespace {

using audio::Mood;

/// `progress` runs from 0 at the start to 1 where one more blow would end the match.
Mood mood_at(float progress) {
    if (progress >= 0.85F) {
        return Mood::MatchPoint;
    }
    if (progress >= 0.55F) {
        return Mood::Closing;
    }
    return progress >= 0.2F ? Mood::Contest : Mood::Opening;
}

Mood mood_by_score(const HudFrame& frame) {
    const GoalCard goal = frame.mode->goal(frame.room->match_rules);
    if (goal.score <= 0) {
        return Mood::Opening;
    }
    int best = 0;
    for (const Contender& contender : contenders_in(frame.standings)) {
        best = std::max(best, contender.tally.score);
    }
    const int match_point = std::max(1, goal.score - std::max(1, goal.step_points));
    return mood_at(static_cast<float>(best) / static_cast<float>(match_point));
}

Mood mood_by_strength(const HudFrame& frame) {
    // A side lasts as long as its strongest player.
    std::map<Side, float> healths;
    for (const protocol::Standing& standing : frame.standings.players) {
        const std::optional<Strength> strength = frame.mode->strength(standing, frame);
        if (strength && !strength->out && strength->health > 0) {
            float& health = healths[standing.member.side()];
            health = std::max(health, strength->health);
        }
    }
    const protocol::Member* me = frame.member(frame.player);
    Mood mood = Mood::Opening;
    for (const auto& [side, health] : healths) {
        // Match point comes at about a quarter of its health, which can go within seconds.
        const Mood danger = mood_at((1 - health) / 0.85F);
        const bool decisive = healths.size() <= 2 || (me != nullptr && me->side() == side);
        mood = std::max(mood, decisive ? danger : std::min(danger, Mood::Closing));
    }
    return mood;
}

Mood mood_by_clock(const HudFrame& frame) {
    const client::MatchTime limit = frame.room->match_rules.time_limit;
    const client::MatchTime now = frame.interpolated.now;
    if (limit <= 0s) {
        return Mood::Opening;
    }
    return limit - now <= 30s ? Mood::MatchPoint
                              : std::min(mood_at(static_cast<float>(now / limit)), Mood::Closing);
}

} // namespace

Mood mood_of(const HudFrame& frame) {
    if (frame.room->outcome) {
        return Mood::Silent;
    }
    return std::max({mood_by_score(frame), mood_by_strength(frame), mood_by_clock(frame)});
}

} // namespace mazewars::hud
