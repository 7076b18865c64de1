// Turns prisms into lit facets. There is no depth buffer: a prism is convex, so its faces never
// hide each other, and whoever adds prisms adds the farther ones first.
#pragma once

#include "render/sprites.hpp"

#include <glm/mat3x3.hpp>

#include <span>

namespace mazewars::render {

enum class Material : std::uint8_t {
    /// In the machine's colour.
    Paint,
    /// The same but darker, so that what stands on it shows from above.
    Armour,
    Steel,
    /// Bright metal.
    Chrome,
    /// Shines in the machine's colour.
    Crystal,
    /// The same, and can be seen through.
    Field,
};

/// A box whose top may differ in size from its base. Model space has x ahead, y to the right and z
/// up from the floor, in cells.
struct Prism {
    glm::vec2 centre{};
    float bottom = 0;
    float top = 0;
    /// Half of the length and of the width.
    glm::vec2 base{};
    glm::vec2 roof = base;
    /// How far the top is ahead of the base.
    float lean = 0;
    Material material = Material::Paint;
    Facet::Pattern on_front = Facet::Pattern::None;
    Facet::Pattern on_sides = on_front;
    Facet::Pattern on_back = on_sides;
    Facet::Pattern on_top = Facet::Pattern::None;
    /// In cells: how far its slats and wheels have moved on.
    float rolled = 0;

    [[nodiscard]] constexpr Prism at(glm::vec2 place) const {
        Prism moved = *this;
        moved.centre = place;
        return moved;
    }
};

/// One machine in one frame.
class Model {
public:
    /// All three must outlive it.
    Model(const Machine& machine, const FrameSetup& frame, std::vector<Sprite>& sprites);

    /// For what is added from now on: which way model space faces, the facets' `Sprite::order`, and
    /// their opacity beside the machine's.
    void face(float heading);
    void sort_at(float order) { order_ = order; }
    void fade(float opacity) { fade_ = opacity; }

    /// The pixels that a cell covers, where the machine stands.
    [[nodiscard]] float scale() const { return scale_; }
    /// In model space. From above it is very far off.
    [[nodiscard]] glm::vec3 eye() const { return eye_; }

    void add(const Prism& prism);
    /// Only its outline at half height, which from above stands in for the whole.
    void add_plan(const Prism& prism);
    /// Prisms that stand on each other, from the lowest up.
    void add_stack(std::span<const Prism> prisms);
    /// A pattern on the floor, in a colour that may be translucent.
    void add_marking(float radius, Facet::Pattern pattern, Colour colour);
    /// A level plate with a border of `colour` a pixel or two wide, which lies outside
    /// `half`. With `hull` it is also the plan of a tank's deck and tracks.
    void add_outline(glm::vec2 half, float height, Colour colour, bool hull = false);
    /// Flat shapes that face the camera, in pixels from the point `height` above the machine's
    /// foot.
    void add_sign(float height, const std::array<glm::vec2, 4>& corners, Colour colour);

private:
    /// In model space, clockwise from the top left as seen from outside.
    using Quad = std::array<glm::vec3, 4>;

    void add_face(const Quad& quad, const Prism& prism, Facet::Pattern pattern);
    void add_level(Facet facet, glm::vec2 half, float height);
    void add_facet(Facet facet, const Quad& in_view);
    [[nodiscard]] Quad to_view(const Quad& quad) const;
    [[nodiscard]] Facet finish(Material material, Facet::Pattern pattern, glm::vec3 normal) const;

    const Machine* machine_;
    const FrameSetup* frame_;
    std::vector<Sprite>* sprites_;
    /// In view space: the machine's foot, and the axes of model space.
    glm::vec3 foot_;
    glm::mat3 axes_{1};
    /// In model space.
    glm::vec3 eye_{};
    glm::vec3 to_light_{};
    float scale_;
    /// The fog and the tint.
    Grade seen_;
    float opacity_;
    float order_ = 0;
    float fade_ = 1;
};

} // namespace mazewars::render
