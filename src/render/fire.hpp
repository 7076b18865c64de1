// Flame, smoke and sparks. They keep no state: each follows from a place and an age.
#pragma once

#include "mazewars/base/random.hpp"
#include "render/sprites.hpp"

namespace mazewars::render {

inline constexpr Rgb flame{1, 0.52F, 0.12F};
/// Of a tank's barrel, and so of its shells.
inline constexpr float gun_height = 0.255F;

/// Directions that are the same in every frame for one place on the map.
class Scatter {
public:
    explicit Scatter(glm::vec2 place);

    /// Each coordinate is from -1 to 1.
    [[nodiscard]] glm::vec3 next();

private:
    Random random_;
};

/// A soft ball of smoke or flame, in view space.
struct Puff {
    glm::vec3 centre{};
    float radius = 0;
    Rgb colour{};
    float opacity = 1;
    /// It adds to what is behind it instead of hiding it, in a theme that has light.
    bool shining = false;
    /// It is sorted as if it were this much nearer, to cover what it comes from.
    float lead = 0;
};

void add_puff(const Puff& puff, const FrameSetup& frame, std::vector<Sprite>& sprites);

void add_shell(const SceneShot& shot, const FrameSetup& frame, std::vector<Sprite>& sprites);
void add_blast(const Burst& burst, const FrameSetup& frame, std::vector<Sprite>& sprites);

/// `age` is in seconds.
void add_muzzle_flash(glm::vec2 muzzle, glm::vec2 aim, float age, const FrameSetup& frame,
                      std::vector<Sprite>& sprites);
/// `size` is the radius of what explodes. A larger explosion lasts longer.
void add_explosion(glm::vec2 place, float size, float age, const FrameSetup& frame,
                   std::vector<Sprite>& sprites);

struct Plume {
    glm::vec2 place{};
    float height = 0;
    /// The radius of its largest puff.
    float size = 0;
    float opacity = 1;
    bool burning = false;
    /// Sets it out of step with other plumes.
    float phase = 0;
    /// As in `Puff`.
    float lead = 0;
};

void add_plume(const Plume& plume, const FrameSetup& frame, std::vector<Sprite>& sprites);

} // namespace mazewars::render
