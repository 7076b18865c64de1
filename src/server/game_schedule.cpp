// Which level and mode come next: what has been queued for one match, or else the rotation's.

#include "mazewars/maze/analysis.hpp"
#include "server/game.hpp"

namespace mazewars::server {

MatchSettings Game::usual_settings() const {
    MatchSettings settings = room_.settings;
    settings.rules.mode = usual_mode_.value_or(settings.rules.mode);
    return settings;
}

void Game::change_usual_settings(MatchSettings settings, bool has_password) {
    if (settings.rules.mode == usual_settings().rules.mode) {
        settings.rules.mode = room_.settings.rules.mode;
        change_settings(std::move(settings), has_password);
        return;
    }
    usual_mode_.reset();
    change_settings(std::move(settings), has_password);
    line_up_next_game();
}

void Game::set_rotation(const Config& config) {
    if (room_.ballot.open()) {
        announce(protocol::NextGamesOffered{});
    }
    draw_ = NextGameDraw(config);
    unsettled_ = true;
    if (Rotation fresh(config.levels, config.rotation); !fresh.plays_the_same_as(rotation_)) {
        rotation_ = std::move(fresh);
        line_up_next_game();
    }
}

std::string Game::schedule() const {
    if (!queued_level_) {
        return rotation_.listing();
    }
    return fmt::format("{}\n{} takes the next turn", rotation_.listing(),
                       *queued_level_ ? (*queued_level_)->name : "A generated maze");
}

Status Game::choose_level(const std::optional<Level>& level) {
    if (level) {
        if (Status playable = check_playable(level->maze); !playable) {
            return playable;
        }
    }
    rotation_ = Rotation(level);
    queued_level_.reset();
    overrule_vote();
    line_up_next_game();
    return {};
}

void Game::reroll_maze() {
    seed_ = Random(seed_).next();
    overrule_vote();
    unsettled_ = true;
}

void Game::queue_level(std::optional<Level> level) {
    queued_level_.emplace(std::move(level));
    if (!match_) {
        queued_mode_ = room_.settings.rules.mode;
    }
    overrule_vote();
    line_up_next_game();
}

void Game::queue_mode(ModeId mode) {
    queued_mode_ = mode;
    overrule_vote();
    line_up_next_game();
}

void Game::line_up_next_game() {
    unsettled_ = true;
    if (match_) {
        return;
    }
    const ModeId usual = usual_mode_.value_or(room_.settings.rules.mode);
    const ModeId mode =
        std::exchange(queued_mode_, {}).value_or(rotation_.upcoming_mode().value_or(usual));
    if (auto level = std::exchange(queued_level_, {})) {
        rotation_.substitute(std::move(*level));
    }
    usual_mode_ = mode != usual ? std::optional(usual) : std::nullopt;
    if (mode != room_.settings.rules.mode) {
        announce_mode(mode);
    }
}

} // namespace mazewars::server
