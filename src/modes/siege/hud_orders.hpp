// Orders as a player means them. Whatever the client can tell is wrong is refused here, with its
// reason and at once; the server checks everything again.
#pragma once

#include "hud_selection.hpp"
#include "mazewars/base/result.hpp"

namespace mazewars::modes::siege {

inline constexpr std::string_view none_selected = "Select some of your tanks first";
inline constexpr std::string_view no_factory = "Your factory is destroyed";

/// How many more tanks the factory would take.
[[nodiscard]] int room_in_queue(const Holdings& own);

[[nodiscard]] Result<Order> spawn_order(const Holdings& own);
[[nodiscard]] Result<Order> cancel_order(const Holdings& own);

/// A place that was pointed at, in cells. Floor within `slack` of it will do as well.
struct PointedPlace {
    glm::vec2 point{};
    float slack = 0;
};

[[nodiscard]] Result<Order> rally_order(const Holdings& own, const Maze& maze, PointedPlace spot);

/// `verb` is `Move` or `AttackMove`.
[[nodiscard]] Result<Order> drive_order(Verb verb, UnitIds tanks, const Maze& maze,
                                        PointedPlace spot);
[[nodiscard]] Result<Order> attack_order(UnitIds tanks, const Unit& target);
[[nodiscard]] Result<Order> stop_order(UnitIds tanks);
[[nodiscard]] Result<Order> follow_order(UnitIds tanks, const Self& self);

/// From first person: to attack the enemy under the crosshair, or else to attack-move to the wall
/// that it is on.
[[nodiscard]] Result<Order> crosshair_order(UnitIds tanks, Side side, const Battlefield& field,
                                            const Maze& maze, const client::Eye& eye);

} // namespace mazewars::modes::siege
