// What a game mode adds to the screen, for a player, a spectator and a replay alike. It knows only
// what a client does; and since a server or a replay may be hostile, it trusts no number in an
// Entity or an Award.
#pragma once

#include "mazewars/audio/cue.hpp"
#include "mazewars/hud/chart.hpp"
#include "mazewars/hud/hud_frame.hpp"
#include "mazewars/render/scene.hpp"

#include <memory>
#include <string>

namespace mazewars::hud {

class ModeControls;

struct GoalCard {
    /// Under the clock: "First to 200". About 18 letters fit.
    std::string text;
    /// The score at which a side's bar is full; 0 for no bars.
    int score = 0;
    /// If given, a side within `step_points` of that score is said to need "one more" of this.
    std::string_view step;
    int step_points = 0;
    /// False where points only rank the players: nobody is then said to lead.
    bool by_points = true;
};

/// A mode's own clock, in place of the match's.
struct ClockCard {
    std::chrono::seconds left{};
    /// In place of the goal: "Round 2 of 4".
    std::string caption;
    bool urgent = false;
};

struct StatusLine {
    std::string words;
    Colour colour;
    /// The plate of a team has its emblem, and stands under its score.
    Team team = Team::None;
};

/// What stands under the clock and the teams' scores.
struct StatusCard {
    /// Side by side, with a few words on each.
    std::vector<StatusLine> plates;
    /// What to do next. With no words it keeps its row, so that nothing below it moves.
    std::optional<StatusLine> advice;
};

/// What a player has left, where that says more than their points.
struct Strength {
    int units = 0;
    /// From 0 to 1.
    float health = 0;
    bool out = false;
    /// What a unit looks like.
    ui::Icon icon;
};

struct Announcement {
    /// Empty for a sound alone.
    std::string text;
    /// For the subject.
    bool good = false;
    std::optional<audio::Sound> sound;
};

/// What won a match, for its slow replay.
struct DecidingMoment {
    /// "The winning shot".
    std::string_view title;
    PlayerId by{};
    /// If given, it is shown from above, and not through their eyes.
    std::optional<Point> place;
    std::optional<PlayerId> victim;
};

/// Only `goal` is required.
class ModeHud {
public:
    virtual ~ModeHud() = default;

    [[nodiscard]] virtual GoalCard goal(const MatchRules& rules) const = 0;

    [[nodiscard]] virtual std::optional<ClockCard> clock(const HudFrame& /*frame*/) const {
        return std::nullopt;
    }
    [[nodiscard]] virtual StatusCard status(const HudFrame& /*frame*/) const { return {}; }
    /// The role that the leaderboard shows, for a mode that deals them.
    [[nodiscard]] virtual Role role_of(const protocol::Member& member,
                                       const HudFrame& /*frame*/) const {
        return member.role;
    }
    /// Shown in place of the score while the match goes on.
    [[nodiscard]] virtual std::optional<Strength> strength(const protocol::Standing& /*standing*/,
                                                           const HudFrame& /*frame*/) const {
        return std::nullopt;
    }
    /// What decided a match, if points did not: "Last side standing".
    [[nodiscard]] virtual std::optional<std::string>
    decided_by(const protocol::Outcome& /*outcome*/) const {
        return std::nullopt;
    }
    /// If `award`, made as a match ended, is what won it. With none, the last hit did.
    [[nodiscard]] virtual std::optional<DecidingMoment>
    deciding_moment(const Award& /*award*/, const View& /*last*/, const Maze& /*maze*/) const {
        return std::nullopt;
    }

    /// What to say of an Award that has just been made.
    [[nodiscard]] virtual std::optional<Announcement> announce(const Award& /*award*/,
                                                               const HudFrame& /*frame*/) const {
        return std::nullopt;
    }
    /// Called once a frame, for any other sounds.
    virtual void listen(const HudFrame& /*frame*/, std::vector<audio::Cue>& /*cues*/) {}

    /// Adds the mode's things to the first-person view.
    virtual void stage(const HudFrame& /*frame*/, render::Scene& /*scene*/) const {}
    /// Over the first-person view, round the crosshair.
    virtual void draw_on_view(ui::DrawList& /*list*/, const HudFrame& /*frame*/) const {}
    /// On each map, and in the view from above, under the players.
    virtual void draw_on_map(ui::DrawList& /*list*/, const HudFrame& /*frame*/,
                             const Projection& /*where*/) const {}
    /// What is laid over the maze on each map, a pixel to a cell; null for nothing.
    [[nodiscard]] virtual std::shared_ptr<const Image> fog() const { return {}; }
    /// Whether a player's maps may show an opponent who is in `cell`.
    [[nodiscard]] virtual bool scouted(Cell /*cell*/) const { return false; }

    /// Whether it teaches the controls itself. `draw_lesson` then takes the place of the hints,
    /// and there is no live leaderboard.
    [[nodiscard]] virtual bool teaches() const { return false; }
    virtual void draw_lesson(ui::DrawList& /*list*/, const HudFrame& /*frame*/,
                             ui::Vec /*bottom_centre*/) const {}

    /// The order that a player's Use key gives just now.
    [[nodiscard]] virtual std::optional<Order> use(const HudFrame& /*frame*/) const {
        return std::nullopt;
    }
    /// For a mode that is also played from above. They last as long as the ModeHud.
    [[nodiscard]] virtual ModeControls* controls() { return nullptr; }
};

[[nodiscard]] std::unique_ptr<ModeHud> make_mode_hud(ModeId mode);

} // namespace mazewars::hud

// Each mode's hud.cpp defines this.
#define MAZEWARS_DECLARE_HUD(name)                                                                 \
    namespace mazewars::modes::name {                                                              \
    std::unique_ptr<hud::ModeHud> make_hud();                                                      \
    }
MAZEWARS_ALL_MODES(MAZEWARS_DECLARE_HUD)
#undef MAZEWARS_DECLARE_HUD
