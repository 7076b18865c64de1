// Marks that answer a commander at once: where an order goes, and where the enemy has struck.
#pragma once

#include "hud_selection.hpp"
#include "mazewars/hud/chart.hpp"
#include "mazewars/render/scene.hpp"

#include <functional>

namespace mazewars::modes::siege {

/// Four corners round `centre`.
void draw_brackets(ui::DrawList& list, ui::Vec centre, float radius, Colour colour);

/// The last order given, shown without waiting for the server.
class OrderMarker {
public:
    static constexpr Duration lasts = 1100ms;

    void mark(const Order& order, const Holdings& own, const Battlefield& field, const Maze& maze,
              Instant now);

    void draw_on_map(ui::DrawList& list, const hud::HudFrame& frame, const hud::Projection& where,
                     const Battlefield& field) const;
    void stage(const hud::HudFrame& frame, render::Scene& scene, const Battlefield& field) const;

private:
    [[nodiscard]] Colour colour(const hud::HudPalette& palette) const;
    /// It moves with its target.
    [[nodiscard]] std::optional<glm::vec2> place(const Battlefield& field) const;

    Order order_;
    /// The way that the tanks are likely to take.
    std::vector<Cell> route_;
    std::optional<Instant> given_;
};

/// Notices that the player's own tanks or factory are being hit.
class AttackAlert {
public:
    static constexpr Duration lasts = 5s;
    /// A fight raises it again only after this long, unless it is at the factory.
    static constexpr Duration repeats_after = 12s;

    /// Once a frame. `watched` says whether the player can see a place anyway. True if it is
    /// raised.
    [[nodiscard]] bool follow(const Holdings& own, const Battlefield& field, Instant now,
                              const std::function<bool(Point)>& watched);

    /// Of the last one, however long ago.
    [[nodiscard]] std::optional<Point> place() const { return place_; }
    [[nodiscard]] bool showing(Instant now) const { return place_ && now - raised_ < lasts; }

    /// `key` is named as the way to get there.
    void draw(ui::DrawList& list, const hud::HudFrame& frame, ui::Vec centre,
              profile::Action key) const;
    void draw_on_map(ui::DrawList& list, const hud::HudFrame& frame,
                     const hud::Projection& where) const;

private:
    Holdings before_;
    std::optional<Point> place_;
    bool at_factory_ = false;
    Instant raised_;
};

} // namespace mazewars::modes::siege
