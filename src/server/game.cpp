#include "server/game.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/protocol/words.hpp"
#include "mazewars/sim/perceive.hpp"

#include <algorithm>

namespace mazewars::server {

using protocol::Member;
using protocol::Phase;

Game::Game(const Config& config)
    : rotation_(config.levels, config.rotation), draw_(config), seed_(config.seed),
      play_seed_(config.play_seed), match_age_(config.match_age),
      hosted_(!config.host_token.empty()), start_at_once_(config.start_at_once),
      ready_to_start_(std::max(config.ready_to_start, 1)) {
    change_settings(config.settings, !config.password.empty());
    line_up_next_game();
    settle();
}

Status Game::set_admin_pause(bool paused) {
    if (!match_ || admin_paused_ == paused) {
        return fail("{}", !match_  ? "No match is running."
                          : paused ? "The match is paused already."
                                   : "The match is not paused.");
    }
    admin_paused_ = paused;
    notify(paused ? "An admin has paused the match" : "The match goes on");
    return {};
}

void Game::set_paused(bool paused) {
    solo_paused_ = paused && match_ && std::ranges::count(room_.members, false, &Member::bot) == 1;
}

void Game::change_settings(MatchSettings settings, bool has_password) {
    settings.name = protocol::clean_line(settings.name, protocol::max_title_bytes);
    follow_settings(settings);
    announce(protocol::SettingsChanged{std::move(settings), has_password});
    unsettled_ = true;
}

Status Game::start_match() {
    if (match_) {
        return fail("A match is already running.");
    }
    if (room_.player_count() == 0) {
        return fail("There is nobody to play. Add bots, or wait for players.");
    }
    if (is_deserted()) {
        return fail("Nobody is here but bots, which play alone only with --start.");
    }
    start_asked_ = true;
    return {};
}

Status Game::end_match() {
    if (room_.phase == Phase::Lobby) {
        return fail("No match is running.");
    }
    end_asked_ = true;
    return {};
}

void Game::announce(protocol::RoomEvent event) {
    judge_.follow(event, room_);
    protocol::apply(room_, event);
    level_revision_ += std::holds_alternative<protocol::LevelChanged>(event) ? 1 : 0;
    if (recording_) {
        frame_.events.push_back(event);
    }
    if (protocol::is_public(event)) {
        ++revision_;
        events_.push_back(std::move(event));
    }
}

void Game::notify(std::string_view text) {
    log::info("{}", text);
    announce(protocol::ChatLine{.text = protocol::clean_line(text, protocol::max_chat_bytes)});
}

std::vector<protocol::RoomEvent> Game::take_events() {
    return std::exchange(events_, {});
}

void Game::settle() {
    fit_bots(seats_taken().people);
    if (room_.phase == Phase::Lobby) {
        for (const Member& member :
             dealt_into_teams(room_.members, team_wishes_, room_.settings.rules.team_count())) {
            change_member(member);
        }
        if (auto change = rotation_.change_for(room_, seed_)) {
            announce(std::move(*change));
        }
    }
    settle_evening();
    unsettled_ = false;
}

bool Game::has_audience() const {
    return !std::ranges::all_of(room_.members, &Member::bot);
}

bool Game::is_deserted() const {
    return !has_audience() && (hosted_ || !start_at_once_);
}

bool Game::time_to_start() const {
    if (start_asked_ || hosted_) {
        return start_asked_;
    }
    const Headcount heads = count_heads(room_);
    return start_at_once_ ||
           (heads.ready >= ready_to_start_ &&
            (2 * heads.ready > heads.people || waited_ >= room_.settings.lobby_wait));
}

void Game::count_down() {
    if (room_.phase != Phase::Lobby || hosted_ || count_heads(room_).ready < ready_to_start_) {
        waited_ = {};
        return;
    }
    const Tick left = room_.settings.lobby_wait - waited_;
    if (!time_to_start() && (waited_ == Tick(0) || left == 10s || left == 3s)) {
        notify(fmt::format("The match starts in {} s, or when most are ready", left / 1s));
    }
    ++waited_;
}

bool Game::idle() const {
    return room_.phase == Phase::Lobby && !unsettled_ && events_.empty() && !time_to_start();
}

bool Game::results_are_over() const {
    if (start_asked_ || end_asked_ || !has_audience()) {
        return start_asked_ || end_asked_ || finished_for_ >= results_unwatched;
    }
    const Headcount heads = count_heads(room_);
    const bool all_ready =
        !hosted_ && time_to_start() && heads.people > 0 && heads.ready >= heads.people;
    const bool by_goal = room_.outcome->ended_by == EndedBy::Goal;
    return all_ready || finished_for_ >= results_shown + (by_goal ? ending_shown : Tick(0));
}

MatchOutput Game::tick(bool awaited) {
    if (room_.phase == Phase::Finished) {
        ++finished_for_;
        if (results_are_over()) {
            open_lobby();
        }
    }
    if (unsettled_) {
        settle();
    }
    count_down();
    if (room_.phase == Phase::Lobby && time_to_start()) {
        begin_match();
    }
    start_asked_ = false;
    const bool deserted = is_deserted() && !awaited;
    const bool asked = std::exchange(end_asked_, false);
    // A pause's events are recorded with the next tick, which can hold only so many.
    const bool frame_is_full = frame_.events.size() >= max_events_in_pause;
    if (!match_ || (paused() && !asked && !frame_is_full)) {
        return {};
    }
    keep_teams_even();
    return play(asked      ? EndedBy::Admin
                : deserted ? std::optional(EndedBy::Desertion)
                           : std::nullopt);
}

MatchOutput Game::cut_short() {
    return match_ ? MatchOutput{.frame = play(EndedBy::Shutdown).frame} : MatchOutput{};
}

void Game::begin_match() {
    close_vote();
    uneven_for_ = {};
    while (const auto teams = imbalance()) {
        move_one(teams->first, teams->second);
    }
    const int players = players_expected(room_);
    announce(protocol::MatchBegan{next_match_++,
                                  fitted_to(room_.settings.rules, players, room_.level.maze)});
    frame_ = {.events = protocol::catch_up_events(room_), .first = true};
    recording_.emplace(protocol::ReplayPiece::max_match_bytes);
    recording_to_file_ = room_.settings.record;
    const auto announce_score = [this](const ScoreEvent& event) {
        std::visit([this](const auto& kind) { this->announce(kind); }, event);
    };
    match_ = std::make_unique<NetworkedMatch>(room_, play_seed_, match_age_,
                                              sim::Scoreboard{room_.scores, announce_score});
    end_asked_ = false;
    log::info("A match begins on {} with {} players ({})", room_.level.name, room_.player_count(),
              name_of(room_.match_rules.mode));
}

MatchOutput Game::play(std::optional<EndedBy> ended_by) {
    match_->step();
    const sim::Simulation& simulation = match_->simulation();
    ended_by = simulation.ended_by() ? simulation.ended_by() : ended_by;
    MatchOutput output;
    if (ended_by) {
        output.is_void = simulation.world().now <= Tick(0);
        output.outcome =
            protocol::outcome_of(room_, std::max(simulation.world().now, Tick(0)),
                                 output.is_void ? Winners{} : simulation.winners(), *ended_by);
        entries_.close(*output.outcome);
        announce(protocol::MatchEnded{*output.outcome});
        const std::string winner = protocol::winner_of(*output.outcome);
        log::info("The match is over: {}", output.is_void   ? "it is void, for it never began"
                                           : winner.empty() ? "a draw"
                                                            : winner + " wins");
    }
    frame_.view = sim::perceive_all(simulation.world());
    frame_.last = ended_by.has_value();
    if (recording_to_file_) {
        output.frame = frame_;
    }
    recording_->add(std::exchange(frame_, {}));
    if (ended_by) {
        output.replays = {recording_->take_whole(),
                          ended_by == EndedBy::Goal ? recording_->take_ending() : Bytes{}};
        recording_.reset();
        match_.reset();
        solo_paused_ = admin_paused_ = false;
        finished_for_ = {};
        if (!output.is_void) {
            ledger_.record(*output.outcome);
        }
        look_ahead(*output.outcome);
    }
    return output;
}

void Game::open_lobby() {
    while (!stand_ins_.empty()) {
        remove(stand_in_for(stand_ins_.back()));
    }
    announce(protocol::LobbyOpened{});
    unsettled_ = true;
}

} // namespace mazewars::server
