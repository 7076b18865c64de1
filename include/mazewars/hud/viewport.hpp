#pragma once

#include "mazewars/hud/hud_frame.hpp"
#include "mazewars/hud/shatters.hpp"
#include "mazewars/render/renderer.hpp"

#include <string>
#include <vector>

namespace mazewars::hud {

/// What feedback does to the picture itself.
struct CameraEffects {
    Colour tint{0, 0, 0, 0};
    /// Radians added to the heading that is shown. The aim is not moved.
    float shake = 0;
    /// Multiplies the field of view.
    float widening = 1;
};

/// The maze through the subject's eyes, with the name tags and the crosshair.
class Viewport {
public:
    /// The frame has a subject.
    void stage(const HudFrame& frame, const CameraEffects& effects, const Shatters& shatters);
    [[nodiscard]] const render::Scene& scene() const { return scene_; }

    /// Covers the window. `frame` must last until the list is painted.
    void draw(ui::DrawList& list, const HudFrame& frame) const;
    /// The same without tags or crosshair, under `tint`.
    void draw_bare(ui::DrawList& list, const HudFrame& frame, Colour tint) const;
    /// Another scene in `rect`, by the same renderer.
    void draw_scene(ui::DrawList& list, const HudFrame& frame, ui::Rect rect,
                    render::Scene scene) const;

private:
    struct Tag {
        std::string name;
        Colour colour;
        bool ally = false;
    };

    void stage_avatars(const HudFrame& frame, const Shatters& shatters);
    void draw_tags(ui::DrawList& list, const HudPalette& palette) const;
    [[nodiscard]] bool aims_at_opponent() const;
    void paint_maze(Canvas canvas, const HudFrame& frame, Colour tint) const;

    Colour tint_;
    /// One for each of the scene's avatars.
    std::vector<Tag> tags_;
    // Working memory for painting, which leaves the picture as it is.
    mutable render::Scene scene_;
    mutable render::Renderer renderer_;
};

} // namespace mazewars::hud
