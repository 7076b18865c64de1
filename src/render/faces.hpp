// Ray casting: which side of which cell each column of the picture sees.
#pragma once

#include "render/camera_projection.hpp"

#include <span>
#include <vector>

namespace mazewars::render {

/// The fog hides all from this depth on, which is as far as players are told of each other.
inline constexpr float view_range = 48;
/// Rays stop this many cells away along either axis: `view_range` deep at 45 degrees from ahead.
inline constexpr int ray_range = 68;

/// One upright end of a face.
struct FaceEdge {
    /// Its offset in the picture, which may be hidden or far outside.
    float offset = 0;
    /// The wall turns here. Otherwise it runs on, and this is only a seam between two cells.
    bool corner = false;
};

/// The visible part of one side of one wall cell.
struct WallFace {
    Extent columns;
    /// It looks north or south, and so runs along x.
    bool along_x = false;
    /// Half of its height in pixels is `half_height + growth * offset`.
    float half_height = 0;
    float growth = 0;
    FaceEdge left;
    FaceEdge right;
    int colour = 0;
    bool shimmering = false;

    [[nodiscard]] float half_height_at(float offset) const { return half_height + growth * offset; }
};

/// A corner that stands in front of something farther, over which half of its line is drawn.
struct Outline {
    float offset = 0;
    float half_height = 0;
    /// 1 if the farther side is to the right, -1 if to the left.
    float side = 0;
    int colour = 0;
};

/// Finds the faces in view. A false wall is a wall like any other from here on, which is why no
/// theme can draw it differently.
class RayCaster {
public:
    void cast(const Maze& maze, std::span<const SceneWall> false_walls,
              const CameraProjection& lens);

    /// From left to right, covering every column.
    [[nodiscard]] std::span<const WallFace> faces() const { return faces_; }
    /// From left to right.
    [[nodiscard]] std::span<const Outline> outlines() const { return outlines_; }

private:
    /// A byte for each cell of the maze, all zero between casts.
    std::vector<std::uint8_t> disguises_;
    std::vector<WallFace> faces_;
    std::vector<Outline> outlines_;
};

} // namespace mazewars::render
