#pragma once

#include "app/arguments.hpp"
#include "app/game/address_book.hpp"
#include "app/game/last_match_jobs.hpp"
#include "app/game/opening.hpp"
#include "app/game/preferences.hpp"
#include "app/game/replay_library.hpp"
#include "app/game/server_session.hpp"
#include "mazewars/ladder/catalogue.hpp"
#include "mazewars/screens/backdrop.hpp"

namespace mazewars::app {

/// The stack of screens, with the main menu at the bottom, and all that their intents set going. It
/// needs no window. `navigator.cpp` runs the screens and `intents.cpp` carries out what they ask.
class Navigator {
public:
    /// `fonts` and `preferences` outlive it.
    Navigator(CommonOptions common, const ui::Fonts& fonts, Preferences& preferences);
    ~Navigator();
    Navigator(const Navigator&) = delete;
    Navigator& operator=(const Navigator&) = delete;

    /// Call it once, first. It makes the bottom screen.
    Status open(const Opening& opening);

    /// Once a frame, before its updates: follows the network and stores what is due.
    void keep_up(Instant now);
    /// Updates the screens and carries out their intents. Gives the sounds to play.
    [[nodiscard]] std::vector<audio::Cue> update(const ui::Input& input, Instant now);
    /// Once a frame, after its updates: sends what the player did, and readies all that is in view.
    void settle();
    void draw(ui::DrawList& list, Instant now);

    void notify(screens::Notify notice) { act(std::move(notice)); }

    [[nodiscard]] screens::Screen& top() const { return *layers().back(); }
    [[nodiscard]] bool in_session() const { return session_.has_value(); }
    /// Null unless the player has joined a server.
    [[nodiscard]] client::Client* joined() { return session_ ? session_->client() : nullptr; }
    [[nodiscard]] bool in_match() const { return session_ && session_->match() != nullptr; }
    [[nodiscard]] bool animating() const;
    [[nodiscard]] audio::Mood music() const;
    [[nodiscard]] bool finished() const { return finished_; }

private:
    [[nodiscard]] std::vector<screens::Screen*> layers() const;
    [[nodiscard]] bool session_on_top() const {
        return session_ && screens_.size() == screens_under_session_;
    }

    /// Null unless the player is hosting.
    [[nodiscard]] OwnServer* own_server() const {
        return session_ ? session_->destination().hosting.get() : nullptr;
    }
    void close_down_to(std::size_t count);

    void carry_out(screens::Intents intents);
    void report(const Status& status);

    /// Shows the problems, if there are any, over whatever is on top.
    void explain(std::string title, const std::vector<Error>& problems);
    [[nodiscard]] screens::ListLevels list_levels() const;
    [[nodiscard]] net::Identity identity_in(const Path& file);
    Status host(Result<server::HostingOptions> options,
                const ladder::Challenge* challenge = nullptr);
    /// For a match that begins at once, and that no other machine can reach.
    [[nodiscard]] Result<server::HostingOptions> private_hosting() const;
    void open_host_game();
    void open_ladder();
    void begin_session(ServerSession::Destination destination);
    Status join(const JoinOptions& joining);
    void offer(const std::string& link);
    void edit(const std::optional<Path>& file);
    Status watch(Result<replay::Playback> playback);
    /// Explains a failure. Does nothing if no replay has been `opened`.
    void watch_opened(std::optional<Result<replay::Playback>> opened);
    void follow_replays();
    void follow_last_match();
    void play_privately(const profile::SoloFields& setup, std::vector<Level> levels,
                        bool next_game_vote);

    void act(screens::Open open);
    void act(screens::Back back);
    void act(screens::Quit quit);
    void act(screens::Notify notice);
    void act(const screens::StoreSettings& store);
    void act(const screens::PlayBots& play);
    void act(screens::Playtest playtest);
    void act(const screens::ShowChallenge& show);
    void act(const screens::PlayChallenge& play);
    void act(screens::Host request);
    void act(screens::AdmitBrowsers browsers);
    void act(const screens::GoOnline& request);
    void act(screens::GoOffline request);
    void act(const screens::FetchPublicGames& request);
    void act(screens::Join request);
    void act(const screens::Rejoin& changes);
    void act(screens::Leave leave);
    void act(const screens::Ignore& ignore);
    void act(const screens::NameServer& naming);
    void act(const screens::ForgetServer& forgetting);
    void act(const screens::WatchReplay& request);
    void act(screens::UseLastMatch use);
    void act(const screens::ReadReplay& request);
    void act(const screens::DeleteReplay& request);
    void act(const protocol::Request& request);
    void act(const protocol::AdminCommand& command);
    void act(const Order& order);
    void act(const screens::Steer& steer);
    void act(audio::Cue cue);

    CommonOptions common_;
    const ui::Fonts* fonts_;
    Preferences* preferences_;
    AddressBook address_book_;
    ReplayLibrary replays_;
    LastMatchJobs last_match_{replays_.list().folder};
    std::optional<net::Identity> identity_;
    ladder::Catalogue challenges_;
    ladder::ProgressStore progress_{common_.data_folder};

    std::vector<std::unique_ptr<screens::Screen>> screens_;
    /// Its screen lies among the others, over this many of them.
    std::optional<ServerSession> session_;
    std::size_t screens_under_session_ = 0;
    /// Leaving the session leads to the screen that began it, and not to the main menu.
    bool returns_beneath_ = false;

    screens::Backdrop backdrop_;
    ui::Toasts toasts_;
    std::vector<audio::Cue> cues_;
    screens::Intents postponed_;
    Instant started_ = read_clock();
    Instant now_ = started_;
    /// What the screens under the top one are given: the window and the devices, and nothing
    /// happening.
    ui::Input stillness_;
    std::string logged_screen_;
    bool finished_ = false;
};

} // namespace mazewars::app
