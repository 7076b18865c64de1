#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/render/renderer.hpp"
#include "mazewars/ui/draw_list.hpp"

namespace mazewars::screens {

/// The slow flight through a maze that lies behind the menus, watched from its alcoves.
class Backdrop {
public:
    explicit Backdrop(std::uint64_t seed);

    [[nodiscard]] const Maze& maze() const { return maze_; }
    [[nodiscard]] render::Camera camera(Duration flown) const;

    void draw(ui::DrawList& list, Duration flown, render::Theme theme, float render_scale);

private:
    [[nodiscard]] glm::vec2 along_route(double cells) const;

    Maze maze_;
    /// A round trip: the last cell is next to the first.
    std::vector<Cell> route_;
    render::Scene scene_;
    render::Renderer renderer_;
};

} // namespace mazewars::screens
