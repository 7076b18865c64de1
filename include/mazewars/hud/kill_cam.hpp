// Shows a player who hit them, and from where.
//
// It is a still of one of the victim's own last frames, from where their eye then was, turned
// toward the shooter. So it shows nothing that they could not have seen by turning round, and needs
// nothing from the server. A shooter who was never in their line of sight is named, and not drawn.
#pragma once

#include "mazewars/hud/viewport.hpp"
#include "mazewars/ui/input.hpp"

#include <deque>
#include <span>

namespace mazewars::hud {

class KillCam {
public:
    /// For a victim who is moved, who stays in the fight where they are, and who is down.
    static constexpr Duration lasts = 1100ms;
    static constexpr Duration lasts_in_place = 700ms;
    static constexpr Duration lasts_when_down = 2400ms;
    /// A press before this was meant for the fight.
    static constexpr Duration skippable_after = 250ms;

    /// Once a frame that has a subject, with its first-person scene and the hits that it brought.
    void follow(const HudFrame& frame, const render::Scene& live, std::span<const Hit> hits);
    /// Any fresh press skips it.
    void respond(const ui::Input& input);

    /// Meanwhile the player must stand still, since they cannot see where they are.
    [[nodiscard]] bool showing() const { return run_.has_value(); }
    /// While it is showing.
    [[nodiscard]] const render::Scene& scene() const { return scene_; }
    /// Covers the window. `words` tell of the hit.
    void draw(ui::DrawList& list, const HudFrame& frame, const Viewport& viewport,
              std::string_view words) const;

private:
    struct Still {
        Tick at{};
        render::Scene scene;
        std::vector<Avatar> avatars;
    };
    /// Something in a still that may have fired the shot.
    struct Suspect {
        std::size_t still = 0;
        glm::vec2 position{};
        bool disguised = false;
    };
    struct Run {
        Instant began;
        Duration length{};
        Duration age{};
        Tick hit_at{};
        /// The victim's last place and heading, and the way from there to the shooter.
        render::Camera eye;
        glm::vec2 back{};
        /// Where the shot left, if it was ever in a View.
        std::optional<glm::vec2> origin;
        /// The shooter is in the picture.
        bool seen = false;
        /// The shot came off a wall, which is then its origin.
        bool rebound = false;
    };

    void remember(const HudFrame& frame, const render::Scene& live);
    void begin(const HudFrame& frame);
    void find_origin(const View& view, const Hit& hit);
    [[nodiscard]] std::optional<Suspect> find_shooter(const Hit& hit,
                                                      const protocol::Room& room) const;
    void compose(const HudFrame& frame);
    void draw_plan(ui::DrawList& list, const HudFrame& frame, ui::Rect rect) const;
    /// Null until the server's word of this hit has come.
    [[nodiscard]] const Hit* hit() const;

    std::deque<Still> stills_;
    std::optional<Self> before_;
    render::Camera last_eye_;
    /// The latest that the player took. It may come before its snapshot, or after.
    std::optional<Hit> hit_;
    std::optional<Run> run_;
    render::Scene scene_;
};

} // namespace mazewars::hud
