#pragma once

#include "mazewars/audio/ear.hpp"
#include "mazewars/hud/feedback.hpp"
#include "mazewars/hud/feeds.hpp"
#include "mazewars/hud/kill_cam.hpp"
#include "mazewars/hud/live_leaderboard.hpp"
#include "mazewars/hud/map_view.hpp"
#include "mazewars/hud/maps.hpp"
#include "mazewars/hud/mode_controls.hpp"
#include "mazewars/hud/mode_hud.hpp"
#include "mazewars/ui/input.hpp"

#include <span>

namespace mazewars::hud {

/// What is open over the match.
struct Overlays {
    bool leaderboard = false;
    bool large_map = false;
    /// The height at the bottom of the window that a spectator's controls have.
    float bar_height = 0;
    /// Without it, the view from above fills the window.
    bool sidebar = true;
};

/// One match as it is seen and heard, alike for a player, a spectator and a replay.
class MatchDisplay {
public:
    /// Both outlive it.
    MatchDisplay(const protocol::Room& room, const profile::Settings& settings);

    /// Moves on to `interpolated`, through the eyes of `subject` or else from above. `events` have
    /// changed the room since the last call.
    void show(const client::InterpolatedView& interpolated,
              std::span<const protocol::RoomEvent> events, std::optional<PlayerId> subject,
              Instant now);
    /// The sounds of what was last shown. Call it at most once for each `show`.
    [[nodiscard]] std::vector<audio::Cue> sounds();
    /// Drops all that was fading or sliding, after a jump in time.
    void forget();
    void play_as(std::optional<PlayerId> player) { frame_.player = player; }
    void notice_device(const ui::Input& input);
    [[nodiscard]] KillCam& kill_cam() { return kill_cam_; }
    [[nodiscard]] const KillCam& kill_cam() const { return kill_cam_; }

    [[nodiscard]] const HudFrame& frame() const { return frame_; }

    /// Covers the window, but leaves its two left corners clear.
    void draw(ui::DrawList& list, const Overlays& overlays) const;
    /// The maze with no HUD, faded toward the night by `dimming` from 0 to 1.
    void draw_bare(ui::DrawList& list, float dimming, const Overlays& overlays) const;

    /// The view from above in this window, for the player to zoom and pan.
    [[nodiscard]] MapView& overhead(ui::Rect window, float scale, const Overlays& overlays);

    /// Null unless the mode has its own, and this is a player who is still in the match.
    [[nodiscard]] ModeControls* controls() const;
    /// Passes an update on to them, if there are any.
    [[nodiscard]] ControlOutput command(ui::Form& form, const Overlays& overlays, bool in_control);

private:
    void take(const protocol::RoomEvent& event);
    void take(const Award& award);
    void draw_first_person(ui::DrawList& list, const Overlays& overlays) const;
    /// Gives the column that is left under them.
    ui::Rect draw_map_and_scores(ui::DrawList& list, ui::Rect area, bool with_map) const;
    void draw_from_above(ui::DrawList& list, const Overlays& overlays) const;
    void draw_sidebar(ui::DrawList& list, const Overlays& overlays) const;
    void draw_commanders_sidebar(ui::DrawList& list, const Overlays& overlays) const;

    std::unique_ptr<ModeHud> mode_;
    HudFrame frame_;
    std::vector<audio::Cue> cues_;
    std::vector<Hit> hits_;
    Viewport viewport_;
    Maps maps_;
    MapView overhead_;
    Feedback feedback_;
    KillCam kill_cam_;
    Shatters shatters_;
    Callouts callouts_;
    LiveLeaderboard leaderboard_;
    HitFeed hit_feed_;
    Announcer announcer_;
    audio::Ear ear_;
};

} // namespace mazewars::hud
