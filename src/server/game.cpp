#include "server/game.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/maze/analysis.hpp"
#include "mazewars/protocol/words.hpp"
#include "mazewars/sim/perceive.hpp"

#include <algorithm>

namespace mazewars::server {

using protocol::Member;
using protocol::Phase;

Game::Game(const Config& config)
    : rotation_(config.levels, config.level_modes), draw_(config), seed_(config.seed),
      play_seed_(config.play_seed), match_age_(config.match_age),
      hosted_(!config.host_token.empty()), start_at_once_(config.start_at_once),
      ready_to_start_(std::max(config.ready_to_start, 1)) {
    change_settings(config.settings, !config.password.empty());
    line_up_next_game();
    settle();
}

Status Game::check_place(bool spectator, bool host) const {
    const Headcount heads = count_heads(room_);
    if (!spectator && heads.people >= room_.settings.max_players) {
        return fail("The server is full: all {} places are taken. Try again when someone leaves.",
                    room_.settings.max_players);
    }
    if (spectator && !host && !room_.settings.allow_spectators) {
        return fail("This server does not allow spectators. Join as a player, or ask the host.");
    }
    // One seat is kept for the host.
    if (spectator && heads.spectators >= max_spectators - (hosted_ && !host ? 1 : 0)) {
        return fail("The server has all the spectators it can take. Try again later.");
    }
    return {};
}

PlayerId Game::admit(Member member, const net::PublicKey& key, BadgeWish wish,
                     std::optional<protocol::Standing> former) {
    paused_ = false;
    if (former && std::ranges::count(stand_ins_, former->member.solo) > 0) {
        former = remove(stand_in_for(former->member.solo));
    }
    member.team = former && !member.spectator ? former->member.team : Team::None;
    member.solo = former ? former->member.solo : new_solo_side();
    for (const Member& other : std::vector(room_.members)) {
        if (other.bot && protocol::look_alike(other.name, member.name)) {
            remove(other.id);
        }
    }
    if (!member.spectator) {
        member.team = team_in_match(member);
        if (!stand_ins_.empty() && seats_taken().people >= room_.settings.max_players) {
            remove(stand_in_for(stand_ins_.front()));
        }
        fit_bots(seats_taken().people + 1, member.team);
    }
    if (member.host && std::exchange(start_at_once_, false)) {
        start_asked_ = true;
    }
    wish = former ? BadgeWish{former->member.badge.colour, former->member.badge.mark} : wish;
    member.badge = claim_badge(wish, member);
    member.id = join(member, former ? former->tally : Tally{});
    ledger_.enter(member, key);
    entries_.prune(room_);
    entries_.enter(member.solo, key);
    return member.id;
}

Side Game::new_solo_side() {
    while (true) {
        const Side side{++solo_sides_given_};
        if (side >= first_solo_side &&
            std::ranges::count(room_.members, side, &Member::solo) == 0) {
            return side;
        }
    }
}

Team Game::team_in_match(const Member& member) const {
    // Between matches everyone is dealt afresh.
    return match_ && member.team == Team::None
               ? team_for(member, room_.members, room_.match_rules.team_count())
               : member.team;
}

PlayerId Game::join(Member member, const Tally& tally) {
    const PlayerId id = free_id(room_);
    member.id = id;
    team_wishes_.at(index_of(id)) = Team::None;
    member.team = team_in_match(member);
    announce(protocol::MemberJoined{member, tally});
    if (match_) {
        match_->seat(member, room_.settings.bot_skill);
    }
    unsettled_ = true;
    return id;
}

protocol::Standing Game::remove(PlayerId id) {
    if (match_) {
        match_->unseat(id);
    }
    protocol::Standing standing{*room_.member(id), room_.scores.of(id)};
    announce(protocol::MemberLeft{id});
    ledger_.leave(id);
    std::erase(stand_ins_, standing.member.solo);
    unsettled_ = true;
    return standing;
}

protocol::Standing Game::depart(PlayerId id) {
    paused_ = false;
    protocol::Standing standing = remove(id);
    held_ = held_ && has_audience();
    if (match_ && !standing.member.spectator) {
        entries_.withdraw(standing);
    }
    if (match_ && spec_of(room_.match_rules.mode).stand_ins) {
        if (standing.member.spectator) {
            // Whatever they scored before they went to watch is their stand-in's.
            standing.tally = {};
        } else {
            seat_stand_in(standing);
        }
    }
    return standing;
}

void Game::seat_stand_in(const protocol::Standing& person) {
    Member bot = stand_in_bot(person.member);
    bot.badge = claim_badge({person.member.badge.colour, person.member.badge.mark}, bot);
    join(std::move(bot), person.tally);
    stand_ins_.push_back(person.member.solo);
}

Headcount Game::seats_taken() const {
    Headcount heads = count_heads(room_);
    heads.people += static_cast<int>(stand_ins_.size());
    heads.bots -= static_cast<int>(stand_ins_.size());
    return heads;
}

PlayerId Game::stand_in_for(Side solo) const {
    return std::ranges::find(room_.members, solo, &Member::solo)->id;
}

void Game::change_member(const Member& member) {
    if (member != *room_.member(member.id)) {
        announce(protocol::MemberChanged{member});
    }
}

void Game::choose_role(PlayerId id, Role role) {
    Member member = *room_.member(id);
    member.role = role;
    change_member(member);
    if (match_) {
        match_->simulation().choose_role(id, role);
    }
}

void Game::set_ready(PlayerId id, bool ready) {
    Member member = *room_.member(id);
    member.ready = ready && !match_;
    change_member(member);
}

void Game::set_muted(PlayerId id, bool muted) {
    Member member = *room_.member(id);
    member.muted = muted;
    change_member(member);
}

void Game::set_admin(PlayerId id, bool admin) {
    Member member = *room_.member(id);
    member.admin = admin;
    change_member(member);
}

Status Game::hold(bool held) {
    if (!match_ || held_ == held) {
        return fail("{}", !match_ ? "No match is running."
                          : held  ? "The match is paused already."
                                  : "The match is not paused.");
    }
    held_ = held;
    notify(held ? "An admin has paused the match" : "The match goes on");
    return {};
}

void Game::set_paused(bool paused) {
    paused_ = paused && match_ && std::ranges::count(room_.members, false, &Member::bot) == 1;
}

void Game::change_settings(MatchSettings settings, bool has_password) {
    settings.name = protocol::clean_line(settings.name, protocol::max_title_bytes);
    follow_settings(settings);
    announce(protocol::SettingsChanged{std::move(settings), has_password});
    unsettled_ = true;
}

Status Game::choose_level(const std::optional<Level>& level) {
    if (level) {
        if (Status playable = check_playable(level->maze); !playable) {
            return playable;
        }
    }
    rotation_ = Rotation(level ? std::vector{*level} : std::vector<Level>{});
    overrule_vote();
    line_up_next_game();
    return {};
}

void Game::reroll_maze() {
    seed_ = Random(seed_).next();
    overrule_vote();
    unsettled_ = true;
}

void Game::dismiss_bot(PlayerId id) {
    remove(id);
    MatchSettings settings = room_.settings;
    settings.bots = std::min(settings.bots, seats_taken().bots);
    settings.fill_to = std::min(settings.fill_to, room_.player_count());
    change_settings(settings, room_.has_password);
}

Status Game::start_match() {
    if (match_) {
        return fail("A match is already running.");
    }
    if (room_.player_count() == 0) {
        return fail("There is nobody to play. Add bots, or wait for players.");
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

void Game::fit_bots(int people, Team joining) {
    const int wanted = bots_wanted(room_.settings, people);
    for (int bots = seats_taken().bots; bots > wanted; --bots) {
        remove(spare_bot(room_, joining, stand_ins_));
    }
    for (int bots = seats_taken().bots; bots < wanted; ++bots) {
        Member bot = recruit_bot(room_, seed_);
        bot.solo = new_solo_side();
        bot.badge = claim_badge({}, bot);
        bot.id = join(bot, {});
        ledger_.enter(bot, std::nullopt);
    }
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
    const bool deserted = !has_audience() && !awaited && (hosted_ || !start_at_once_);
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
        paused_ = held_ = false;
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
