#pragma once

#include "mazewars/protocol/room.hpp"
#include "mazewars/render/renderer.hpp"
#include "mazewars/ui/draw_list.hpp"

namespace mazewars::hud {

/// The best three of a match, of the winning team if there were teams, posing in a small hall.
class Podium {
public:
    Podium(const protocol::Outcome& outcome, render::Theme theme);
    Podium(const Podium&) = delete;
    Podium& operator=(const Podium&) = delete;
    ~Podium() = default;

    /// The hall, over a strip with their names.
    void draw(ui::DrawList& list, ui::Rect rect, Duration age);

private:
    std::vector<protocol::Standing> best_;
    render::Theme theme_;
    Maze hall_;
    render::Scene scene_;
    render::Renderer renderer_;
};

} // namespace mazewars::hud
