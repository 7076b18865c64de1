#pragma once

#include "mazewars/hud/mode_hud.hpp"
#include "siege.hpp"

namespace mazewars::modes::siege {

/// The battlefield as it is seen and heard, from above and in first person, with its fog.
class Scenery {
public:
    /// Once a frame, before the rest.
    void follow(const hud::HudFrame& frame, std::vector<audio::Cue>& /*cues*/) {
        field_ = battlefield_in(frame.interpolated.view, frame.maze());
    }

    /// What the map shows, and so what may be clicked: nothing that is under the fog.
    [[nodiscard]] const Battlefield& field() const { return field_; }
    /// Whether the viewer's side sees the cell. A spectator sees them all.
    [[nodiscard]] bool lit(Cell /*cell*/) const { return true; }

    /// `selected` is in order of id.
    void stage(const hud::HudFrame& /*frame*/, render::Scene& /*scene*/,
               std::span<const EntityId> /*selected*/) const {}
    /// At any size, from the minimap to a close-up: the fog, and then everything in `field`.
    void draw_on_map(ui::DrawList& /*list*/, const hud::HudFrame& /*frame*/,
                     const hud::Projection& /*where*/,
                     std::span<const EntityId> /*selected*/) const {}

private:
    Battlefield field_;
};

} // namespace mazewars::modes::siege
