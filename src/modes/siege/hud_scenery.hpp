#pragma once

#include "hud_scenery_fog.hpp"
#include "hud_scenery_sounds.hpp"
#include "mazewars/hud/mode_hud.hpp"
#include "mazewars/render/renderer.hpp"
#include "siege.hpp"

#include <map>

namespace mazewars::modes::siege {

/// Any member of a side, which may be a team's or one player's own. May be null.
[[nodiscard]] const protocol::Member* member_of_side(Side side, const protocol::Room& room);

/// The battlefield as it is seen and heard, from above and in first person, with its fog.
class Scenery {
public:
    /// Once a frame, before the rest.
    void follow(const hud::HudFrame& frame, std::vector<audio::Cue>& cues);

    /// What the map shows, and so what may be clicked: nothing that is under the fog.
    [[nodiscard]] const Battlefield& field() const { return field_; }
    /// Whether the viewer's side sees the cell. A spectator sees them all.
    [[nodiscard]] bool lit(Cell cell) const { return !fog_ || fog_->lit(cell); }
    /// As in `hud::ModeHud`.
    [[nodiscard]] std::shared_ptr<const Image> fog() const {
        return fog_ ? fog_->shade() : nullptr;
    }

    /// `selected` is in order of id.
    void stage(const hud::HudFrame& frame, render::Scene& scene,
               std::span<const EntityId> selected) const;
    /// At any size, from the minimap to a close-up: everything in `field`.
    /// The scenery must last until the list is painted.
    void draw_on_map(ui::DrawList& list, const hud::HudFrame& frame, const hud::Projection& where,
                     std::span<const EntityId> selected) const;

private:
    /// An entity as it is drawn, which trails what the View says of it.
    struct Figure {
        render::Machine machine;
        bool on_map = true;
        /// Whether the latest frame's View holds it.
        bool present = false;
    };

    struct Rally {
        glm::vec2 point{};
        const render::Machine* factory = nullptr;
    };

    void follow_fog(const hud::HudFrame& frame);
    [[nodiscard]] bool shows_on_map(const Unit& unit) const;
    /// The unit's figure, brought up to date in all that every kind of unit has.
    render::Machine& pose(const Unit& unit, render::Machine::Kind kind, const hud::HudFrame& frame);
    void follow_tank(const Unit& tank, const hud::HudFrame& frame);
    void follow_factory(const Unit& factory, const hud::HudFrame& frame);
    void follow_remains(const Unit& unit, render::Machine::Kind kind, const hud::HudFrame& frame);
    void follow_beacon(const Beacon& beacon, const hud::HudFrame& frame);
    void follow_gunfire(const client::InterpolatedView& shown);

    [[nodiscard]] std::vector<render::Machine> machines(std::span<const EntityId> selected,
                                                        bool for_map) const;
    /// Empty unless the player has set one away from their factory.
    [[nodiscard]] std::optional<Rally> own_rally(const hud::HudFrame& frame) const;
    void draw_models(ui::DrawList& list, const hud::HudFrame& frame, const hud::Projection& where,
                     std::vector<render::Machine> machines) const;

    Battlefield field_;
    /// Empty for one who sees everything.
    std::optional<Fog> fog_;
    std::map<EntityId, Figure> figures_;
    /// The last frame's moment on the match's clock, and the seconds from the one before to it.
    std::optional<client::MatchTime> shown_;
    float elapsed_ = 0;
    BattleSounds sounds_;
    /// Working memory for painting.
    mutable render::Renderer renderer_;
};

} // namespace mazewars::modes::siege
