#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/profile/settings.hpp"
#include "mazewars/render/renderer.hpp"
#include "mazewars/ui/draw_list.hpp"

namespace mazewars::screens {

/// The slow flight through a maze that lies behind the menus.
class Backdrop {
public:
    explicit Backdrop(std::uint64_t seed);

    [[nodiscard]] const Maze& maze() const { return maze_; }
    [[nodiscard]] render::Camera camera(Duration flown) const;

    /// It dims while it is `behind_page`, so that its lines do not cross out the words there.
    void draw(ui::DrawList& list, Duration flown, const profile::Video& video, bool behind_page);

private:
    [[nodiscard]] glm::vec2 along_route(double cells) const;
    void place_passers_by(Duration flown);

    Maze maze_;
    /// A round trip: the last cell is next to the first.
    std::vector<Cell> route_;
    /// From 0 to 1, as of `last_drawn_`.
    float dimness_ = 0;
    Duration last_drawn_{};
    render::Scene scene_;
    render::Renderer renderer_;
};

} // namespace mazewars::screens
