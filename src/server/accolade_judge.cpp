#include "server/accolade_judge.hpp"

namespace mazewars::server {
namespace {

using protocol::Accolade;

/// Anything less is not worth a mention.
constexpr int least_streak = 3;
constexpr int least_hits_for_aim = 3;
constexpr int least_hits_on_one = 2;

/// Of equals, the first stays.
void keep_best(std::optional<Accolade>& best, Accolade rival) {
    if (!best || rival.figure > best->figure) {
        best = std::move(rival);
    }
}

} // namespace

void AccoladeJudge::follow(const protocol::RoomEvent& event, const protocol::Room& room) {
    if (const auto* hit = std::get_if<Hit>(&event)) {
        count(*hit, room);
    } else if (const auto* left = std::get_if<protocol::MemberLeft>(&event)) {
        // The id may go to someone else.
        streaks_.erase(left->id);
        std::erase_if(hits_, [&](const auto& entry) {
            return entry.first.first == left->id || entry.first.second == left->id;
        });
    } else if (std::holds_alternative<protocol::MatchBegan>(event)) {
        *this = {};
    }
}

void AccoladeJudge::count(const Hit& hit, const protocol::Room& room) {
    streaks_.erase(hit.victim);
    const protocol::Member* shooter = room.member(hit.shooter);
    const protocol::Member* victim = room.member(hit.victim);
    if (shooter == nullptr || victim == nullptr) {
        return;
    }
    ++hits_[{hit.shooter, hit.victim}];
    // As on the HUD, a streak is of a player's own shots.
    if (const int streak = hit.shell ? 0 : ++streaks_[hit.shooter]; streak >= least_streak) {
        keep_best(longest_streak_, {Accolade::Kind::LongestStreak, shooter->name, streak});
    }
    if (hit.ambush) {
        keep_best(best_ambush_, {Accolade::Kind::BestAmbush, shooter->name,
                                 room.scores.of(hit.victim).score, victim->name});
    }
}

protocol::Accolades AccoladeJudge::accolades_for(PlayerId reader,
                                                 const protocol::Room& room) const {
    std::optional<Accolade> aim;
    std::optional<Accolade> nemesis;
    std::optional<Accolade> target;
    for (const auto& [member, tally] : room.outcome->players) {
        if (tally.hits >= least_hits_for_aim && tally.shots >= tally.hits) {
            keep_best(aim, {Accolade::Kind::BestAim, member.name,
                            static_cast<int>(std::int64_t{100} * tally.hits / tally.shots)});
        }
        if (const auto taken = hits_.find({member.id, reader});
            taken != hits_.end() && taken->second >= least_hits_on_one) {
            keep_best(nemesis, {Accolade::Kind::Nemesis, member.name, taken->second});
        }
        if (const auto dealt = hits_.find({reader, member.id});
            dealt != hits_.end() && dealt->second >= least_hits_on_one) {
            keep_best(target, {Accolade::Kind::FavouriteTarget, member.name, dealt->second});
        }
    }
    protocol::Accolades accolades;
    for (const auto& accolade : {best_ambush_, longest_streak_, aim, nemesis, target}) {
        if (accolade) {
            accolades.list.push_back(*accolade);
        }
    }
    return accolades;
}

} // namespace mazewars::server
