// Scene to pixels.
#pragma once

#include "mazewars/base/image.hpp"
#include "mazewars/render/scene.hpp"
#include "mazewars/render/theme.hpp"

#include <memory>
#include <span>
#include <string_view>

namespace mazewars::render {

struct Kernels;

/// Where an avatar landed in the last frame, in the canvas's pixels.
struct Sighting {
    /// Its middle is on the canvas, with no wall or false wall in between. When this is false the
    /// other members mean nothing.
    bool in_plain_sight = false;
    /// It covers the middle of the canvas.
    bool under_crosshair = false;
    glm::vec2 centre{};
    /// Half of its height: a name tag belongs above `centre.y - radius`.
    float radius = 0;
    /// In cells, from the camera.
    float distance = 0;
};

/// Where the maze lies on a canvas that shows it from above, in pixels.
struct MapPlacement {
    /// Of the maze's top left corner.
    glm::vec2 origin{};
    /// The side of a cell.
    float cell = 1;
};

inline constexpr float min_render_scale = 0.25F;

/// Keeps textures and working memory between frames. It allocates only when it meets a new theme,
/// a larger canvas or a fuller scene, or starts threads, so keep one for as long as there is
/// something to draw.
class Renderer {
public:
    /// Draws with the fastest pixel loops that this processor can run.
    Renderer();
    explicit Renderer(const Kernels& kernels);
    ~Renderer();
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;

    /// How many threads share a frame that is larger than 1920×1200: at first, one for each core
    /// up to four. Smaller ones are drawn on the calling thread alone.
    void set_threads(int count);

    /// Writes every pixel of `canvas`, opaque, whatever its size and stride. With a `scale` below
    /// 1 (down to `min_render_scale`) the scene is drawn that much smaller and then stretched.
    void draw(const Scene& scene, Theme theme, Canvas canvas, float scale = 1);

    /// Lays the scene's machines, shots and bursts over the map that `canvas` holds, as seen from
    /// above and a little to the south. The rest of the scene is left out.
    void draw_from_above(const Scene& scene, Theme theme, Canvas canvas, MapPlacement placement);

    /// The place in the last scene's `machines` of the nearest whole tank or factory that lies
    /// straight ahead, with no wall or false wall in between.
    [[nodiscard]] std::optional<std::size_t> machine_ahead() const;

    /// One for each of the last scene's avatars, in their order; valid until the next `draw`.
    [[nodiscard]] std::span<const Sighting> sightings() const;

private:
    struct Workspace;
    std::unique_ptr<Workspace> workspace_;
};

/// The instruction set that the pixel loops use on this processor, such as "AVX2".
[[nodiscard]] std::string_view instruction_set();

} // namespace mazewars::render
