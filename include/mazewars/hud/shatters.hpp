#pragma once

#include "mazewars/hud/hud_frame.hpp"
#include "mazewars/render/scene.hpp"

#include <deque>
#include <span>

namespace mazewars::hud {

/// Breaks each victim of a hit into pieces, where this screen last showed them. It waits for the
/// server's word, so nobody shatters and then walks on.
class Shatters {
public:
    /// Once a frame, with the hits that have become known. Adds their sounds to `cues`.
    void follow(const HudFrame& frame, std::span<const Hit> hits, std::vector<audio::Cue>& cues);

    void stage(const HudFrame& frame, render::Scene& scene) const;
    /// Others are shown a little in the past, so a victim may be in pieces and still in the View.
    [[nodiscard]] bool replaces(PlayerId id, const HudFrame& frame) const;

private:
    struct Crowd {
        Tick at{};
        std::vector<Avatar> avatars;
    };
    struct Victim {
        Hit hit;
        client::MatchTime since{};
        render::Shatter shatter;
    };

    [[nodiscard]] std::optional<Avatar> last_seen(const Hit& hit, const HudFrame& frame) const;

    /// The last few ticks, since a Hit may come after its victim has been moved.
    std::deque<Crowd> crowds_;
    std::deque<Victim> victims_;
};

} // namespace mazewars::hud
