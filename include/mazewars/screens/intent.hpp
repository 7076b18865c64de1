// What a screen can ask the application to do. `app/game/intents.cpp` carries each one out.
#pragma once

#include "mazewars/audio/cue.hpp"
#include "mazewars/base/files.hpp"
#include "mazewars/maze/maze.hpp"
#include "mazewars/net/host_port.hpp"
#include "mazewars/online/reachability.hpp"
#include "mazewars/profile/settings.hpp"
#include "mazewars/protocol/messages.hpp"
#include "mazewars/rules/command.hpp"
#include "mazewars/ui/toasts.hpp"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace mazewars::screens {

enum class Page : std::uint8_t {
    HostGame,
    JoinGame,
    Editor,
    Replays,
    Settings,
    Challenges,
    Lifetime
};

/// Puts a screen over this one, which is kept as it is.
struct Open {
    Page page;
};

/// Closes this screen and returns to the one beneath.
struct Back {};

struct Quit {};

/// Shows a toast, and logs it.
struct Notify {
    std::string text;
    ui::Tone tone = ui::Tone::Plain;
};

/// Changes one part of the player's settings at once, and stores it. It carries that part alone, so
/// two open screens cannot undo each other's changes.
struct StoreSettings {
    struct PlayerName {
        std::string name;
    };
    struct HintSeen {
        bool profile::HintsSeen::* flag;
    };
    struct ResetHints {};

    std::variant<profile::Video, profile::Volumes, profile::Controls, profile::JoinFields,
                 profile::HostFields, profile::SoloFields, profile::InternetFields, Theme, Role,
                 BadgeWish, PlayerName, HintSeen, ResetHints>
        change;

    void apply_to(profile::Settings& settings) const;
};

/// A private match against bots, at once.
struct PlayBots {
    /// A generated maze stands in for a level that is missing.
    profile::SoloFields setup;
};

/// The same in this level. Leaving it returns to the screen that asked.
struct Playtest {
    Level level;
    /// But for its level. With no bots the maker walks alone.
    profile::SoloFields setup;
};

/// The ladder, open at this challenge. It ends any attempt that is under way.
struct ShowChallenge {
    std::string key;
};

/// An attempt at a challenge, or the tutorial. It takes the place of any that is under way.
struct PlayChallenge {
    std::string key;
};

/// Starts a server in this process, and joins it.
struct Host {
    MatchSettings settings;
    /// Empty for a generated maze.
    std::optional<Level> level;
    std::uint16_t port = net::default_port;
    std::string password;
    /// Of the generated maze that was shown.
    std::uint64_t seed = 0;
    bool web = false;
};

/// On the player's own server.
struct AdmitBrowsers {
    bool admitted = true;
};

/// Makes the player's own server reachable from the internet, or changes how.
struct GoOnline {
    online::OnlineOptions options;
};

struct GoOffline {};

/// Fills in `KnownServers::public_games`.
struct FetchPublicGames {
    net::HostPort service;
};

struct Join {
    online::ServerAddress server;
    std::string password;
    bool spectate = false;
};

/// Tries the same server again, with whatever is given here changed.
struct Rejoin {
    std::optional<std::string> name;
    std::optional<std::string> password;
    bool trust_new_key = false;
};

/// What the player is doing from now on. It must reach the client before the client's next update,
/// and none may be skipped, or a tap of fire would be lost.
struct Steer {
    Command command;
};

/// Hides, or shows again, the chat of the player with this name.
struct Ignore {
    std::string name;
    bool ignored = true;
};

/// An empty alias removes it.
struct NameServer {
    std::string address;
    std::string alias;
};

struct ForgetServer {
    std::string address;
};

/// Ends the connection, and the server if it is ours.
struct Leave {};

struct WatchReplay {
    Path file;
};

/// Fetches the last match from the server, if need be, and then does this with it.
enum class UseLastMatch : std::uint8_t { Watch, Save };

/// Fills in this file's `ReplayList::Entry`. It is ignored while another file is being read, so a
/// screen asks at each update until it has the answer.
struct ReadReplay {
    Path file;
};

struct DeleteReplay {
    Path file;
};

using Intent = std::variant<Open, Back, Quit, Notify, StoreSettings, PlayBots, Playtest,
                            ShowChallenge, PlayChallenge, Leave, WatchReplay, UseLastMatch,
                            ReadReplay, DeleteReplay, audio::Cue, Host, AdmitBrowsers, GoOnline,
                            GoOffline, FetchPublicGames, Join, Rejoin, Ignore, NameServer,
                            ForgetServer, protocol::Request, protocol::AdminCommand, Order, Steer>;

using Intents = std::vector<Intent>;

} // namespace mazewars::screens
