// Everything that a player sets, and the file that keeps it.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/base/theme.hpp"
#include "mazewars/maze/maze.hpp"
#include "mazewars/profile/bindings.hpp"
#include "mazewars/profile/history.hpp"
#include "mazewars/rules/badge.hpp"
#include "mazewars/rules/settings.hpp"

#include <string>
#include <vector>

namespace mazewars::profile {

/// The values that a number may take, both ends included.
struct Range {
    int low = 0;
    int high = 0;
};

[[nodiscard]] constexpr float from_percent(int percent) {
    return static_cast<float>(percent) / 100;
}

struct Video {
    static constexpr Range fields_of_view{60, 120};
    static constexpr Range frame_caps{20, 1000};
    static constexpr Range render_scales{25, 100};
    static constexpr Range ui_scales{75, 200};
    static constexpr Range minimap_sizes{75, 200};

    Theme theme = Theme::Vector;
    /// In degrees, across a 16:9 picture.
    int field_of_view = 90;
    bool full_screen = false;
    bool vsync = true;
    /// Frames a second; 0 follows the display.
    int frame_cap = 0;
    /// Percent of the window's width and height at which the maze is drawn.
    int render_scale = 100;
    /// Percent of the size that suits the window, as far as `ui::largest_preference` allows.
    int ui_scale = 100;
    /// Percent of the usual size, as far as the window has room.
    int minimap_size = 100;
    /// The minimap shows the cells round the player, and not the whole maze.
    bool minimap_close_up = false;
    bool flashes_and_shake = true;
    bool kill_cam = true;

    friend bool operator==(const Video&, const Video&) = default;
};

/// In percent. `master` scales the other two.
struct Volumes {
    static constexpr Range range{0, 100};

    int master = 80;
    int effects = 100;
    int music = 50;

    friend bool operator==(const Volumes&, const Volumes&) = default;
};

struct Controls {
    static constexpr Range sensitivities{10, 500};

    /// Both in percent of the usual turning speed.
    int mouse_sensitivity = 100;
    int stick_sensitivity = 100;
    Bindings bindings;
    /// In the command view, the left button only selects, and the right one gives orders.
    bool right_click_orders = false;
    /// The command view pans while the pointer is at the window's edge.
    bool edge_pan = true;

    friend bool operator==(const Controls&, const Controls&) = default;
};

/// Which of a first match's hints have been shown.
struct HintsSeen {
    bool controls = false;
    bool sphere = false;
    bool cube = false;
    bool siege = false;
    /// The main menu's offer of the tutorial has been answered.
    bool tutorial = false;

    friend bool operator==(const HintsSeen&, const HintsSeen&) = default;
};

using HintFlag = bool HintsSeen::*;

inline constexpr Range ports{1, 65535};

struct PlayerFields {
    /// Empty until one is given.
    std::string name;
    Role role = Role::Sphere;
    BadgeWish badge;

    friend bool operator==(const PlayerFields&, const PlayerFields&) = default;
};

/// What Join Game last held. Passwords are never stored.
struct JoinFields {
    std::string address;
    int port = usual_port;

    friend bool operator==(const JoinFields&, const JoinFields&) = default;
};

/// What Host Game last held.
struct HostFields {
    std::string server_name;
    int port = usual_port;
    /// A maze's name or file, as `--map` takes it. Empty for a generated one.
    std::string level;
    /// Its options are stored; its name is not.
    MatchSettings game{.rules = {.options = automatic_options()}, .next_game_vote = true};
    /// Browsers may join.
    bool web = false;

    friend bool operator==(const HostFields&, const HostFields&) = default;
};

/// For playing over the internet.
struct InternetFields {
    /// The address of a rendezvous service. Empty for none: the game has none of its own.
    std::string rendezvous;
    /// Whether a game to which friends are invited is listed there, for anyone to join.
    bool listed = false;
    /// The service whose list Join Game last showed. Looking at one does not make a host use it.
    std::string directory;

    friend bool operator==(const InternetFields&, const InternetFields&) = default;
};

/// The set-up of Play vs Bots, but for the player's name and role.
struct SoloFields {
    static constexpr Range bot_counts{1, 29};

    ModeId mode{};
    /// As in `HostFields`.
    std::string level;
    int bots = 7;
    Skill skill = Skill::Easy;
    bool pickups = false;

    friend bool operator==(const SoloFields&, const SoloFields&) = default;
};

struct Settings {
    Video video;
    Volumes volumes;
    Controls controls;
    HintsSeen hints_seen;
    PlayerFields player;
    JoinFields join;
    HostFields host;
    SoloFields solo;
    InternetFields internet;

    friend bool operator==(const Settings&, const Settings&) = default;
};

struct LoadedSettings {
    /// A value that is missing or wrong has its default.
    Settings settings;
    /// For the player to read. Each names the file, the line and the cause.
    std::vector<Error> problems;
};

[[nodiscard]] Path settings_file(const Path& data_folder);

/// A file that does not exist gives the defaults and no problem. Writes nothing.
[[nodiscard]] LoadedSettings load_settings(const Path& file);

/// Stores what differs between `before` (what this program last loaded or saved) and `after`, in
/// the file as it is now. So comments, layout, wrong lines and another copy's changes all stay, and
/// an option from the command line, if it is in both, is not stored. A file that is not TOML or is
/// from a newer version is left alone, with an error. After an error, pass the same `before` again.
/// A value out of its range is not stored.
/// It waits for the disk: call it when a change is complete, not on each frame of a drag.
Status save_settings(const Path& file, const Settings& before, const Settings& after);

} // namespace mazewars::profile
