#include "server/next_game_draw.hpp"

#include "mazewars/base/text.hpp"

#include <algorithm>

namespace mazewars::server {
namespace {

using protocol::NextGameBallot;

bool is_offered(ModeId mode, int players) {
    const ModeSpec& spec = spec_of(mode);
    return players >= std::max(spec.best_from_players, spec.least_teams);
}

/// By how many players a level is too small or too large.
int misfit(PlayerRange suited, int players) {
    return std::abs(players - std::clamp(players, suited.fewest, suited.most));
}

std::string title_in_draw(const Level* level) {
    return level != nullptr ? level->name : "";
}

} // namespace

NextGameDraw::NextGameDraw(const Config& config) : random_(Random(config.seed).next()) {
    const bool unrestricted =
        (config.levels.empty() && config.rotation.empty()) || !config.host_token.empty();
    may_generate_ = unrestricted ||
                    std::ranges::any_of(config.rotation, std::logical_not{}, &RotationEntry::level);
    const auto add = [this](const Level& level) {
        if (std::ranges::count(choices_, level, &Choice::level) == 0) {
            choices_.push_back({level, analyse(level.maze).players});
        }
    };
    std::ranges::for_each(config.levels, add);
    if (unrestricted) {
        std::ranges::for_each(config.spare_levels, add);
    }
}

const Level* NextGameDraw::level_called(std::string_view name) const {
    const auto found = std::ranges::find(
        choices_, fold_case(name), [](const Choice& one) { return fold_case(one.level.name); });
    return found != choices_.end() ? &found->level : nullptr;
}

std::string NextGameDraw::names() const {
    std::string text = may_generate_ ? "generated" : "";
    for (const Choice& one : choices_) {
        text += (text.empty() ? "" : ", ") + one.level.name;
    }
    return text;
}

void NextGameDraw::note_played(ModeId mode, const std::string& level) {
    modes_used_[mode] = ++clock_;
    // Only the choices' names are kept, so that a host's own levels cannot grow the map.
    if (const auto known = levels_used_.find(level); known != levels_used_.end()) {
        known->second = clock_;
    }
}

std::vector<ModeId> NextGameDraw::modes_for(int players) {
    std::vector<ModeId> modes;
    for (std::size_t place = 0; place < mode_names.size(); ++place) {
        if (const auto mode = static_cast<ModeId>(place); is_offered(mode, players)) {
            modes.push_back(mode);
        }
    }
    random_.shuffle(modes);
    std::ranges::stable_sort(modes, {}, [this](ModeId mode) { return modes_used_[mode]; });
    return modes;
}

std::vector<const Level*> NextGameDraw::levels_for(ModeId mode, int players) const {
    const auto misfit_of = [&](const Choice& one) {
        return misfit(one.players, players * spec_of(mode).maze_scale);
    };
    std::vector<const Level*> levels;
    int least = 0;
    if (may_generate_) {
        levels.push_back(nullptr);
    } else {
        least = misfit_of(*std::ranges::min_element(choices_, {}, misfit_of));
    }
    for (const Choice& one : choices_) {
        if (misfit_of(one) == least) {
            levels.push_back(&one.level);
        }
    }
    return levels;
}

bool NextGameDraw::suits(const Plan& plan, int players) const {
    // One player more or fewer is no reason to throw votes away.
    return is_offered(plan.mode, players) &&
           std::ranges::any_of(std::array{players - 1, players, players + 1}, [&](int count) {
               return std::ranges::count(levels_for(plan.mode, count), plan.level) > 0;
           });
}

void NextGameDraw::draw(const protocol::Room& room, const Plan& planned) {
    const int players = players_expected(room);
    std::vector<ModeId> modes = modes_for(players);
    // The planned mode comes up again, on another level, only if there are too few others.
    std::ranges::stable_partition(modes, [&](ModeId mode) { return mode != planned.mode; });
    others_.clear();
    for (const ModeId mode : modes) {
        std::vector<const Level*> levels = levels_for(mode, players);
        random_.shuffle(levels);
        const auto is_planned = [&](const Level* level) {
            return title_in_draw(level) == title_in_draw(planned.level);
        };
        const Level* level = std::ranges::min(levels, {}, [&](const Level* one) {
            return std::pair(is_planned(one), levels_used_[title_in_draw(one)]);
        });
        if (std::ssize(others_) + 1 < NextGameBallot::max_games &&
            (mode != planned.mode || !is_planned(level))) {
            levels_used_[title_in_draw(level)] = ++clock_;
            others_.push_back({mode, level, random_.next()});
        }
    }
}

NextGameBallot NextGameDraw::ballot_for(const protocol::Room& room, const Plan& planned) {
    NextGameBallot ballot = room.ballot;
    const auto still_suits = [&](const Plan& plan) { return suits(plan, players_expected(room)); };
    if (!ballot.open() || !std::ranges::all_of(others_, still_suits)) {
        draw(room, planned);
        if (others_.empty()) {
            return {};
        }
        ballot = {.number = ++ballots_};
        ballot.games.resize(others_.size() + 1);
        pictured_.assign(ballot.games.size(), {});
    }
    for (std::size_t place = 0; place < ballot.games.size(); ++place) {
        const Plan& plan = place == 0 ? planned : others_[place - 1];
        const MazeRecipe recipe = recipe_for(room, plan.mode, plan.seed);
        if (std::exchange(pictured_[place], recipe) != recipe) {
            const Level level = plan.level != nullptr ? *plan.level : recipe.generate();
            ballot.games[place] = {plan.mode, plan.level != nullptr ? level.name : "New maze",
                                   protocol::ballot_picture(level.maze)};
        }
    }
    return ballot;
}

std::optional<NextGameDraw::Plan> NextGameDraw::winner(const NextGameBallot& ballot) {
    const std::vector<int> leaders = ballot.leaders();
    const int place = random_.pick(leaders);
    return place > 0 ? std::optional(others_.at(place - 1)) : std::nullopt;
}

} // namespace mazewars::server
