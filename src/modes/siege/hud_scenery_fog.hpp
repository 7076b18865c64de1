#pragma once

#include "mazewars/hud/hud_frame.hpp"
#include "siege.hpp"

namespace mazewars::modes::siege {

/// What one side sees of the maze, and the shade that lies on the rest of its maps.
class Fog {
public:
    /// `maze` must outlive it.
    explicit Fog(const Maze& maze);

    /// False if the maze has since been replaced by one of another size.
    [[nodiscard]] bool fits() const {
        return lit_.bounds().high == Cell{maze_->width() - 1, maze_->height() - 1};
    }

    /// Once a frame. `eyes` are those of the side's bodies.
    void follow(const hud::HudFrame& frame, const Battlefield& field, Side side,
                std::span<const Point> eyes);

    /// True of the floor that the side sees, and of the walls around that.
    [[nodiscard]] bool lit(Cell cell) const { return lit_.contains(cell); }

    /// As `hud::Chart` takes it.
    [[nodiscard]] std::shared_ptr<const Image> shade() const { return shade_; }

private:
    void look();
    void reveal(const CellSet& floor);
    void reveal(Cell cell);

    const Maze* maze_;
    Scouting scouting_;
    /// What `lit_` was worked out from.
    std::vector<Cell> units_;
    std::vector<Cell> bodies_;
    CellSet lit_;
    /// For each cell, how light it is, which eases toward what `lit_` says; and its pixel of shade.
    std::vector<std::uint8_t> light_;
    std::shared_ptr<Image> shade_;
    bool on_paper_ = false;
    /// The cells that are lit or still fading, so that a frame need not visit a whole large maze.
    std::vector<Cell> unshaded_;
};

} // namespace mazewars::modes::siege
