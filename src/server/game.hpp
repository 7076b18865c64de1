// The lobby and its matches, independent of connections. The Room changes only by RoomEvents, which
// the Server takes from here and passes on.
#pragma once

#include "mazewars/replay/memory_recording.hpp"
#include "mazewars/server/config.hpp"
#include "server/accolade_judge.hpp"
#include "server/entry_list.hpp"
#include "server/lineup.hpp"
#include "server/networked_match.hpp"
#include "server/next_game_draw.hpp"
#include "server/replay_sender.hpp"
#include "server/rotation.hpp"
#include "server/win_ledger.hpp"

#include <memory>

namespace mazewars::server {

/// What a tick of a match leaves to be stored.
struct MatchOutput {
    /// If it is recorded to a file.
    std::optional<replay::RecordedTick> frame;
    /// If it ended.
    std::optional<protocol::Outcome> outcome;
    MatchReplays replays;
    /// It was ended in its countdown, and counts for nothing.
    bool is_void = false;
};

class Game {
public:
    /// How long the final leaderboard stays before the lobby opens, with and without an audience.
    static constexpr Tick results_shown = 10s;
    static constexpr Tick results_unwatched = 1s;
    /// Added for an audience after a match that reached its goal, whose ending they see again.
    static constexpr Tick ending_shown = 5s;

    /// From the warning that teams are uneven until someone is moved.
    static constexpr Tick balance_warning = 10s;

    explicit Game(const Config& config);
    /// Its match announces through it.
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// Fails if there is no place for another spectator, or else player.
    Status check_place(bool spectator, bool host) const;
    /// Gives `member` an id, a side and a badge. Someone who is back in this match has the side,
    /// badge and tally of their `former` self. There must be a place.
    PlayerId admit(protocol::Member member, const net::PublicKey& key, BadgeWish wish,
                   std::optional<protocol::Standing> former);
    /// In a mode with stand-ins, a bot plays on in their place.
    protocol::Standing depart(PlayerId id);

    void choose_role(PlayerId id, Role role);
    void set_ready(PlayerId id, bool ready);
    void set_muted(PlayerId id, bool muted);
    void set_admin(PlayerId id, bool admin);
    /// Makes an idle player a spectator, if there may be another.
    [[nodiscard]] bool make_spectator(PlayerId id);
    /// In a match these two act at once, or say why that would be unfair: see game_switching.cpp.
    Status choose_team(PlayerId id, Team team);
    Status set_spectating(PlayerId id, bool spectating);
    /// Only for someone who is alone in a match. It ends when anyone comes or goes.
    void set_paused(bool paused);

    /// An admin's pause. It ends with the match, or when everyone has gone.
    Status set_admin_pause(bool paused);

    /// Of the match, or between matches of the next one.
    [[nodiscard]] int team_count() const;
    Status move_to_team(PlayerId id, Team team);
    Status shuffle_teams();
    /// Players cannot change locked teams, and nor does the game.
    void lock_teams(bool locked);
    [[nodiscard]] bool teams_locked() const { return teams_locked_; }

    void choose_badge(PlayerId id, const BadgeWish& wish);
    void vote_next_game(PlayerId id, protocol::VoteNextGame vote);
    void reset_wins();

    void change_settings(MatchSettings settings, bool has_password);
    Status choose_level(const std::optional<Level>& level);
    /// Takes its rotation, and the levels that votes choose among. The same rotation as before
    /// keeps its place.
    void set_rotation(const Config& config);
    /// For one match, in the place of the rotation's next. No level stands for a generated maze.
    void queue_level(std::optional<Level> level);
    void queue_mode(ModeId mode);
    /// The room's, but with the usual mode where the next match has one of its own.
    [[nodiscard]] MatchSettings usual_settings() const;
    void change_usual_settings(MatchSettings settings, bool has_password);
    void set_ready_to_start(int people) { ready_to_start_ = std::max(people, 1); }
    [[nodiscard]] int ready_to_start() const { return ready_to_start_; }
    /// The rotation and what is queued, as lines of text.
    [[nodiscard]] std::string schedule() const;
    [[nodiscard]] const NextGameDraw& draw() const { return draw_; }
    void reroll_maze();
    void dismiss_bot(PlayerId id);
    /// These two take effect in the next tick.
    Status start_match();
    Status end_match();

    void announce(protocol::RoomEvent event);
    void notify(std::string_view text);

    /// A match that everyone has left is ended, unless `awaited`: someone who was cut off may still
    /// come back to it.
    [[nodiscard]] MatchOutput tick(bool awaited);
    /// In place of a tick: ends any match and its recording, with no outcome to store.
    [[nodiscard]] MatchOutput cut_short();

    [[nodiscard]] std::vector<protocol::RoomEvent> take_events();
    [[nodiscard]] bool idle() const;
    [[nodiscard]] bool paused() const { return solo_paused_ || admin_paused_; }
    /// Changes whenever the room does.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Changes whenever the room's level does.
    [[nodiscard]] std::uint64_t level_revision() const { return level_revision_; }
    [[nodiscard]] const protocol::Room& room() const { return room_; }
    /// Once a match has ended.
    [[nodiscard]] protocol::Accolades accolades_for(PlayerId id) const {
        return judge_.accolades_for(id, room_);
    }
    /// Null unless one is running.
    [[nodiscard]] NetworkedMatch* match() { return match_.get(); }

private:
    static constexpr std::size_t max_events_in_pause = 2048;

    [[nodiscard]] Team team_in_match(const protocol::Member& member) const;
    PlayerId join(protocol::Member member, const Tally& tally);
    protocol::Standing remove(PlayerId id);
    /// A match is running, in a mode in which a bot plays on for whoever leaves.
    [[nodiscard]] bool has_stand_ins() const;
    void seat_stand_in(const protocol::Standing& person);
    /// With each stand-in counted as the person whose place it keeps.
    [[nodiscard]] Headcount seats_taken() const;
    [[nodiscard]] PlayerId stand_in_for(Side solo) const;
    void change_member(const protocol::Member& member);
    Status change_team(protocol::Member member, Team team);
    /// Unless `forced`, it must be no way out of trouble.
    Status begin_watching(protocol::Member member, bool forced = false);
    Status begin_playing(protocol::Member member);
    /// False if `from` has no bot that is free to go.
    bool move_bot(Team from, Team to);
    void reseat(const protocol::Member& member);
    void fit_bots(int people, Team joining = Team::None);
    void settle();
    /// From the largest team to the smallest, if they differ by two or more.
    [[nodiscard]] std::optional<std::pair<Team, Team>> imbalance() const;
    /// Does nothing if nobody is free to go.
    void move_one(Team from, Team to);
    void put_in_team(protocol::Member member, Team team);
    void keep_teams_even();
    void count_down();
    [[nodiscard]] bool has_audience() const;
    /// Nobody is here, and the bots do not play alone.
    [[nodiscard]] bool is_deserted() const;
    [[nodiscard]] bool time_to_start() const;
    [[nodiscard]] bool results_are_over() const;
    void begin_match();
    [[nodiscard]] MatchOutput play(std::optional<EndedBy> ended_by);
    [[nodiscard]] Side new_solo_side();
    void open_lobby();

    [[nodiscard]] Badge claim_badge(const BadgeWish& wish, const protocol::Member& claimant);
    void overrule_vote();
    /// Between matches: makes the next game what is queued, or else what the rotation says.
    void line_up_next_game();
    /// Before `settings` take the place of the room's.
    void follow_settings(const MatchSettings& settings);
    void announce_mode(ModeId mode);
    /// Brings the room's table of wins and its ballot up to date.
    void settle_evening();
    /// Makes the winner the room's game, just before a match begins.
    void close_vote();
    /// Counts a match that has ended, and moves on to the next one's level and seeds.
    void look_ahead(const protocol::Outcome& outcome);

    protocol::Room room_;
    std::vector<protocol::RoomEvent> events_;
    std::uint64_t revision_ = 0;
    std::uint64_t level_revision_ = 0;
    Rotation rotation_;
    WinLedger ledger_;
    NextGameDraw draw_;
    bool vote_overruled_ = false;
    /// The mode to go back to after a match that was voted for, or had a mode of its own.
    std::optional<ModeId> usual_mode_;
    std::optional<std::optional<Level>> queued_level_;
    std::optional<ModeId> queued_mode_;
    std::array<Team, max_members> team_wishes_{};
    bool teams_locked_ = false;
    Tick uneven_for_{};
    /// How long enough people have been ready.
    Tick waited_{};
    EntryList entries_;
    /// The bots, the teams or the level may no longer suit the members and settings.
    bool unsettled_ = true;

    std::uint64_t seed_;
    std::uint64_t play_seed_;
    Tick match_age_;
    /// Counts matches. It starts just short of wrapping, so that a wraparound bug shows at once.
    std::uint8_t next_match_ = 254;
    std::uint16_t solo_sides_given_ = 0;
    bool hosted_;
    bool start_at_once_;
    int ready_to_start_;
    bool start_asked_ = false;
    bool end_asked_ = false;
    bool solo_paused_ = false;
    bool admin_paused_ = false;

    std::unique_ptr<NetworkedMatch> match_;
    /// The `Member::solo` of each bot that stands in for someone, the oldest first.
    std::vector<Side> stand_ins_;
    /// While a match runs: the frame that is being gathered, and those before it.
    replay::RecordedTick frame_;
    std::optional<replay::MemoryRecording> recording_;
    bool recording_to_file_ = false;
    AccoladeJudge judge_;
    Tick finished_for_{};
};

} // namespace mazewars::server
