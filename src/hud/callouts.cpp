#include "mazewars/hud/callouts.hpp"

#include <fmt/format.h>

#include <utility>

namespace mazewars::hud {
namespace {

/// Each hit of a streak is counted, and the third and every fifth are named and sounded.
Callout streak_callout(int streak) {
    const std::string count = fmt::format("{} in a row", streak);
    if (streak != Callouts::least_streak && streak % 5 != 0) {
        return {count};
    }
    const std::string_view name = streak < 5    ? "Hat trick"
                                  : streak < 10 ? "On fire"
                                                : "Unstoppable";
    return {fmt::format("{}: {}", name, count), audio::Sound::StreakCall};
}

} // namespace

std::vector<Callout> Callouts::take(const protocol::RoomEvent& event) {
    if (const auto* left = std::get_if<protocol::MemberLeft>(&event)) {
        // The id may go to a newcomer.
        records_.at(index_of(left->id)) = {};
        for (Record& record : records_) {
            record.grudge = record.grudge == left->id ? std::nullopt : record.grudge;
        }
    }
    const Hit* hit = std::get_if<Hit>(&event);
    if (hit == nullptr) {
        return {};
    }
    const int ended = std::exchange(records_.at(index_of(hit->victim)), {0, hit->shooter}).streak;
    if (hit->shell) {
        return {};
    }
    Record& shooter = records_.at(index_of(hit->shooter));
    std::vector<Callout> callouts;
    if (++shooter.streak >= least_streak) {
        callouts.push_back(streak_callout(shooter.streak));
    }
    if (shooter.grudge == hit->victim) {
        shooter.grudge.reset();
        callouts.push_back({"Revenge", audio::Sound::RevengeCall});
    }
    if (hit->ambush) {
        callouts.push_back({"Ambush", audio::Sound::AmbushCall});
    }
    if (ended >= least_streak) {
        callouts.push_back({fmt::format("Ended a streak of {}", ended)});
    }
    return callouts;
}

} // namespace mazewars::hud
