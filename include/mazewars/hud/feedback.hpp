#pragma once

#include "mazewars/hud/callouts.hpp"
#include "mazewars/hud/viewport.hpp"

#include <array>
#include <string>

namespace mazewars::hud {

/// Tells the subject what is happening to them: hits given and taken, grace, their ability at work
/// and footsteps nearby. With flashes and shake off, all of it is still told in words and marks.
class Feedback {
public:
    static constexpr Duration wound_lasts = 2s;
    static constexpr Duration reward_lasts = 1800ms;

    /// Once a frame, before its hits. The frame has a subject.
    void follow(const HudFrame& frame);
    /// Gives the sound of a callout, if the subject has earned one.
    std::optional<audio::Sound> take(const Hit& hit, std::vector<Callout> callouts,
                                     const HudFrame& frame);
    /// For a frame in which the player cannot see where they have been put.
    void put_off_arrival(Duration elapsed) { spawned_ += elapsed; }

    [[nodiscard]] CameraEffects effects(const HudFrame& frame) const;
    /// What lies along the window's edges, under the rest of the HUD.
    void draw_edges(ui::DrawList& list, const HudFrame& frame) const;
    void draw(ui::DrawList& list, const HudFrame& frame) const;

    /// Of the last hit taken: "−5  Hit by Ann from behind".
    [[nodiscard]] std::string wound_text() const;
    /// Since the player was last put somewhere new.
    [[nodiscard]] Duration since_spawn(Instant now) const { return now - spawned_; }

private:
    struct Wound {
        Instant at;
        /// A Hit names the shooter and a snapshot gives the direction. Either may come first.
        std::string by;
        bool ambush = false;
        std::optional<Angle> from;
        /// Where the subject was facing, which is all that `from` can be read against once a
        /// respawn has moved them.
        Angle facing;
        int points = 0;
    };
    struct Reward {
        Instant at;
        std::string victim;
        Colour colour;
        std::vector<Callout> callouts;
        int points = 0;
    };

    Wound& fresh_wound(Instant now);
    void draw_wound(ui::DrawList& list, const HudFrame& frame) const;
    void draw_reward(ui::DrawList& list, const HudFrame& frame) const;
    void draw_footsteps(ui::DrawList& list, const HudFrame& frame) const;

    std::optional<Self> before_;
    Instant spawned_;
    std::optional<Wound> wound_;
    std::optional<Reward> reward_;
    /// The age of the subject's latest shot to strike an entity, while its impact lasts.
    std::optional<Duration> strike_;
    // Each eases between 0 and 1.
    float shrunk_ = 0;
    float hidden_ = 0;
    float safe_ = 0;
    float down_ = 0;
    std::array<float, Footsteps::bearings> footsteps_{};
};

} // namespace mazewars::hud
