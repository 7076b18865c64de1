#include "mazewars/ladder/attempt.hpp"

#include "mazewars/base/overloaded.hpp"

namespace mazewars::ladder {
namespace {

struct FigureSource {
    const Scorecard& card;
    const protocol::Room& room;
    PlayerId me;
};

/// How far the player's side is ahead of the best of the others.
int lead_of(const FigureSource& of) {
    const protocol::Member* member = of.room.member(of.me);
    int own = 0;
    std::optional<int> rival;
    for (const auto& [side, tally] : protocol::contenders_in(protocol::standings(of.room))) {
        if (member != nullptr && side == member->side()) {
            own = tally.score;
        } else {
            rival = std::max(rival.value_or(tally.score), tally.score);
        }
    }
    return own - rival.value_or(0);
}

/// How many of the other players have a lower score.
int players_beaten_by(const FigureSource& of) {
    const int own = of.room.scores.of(of.me).score;
    return static_cast<int>(std::ranges::count_if(
        protocol::standings(of.room).players,
        [own](const protocol::Standing& other) { return other.tally.score < own; }));
}

struct FigureSpec {
    std::string_view key;
    int (*count)(const FigureSource&);
};

/// Those of every mode. A mode's columns are figures too.
constexpr std::array<FigureSpec, 10> common_figures{{
    {"seconds",
     [](const FigureSource& of) {
         return static_cast<int>(std::chrono::floor<std::chrono::seconds>(of.card.clock).count());
     }},
    {"score", [](const FigureSource& of) { return of.room.scores.of(of.me).score; }},
    {"lead", lead_of},
    {"players_beaten", players_beaten_by},
    {"hits", [](const FigureSource& of) { return of.card.hits; }},
    {"times_hit", [](const FigureSource& of) { return of.card.times_hit; }},
    {"shots", [](const FigureSource& of) { return of.card.shots; }},
    {"ambushes", [](const FigureSource& of) { return of.card.ambushes; }},
    {"streak", [](const FigureSource& of) { return of.card.streak; }},
    {"pickups", [](const FigureSource& of) { return of.card.pickups; }},
}};

} // namespace

std::vector<std::string_view> figures_of(ModeId mode) {
    std::vector<std::string_view> keys;
    std::ranges::transform(common_figures, std::back_inserter(keys), &FigureSpec::key);
    std::ranges::transform(spec_of(mode).columns, std::back_inserter(keys), &Column::key);
    return keys;
}

int figure_of(std::string_view key, const Scorecard& card, const protocol::Room& room,
              PlayerId me) {
    for (const FigureSpec& figure : common_figures) {
        if (figure.key == key) {
            return figure.count({card, room, me});
        }
    }
    for (const Column& column : spec_of(room.match_rules.mode).columns) {
        if (column.key == key) {
            return column.count_in({.awards = card.awards});
        }
    }
    return 0;
}

void Scorecard::take(const protocol::RoomEvent& event, PlayerId me) {
    std::visit(Overloaded{[&](const Hit& hit) {
                              // As on the leaderboard, a tank's hit is not its owner's.
                              if (hit.shooter == me && !hit.shell) {
                                  ++hits;
                                  ambushes += hit.ambush ? 1 : 0;
                                  streak = std::max(streak, ++run);
                              } else if (hit.victim == me) {
                                  ++times_hit;
                                  run = 0;
                              }
                          },
                          [&](const Award& award) {
                              awards.at(award.cause) += award.player == me ? 1 : 0;
                          },
                          [&](const ShotFired& shot) { shots += shot.shooter == me ? 1 : 0; },
                          [&](const protocol::MatchEnded& ended) { clock = ended.outcome.length; },
                          [](const auto&) {}},
               event);
}

void Scorecard::watch(const View& view, PlayerId me) {
    clock = std::max(clock, view.now);
    out = view.self && view.self->out;
    for (const pickups::HeldPower& hold : pickups::holds_in(view)) {
        if (Tick& end = powers_end.at(index_of(hold.power));
            hold.player == me && hold.until > end) {
            end = hold.until;
            ++pickups;
        }
    }
}

Attempt::Attempt(Challenge challenge, std::optional<std::int64_t> best)
    : challenge_(std::move(challenge)), best_(best), counts_(challenge_.goal.quotas.size()),
      lives_left_(challenge_.goal.lives) {}

void Attempt::follow(const Scorecard& card, const protocol::Room& room, PlayerId me) {
    if (ending_) {
        return;
    }
    const Goal& goal = challenge_.goal;
    figure_ = challenge_.grading ? figure_of(challenge_.grading->figure, card, room, me) : 0;
    bool quotas_met = true;
    for (std::size_t place = 0; place < counts_.size(); ++place) {
        counts_[place] = figure_of(goal.quotas[place].figure, card, room, me);
        quotas_met = quotas_met && counts_[place] >= goal.quotas[place].least;
    }
    lives_left_ = std::max(0, goal.lives - card.times_hit);

    const std::optional<protocol::Outcome>& outcome = room.outcome;
    const protocol::Member* member = room.member(me);
    // Leading a match that is cut short is not winning it.
    const bool won = outcome && member != nullptr && outcome->won(member->side()) &&
                     (outcome->ended_by == EndedBy::Goal || outcome->ended_by == EndedBy::Time);
    const bool out_of_lives = goal.lives > 0 && lives_left_ == 0;
    // One who is out of a match may yet be on the team that wins it.
    const bool out = card.out && (!goal.win || room.match_rules.team_count() == 0);
    const bool met = quotas_met && (won || !goal.win);
    if (outcome || out || out_of_lives || (met && goal.can_fail())) {
        ending_ = met                ? Ending::Passed
                  : out_of_lives     ? Ending::OutOfLives
                  : goal.win && !won ? Ending::Lost
                                     : Ending::FellShort;
    }
}

Medal Attempt::medal() const {
    if (!passed()) {
        return Medal::None;
    }
    return challenge_.grading ? challenge_.grading->medal_for(figure_) : Medal::Gold;
}

bool Attempt::set_a_best() const {
    return passed() && challenge_.grading && (!best_ || challenge_.grading->beats(figure_, *best_));
}

} // namespace mazewars::ladder
