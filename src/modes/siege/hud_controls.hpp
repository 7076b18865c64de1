// What a player's keys and clicks do in a siege, in both views. hud_controls.cpp has the keys and
// the drawing, and hud_clicks.cpp what is done with the cursor.
#pragma once

#include "hud_cursor.hpp"
#include "hud_hints.hpp"
#include "hud_markers.hpp"
#include "hud_orders.hpp"
#include "hud_panel.hpp"
#include "hud_scenery.hpp"

namespace mazewars::modes::siege {

class SiegeControls : public hud::ModeControls {
public:
    /// `scenery` outlives it.
    explicit SiegeControls(const Scenery& scenery) : scenery_(&scenery) {}

    /// Once a frame, after the scenery.
    void follow(const hud::HudFrame& frame, std::vector<audio::Cue>& cues);

    [[nodiscard]] bool from_above() const override { return above_; }
    [[nodiscard]] bool takes_escape() const override { return armed_.has_value(); }
    [[nodiscard]] hud::ControlOutput respond(const hud::ControlInput& control) override;

    float draw_first_person(ui::DrawList& list, const hud::HudFrame& frame,
                            ui::Rect column) const override;
    void draw_from_above(ui::DrawList& list, const hud::HudFrame& frame,
                         ui::Rect room) const override;
    /// The scenery, with the selection and the markers.
    void draw_on_map(ui::DrawList& list, const hud::HudFrame& frame,
                     const hud::Projection& where) const;
    void stage(const hud::HudFrame& frame, render::Scene& scene) const;

private:
    /// Why an order was refused; or in first person, what was ordered.
    struct Reply {
        std::string text;
        bool refusal = false;
        Instant at;
        Duration lasts = 1800ms;
    };

    [[nodiscard]] const Battlefield& field() const { return scenery_->field(); }
    [[nodiscard]] UnitIds selected_tanks() const { return ids_of(selection_.among(own_.tanks)); }
    [[nodiscard]] PanelContents panel_contents(const hud::HudFrame& frame) const {
        return {frame, field(), own_, selection_, armed_};
    }

    // Keys, and the buttons that stand for them.
    void take_key(const hud::ControlInput& control);
    void act(profile::Action action, const hud::ControlInput& control);
    void switch_view(const hud::ControlInput& control);
    void call_tanks(profile::Action action, const hud::ControlInput& control);
    void take_group_key(int group, const hud::ControlInput& control);
    /// The same selection twice in quick succession also brings the camera to it.
    void recall(UnitIds ids, const hud::ControlInput& control);

    // The cursor.
    void take_cursor(const hud::ControlInput& control);
    void declare_minimap(const hud::ControlInput& control, ui::Rect room);
    void deselect(const hud::ControlInput& control);
    void click(const CommandCursor::Event& event, const hud::ControlInput& control);
    void click_own_tank(EntityId id, bool twice, const hud::ControlInput& control);
    void box(const CommandCursor::Event& event, const hud::ControlInput& control);
    /// What a click on `target`, or else on `spot`, orders. Nothing if it has nobody to order.
    [[nodiscard]] std::optional<Result<Order>> order_for(std::optional<EntityId> target,
                                                         PointedPlace spot,
                                                         const hud::ControlInput& control) const;
    void draw_hover(const hud::ControlInput& control) const;

    void select(UnitIds ids, bool adding = false);
    void give(const Result<Order>& order, const hud::ControlInput& control);
    void refuse(std::string_view reason, Instant now);
    void draw_reply(ui::DrawList& list, const hud::HudFrame& frame, ui::Vec centre) const;

    const Scenery* scenery_;
    Holdings own_;
    Selection selection_;
    OrderMarker marker_;
    AttackAlert alert_;
    CommandHints hints_;
    CommandCursor cursor_;
    hud::Chart minimap_;
    /// Of the update that is under way.
    hud::ControlOutput output_;

    bool above_ = true;
    bool camera_placed_ = false;
    /// `AttackMove` or `SetRally`, while it waits for a click to say where.
    std::optional<profile::Action> armed_;
    /// What the button went down on, which may have moved by its release.
    std::optional<EntityId> pressed_on_;
    bool dragging_minimap_ = false;
    Instant recalled_;
    /// Since when the body has been down for good.
    std::optional<Instant> fallen_;
    Reply reply_;
};

} // namespace mazewars::modes::siege
