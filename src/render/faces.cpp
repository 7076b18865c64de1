#include "render/faces.hpp"

#include <algorithm>
#include <cmath>

namespace mazewars::render {
namespace {

enum Disguise : std::uint8_t { Undisguised, Steady, Shimmering };

struct RayHit {
    Cell cell;
    /// The step that entered the cell.
    Cell step;

    friend bool operator==(RayHit, RayHit) = default;
};

/// One frame's sweep across the picture.
class Sweep {
public:
    Sweep(const Maze& maze, std::span<const std::uint8_t> disguises, const CameraProjection& lens,
          std::vector<WallFace>& faces)
        : maze_(maze), disguises_(disguises), lens_(lens), faces_(faces),
          home_{static_cast<int>(std::floor(lens.position.x)),
                static_cast<int>(std::floor(lens.position.y))},
          within_(lens.position - glm::vec2(home_.x, home_.y)) {}

    void run() {
        const int last = lens_.width - 1;
        const RayHit first_hit = trace(0);
        begin_face(0, first_hit);
        divide(0, first_hit, last, trace(last));
    }

private:
    /// The cell that the eye is in never blocks the view: a disguised Cube can watch.
    [[nodiscard]] bool solid(Cell cell) const {
        return cell != home_ &&
               (maze_.is_wall(cell) || disguises_[maze_.index(cell)] != Undisguised);
    }

    [[nodiscard]] RayHit trace(int column) const {
        const glm::vec2 ray =
            lens_.forward + lens_.right * (lens_.offset_of_column(column) / lens_.focal);
        const Cell across{ray.x < 0 ? -1 : 1, 0};
        const Cell down{0, ray.y < 0 ? -1 : 1};
        // The lengths of ray to the next grid line of each kind, both times |ray.x * ray.y|,
        // which leaves nothing to divide by.
        const glm::vec2 pace{std::abs(ray.y), std::abs(ray.x)};
        glm::vec2 next = pace * glm::vec2{ray.x < 0 ? within_.x : 1 - within_.x,
                                          ray.y < 0 ? within_.y : 1 - within_.y};
        RayHit hit{home_, {}};
        do {
            const bool sideways = next.x < next.y || pace.x == 0;
            hit.step = sideways ? across : down;
            hit.cell = hit.cell + hit.step;
            next += sideways ? glm::vec2{pace.x, 0} : glm::vec2{0, pace.y};
        } while (!solid(hit.cell) && std::abs(hit.cell.x - home_.x) < ray_range &&
                 std::abs(hit.cell.y - home_.y) < ray_range);
        return hit;
    }

    /// No cell fits between two rays that end on one face, so most columns need no ray.
    void divide(int left, RayHit left_hit, int right, RayHit right_hit) {
        if (left_hit == right_hit) {
            return;
        }
        if (right == left + 1) {
            begin_face(right, right_hit);
            return;
        }
        const int middle = (left + right) / 2;
        const RayHit middle_hit = trace(middle);
        divide(left, left_hit, middle, middle_hit);
        divide(middle, middle_hit, right, right_hit);
    }

    /// `side` is -1 for the left end and 1 for the right.
    [[nodiscard]] FaceEdge edge_of(RayHit hit, int side) const {
        constexpr float least_depth = 1e-4F;
        constexpr float far_outside = 1e6F;
        const Cell along{-hit.step.y * side, hit.step.x * side};
        const Cell corner = along - hit.step;
        const Cell from_home = hit.cell - home_;
        const glm::vec3 point = lens_.turn(glm::vec2(from_home.x, from_home.y) - within_ + 0.5F +
                                           glm::vec2(corner.x, corner.y) * 0.5F);
        return {point.z > least_depth ? lens_.project(point).x
                                      : far_outside * static_cast<float>(side),
                !solid(hit.cell + along) || solid(hit.cell + corner)};
    }

    void begin_face(int column, RayHit hit) {
        constexpr float least_distance = 0.002F;
        const glm::vec2 inward(hit.step.x, hit.step.y);
        const Cell from_home = hit.cell - home_;
        const glm::vec2 centre = glm::vec2(from_home.x, from_home.y) - within_ + 0.5F;
        const float distance =
            std::max(centre.x * inward.x + centre.y * inward.y - 0.5F, least_distance);
        const glm::vec3 normal = lens_.turn(inward) * (eye_height / distance);
        const bool real = maze_.is_wall(hit.cell);
        if (!faces_.empty()) {
            faces_.back().columns.end = column;
        }
        faces_.push_back(
            {.columns = {column, lens_.width},
             .along_x = hit.step.x == 0,
             .half_height = normal.z * lens_.focal,
             .growth = normal.x,
             .left = edge_of(hit, -1),
             .right = edge_of(hit, 1),
             .colour = wall_colour(real ? maze_.at(hit.cell) : disguise_tile(maze_, hit.cell)),
             .shimmering = !real && disguises_[maze_.index(hit.cell)] == Shimmering});
    }

    const Maze& maze_;
    std::span<const std::uint8_t> disguises_;
    const CameraProjection& lens_;
    std::vector<WallFace>& faces_;
    Cell home_;
    /// The eye's place in its cell. Working from here keeps precision in a large maze.
    glm::vec2 within_;
};

std::optional<Outline> outline_between(const WallFace& left, const WallFace& right,
                                       const CameraProjection& lens) {
    const float boundary = lens.offset_of_column(right.columns.first) - 0.5F;
    const bool left_is_nearer = left.half_height_at(boundary) > right.half_height_at(boundary);
    const WallFace& nearer = left_is_nearer ? left : right;
    const FaceEdge& edge = left_is_nearer ? left.right : right.left;
    const FaceEdge& other = left_is_nearer ? right.left : left.right;
    constexpr float same_place = 0.01F;
    if (!edge.corner || std::abs(edge.offset - boundary) > 1 ||
        std::abs(edge.offset - other.offset) < same_place) {
        return std::nullopt;
    }
    return Outline{edge.offset, std::max(nearer.half_height_at(edge.offset), 0.0F),
                   left_is_nearer ? 1.0F : -1.0F, nearer.colour};
}

} // namespace

void RayCaster::cast(const Maze& maze, std::span<const SceneWall> false_walls,
                     const CameraProjection& lens) {
    disguises_.resize(std::max(disguises_.size(), static_cast<std::size_t>(maze.area())));
    faces_.clear();
    faces_.reserve(lens.width);
    outlines_.clear();
    outlines_.reserve(lens.width);

    for (const SceneWall& wall : false_walls) {
        if (maze.contains(wall.cell)) {
            disguises_[maze.index(wall.cell)] = wall.shimmering ? Shimmering : Steady;
        }
    }
    Sweep(maze, disguises_, lens, faces_).run();
    for (const SceneWall& wall : false_walls) {
        if (maze.contains(wall.cell)) {
            disguises_[maze.index(wall.cell)] = Undisguised;
        }
    }

    for (std::size_t next = 1; next < faces_.size(); ++next) {
        if (const auto outline = outline_between(faces_[next - 1], faces_[next], lens)) {
            outlines_.push_back(*outline);
        }
    }
}

} // namespace mazewars::render
