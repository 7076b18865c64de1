// A frame is drawn in steps. faces.cpp casts the rays, and kernels/tiles.hpp writes every pixel of
// the maze once. The scene is then posed as sprites, which kernels/overlay.hpp lays over the maze
// from far to near. Below a render scale of 1, kernels/stretch.hpp enlarges the result.
//
// Every instruction set must give exactly the pixels of the plain loops, which
// tests/render/canvases.cpp checks. So the kernels use no approximate reciprocals and no fused
// multiply-add.
#include "mazewars/render/renderer.hpp"

#include "render/kernels.hpp"
#include "render/maze_painter.hpp"

#include <algorithm>
#include <cmath>

namespace mazewars::render {
namespace {

/// Every animation repeats within this time, so wrapping the clock shows no jump.
constexpr double animation_seconds = 240;

bool can_see(const Scene& scene) {
    const Camera& camera = scene.camera;
    constexpr float bound = 2 * max_maze_side;
    return scene.maze != nullptr && std::abs(camera.position.x) < bound &&
           std::abs(camera.position.y) < bound && std::isfinite(camera.heading) &&
           std::isfinite(camera.field_of_view);
}

Grade grade_of(Colour tint) {
    const float strength = static_cast<float>(tint.a) / 255;
    return {1 - strength, rgb_of(tint) * strength};
}

void fill_with_fog(Canvas canvas, const Look& look, Colour tint) {
    const Colour fog =
        mix(Colour::rgb(look.fog), tint, static_cast<float>(tint.a) / 255).with_alpha(255);
    for (int y = 0; y < canvas.height; ++y) {
        std::fill_n(canvas.row(y), canvas.width, fog.pixel());
    }
}

float wrapped_seconds(const Scene& scene) {
    const double seconds = std::isfinite(scene.seconds) ? scene.seconds : 0;
    return static_cast<float>(std::fmod(seconds, animation_seconds));
}

/// Never shrinks, so that going back to an earlier size allocates nothing.
template <typename T>
std::span<T> at_least(std::vector<T>& store, std::size_t count) {
    store.resize(std::max(store.size(), count));
    return {store.data(), count};
}

} // namespace

struct Renderer::Workspace {
    Kernels kernels;
    RayCaster caster;
    MazePainter maze_painter;

    std::vector<Light> lights;
    std::vector<Sprite> sprites;
    std::vector<std::pair<float, std::size_t>> order;
    std::vector<Sighting> sightings;
    std::optional<std::size_t> machine_ahead;
    std::vector<float> depths;
    std::vector<Pixel> spare_pixels;
    std::vector<std::uint32_t> stretch_scratch;

    /// For drawing at another size than the caller's.
    Canvas spare_canvas(int width, int height) {
        const int stride = (width + stretch_overrun + 15) / 16 * 16;
        const auto pixels = at_least(spare_pixels, static_cast<std::size_t>(stride) * height);
        return {pixels.data(), width, height, stride};
    }

    void draw(const Scene& scene, Theme theme, Canvas canvas, const CameraProjection& lens) {
        caster.cast(*scene.maze, scene.false_walls, lens);
        find_lights(scene, lens, lights);
        const FrameSetup frame{.canvas = canvas,
                               .lens = lens,
                               .theme = theme,
                               .look = &look_of(theme),
                               .grade = grade_of(scene.tint),
                               .seconds = wrapped_seconds(scene),
                               .flashes = scene.flashes,
                               .faces = caster.faces(),
                               .outlines = caster.outlines(),
                               .lights = lights,

                               .depths = at_least(depths, canvas.width)};
        maze_painter.paint(frame, kernels);
        sprites.clear();
        for (std::size_t index = 0; index < scene.avatars.size(); ++index) {
            sightings[index] = add_avatar(scene.avatars[index], *scene.maze, frame, sprites);
        }
        add_battle(scene, frame);
        for (const Shatter& shatter : scene.shatters) {
            add_shatter(shatter, frame, sprites);
        }
        for (const Prop& prop : scene.props) {
            add_prop(prop, frame, sprites);
        }
        for (const ScenePickup& pickup : scene.pickups) {
            add_pickup(pickup, frame, sprites);
        }
        draw_sprites(frame);
    }

    void draw_from_above(const Scene& scene, Theme theme, Canvas canvas, MapPlacement placement) {
        const FrameSetup frame{.canvas = canvas,
                               .lens = CameraProjection::of(placement, canvas.width, canvas.height),
                               .theme = theme,
                               .look = &look_of(theme),
                               .seconds = wrapped_seconds(scene),
                               .flashes = scene.flashes,
                               .depths = at_least(depths, canvas.width)};
        std::ranges::fill(frame.depths, view_range);
        sprites.clear();
        add_battle(scene, frame);
        draw_sprites(frame);
    }

    /// What is seen both in first person and from above.
    void add_battle(const Scene& scene, const FrameSetup& frame) {
        float nearest = view_range;
        for (std::size_t index = 0; index < scene.machines.size(); ++index) {
            const std::optional<float> ahead = add_machine(scene.machines[index], frame, sprites);
            if (ahead && *ahead < nearest) {
                nearest = *ahead;
                machine_ahead = index;
            }
        }
        for (const SceneShot& shot : scene.shots) {
            add_shot(shot, frame, sprites);
        }
        for (const Burst& burst : scene.bursts) {
            add_burst(burst, frame, sprites);
        }
    }

    void draw_sprites(const FrameSetup& frame) {
        // Sprites of equal depth keep their order, or they would flicker.
        order.clear();
        for (const Sprite& sprite : sprites) {
            order.emplace_back(-sprite.order, order.size());
        }
        std::sort(order.begin(), order.end());
        for (const auto& [nearness, index] : order) {
            kernels.draw_sprite(frame, sprites[index]);
        }
    }

    void draw_stretched(const Scene& scene, Theme theme, Canvas canvas, float scale) {
        const auto shrunk = [scale](int side) {
            return std::max(static_cast<int>(static_cast<float>(side) * scale), least_canvas_side);
        };
        const Canvas small = spare_canvas(shrunk(canvas.width), shrunk(canvas.height));
        draw(scene, theme, small, CameraProjection::of(scene.camera, small.width, small.height));
        kernels.stretch(small, canvas,
                        at_least(stretch_scratch, stretch_words_per_column *
                                                      static_cast<std::size_t>(canvas.width)));
        const glm::vec2 growth =
            glm::vec2(canvas.width, canvas.height) / glm::vec2(small.width, small.height);
        for (Sighting& sighting : sightings) {
            sighting.centre *= growth;
            sighting.radius *= growth.y;
        }
    }

    /// A canvas too small for the pixel loops gets the middle of a larger picture.
    void draw_cropped(const Scene& scene, Theme theme, Canvas canvas) {
        const Canvas large =
            spare_canvas(canvas.width + least_canvas_side, canvas.height + least_canvas_side);
        CameraProjection lens = CameraProjection::of(scene.camera, canvas.width, canvas.height);
        lens.width = large.width;
        lens.height = large.height;
        draw(scene, theme, large, lens);
        constexpr int margin = least_canvas_side / 2;
        for (int y = 0; y < canvas.height; ++y) {
            std::copy_n(large.row(y + margin) + margin, canvas.width, canvas.row(y));
        }
        for (Sighting& sighting : sightings) {
            sighting.centre -= margin;
            sighting.in_plain_sight = sighting.in_plain_sight && sighting.centre.x >= 0 &&
                                      sighting.centre.x < static_cast<float>(canvas.width);
        }
    }
};

Renderer::Renderer() : Renderer(supported_kernels().back()) {}

Renderer::Renderer(const Kernels& kernels) : workspace_(std::make_unique<Workspace>()) {
    workspace_->kernels = kernels;
}

Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;

void Renderer::set_threads(int count) {
    workspace_->maze_painter.threads = count;
}

void Renderer::draw(const Scene& scene, Theme theme, Canvas canvas, float scale) {
    workspace_->sightings.assign(scene.avatars.size(), {});
    workspace_->machine_ahead.reset();
    if (canvas.width <= 0 || canvas.height <= 0) {
        return;
    }
    if (!can_see(scene)) {
        fill_with_fog(canvas, look_of(theme), scene.tint);
    } else if (canvas.width < least_canvas_side || canvas.height < least_canvas_side) {
        workspace_->draw_cropped(scene, theme, canvas);
    } else if (scale < 1) {
        workspace_->draw_stretched(scene, theme, canvas, std::max(scale, min_render_scale));
    } else {
        workspace_->draw(scene, theme, canvas,
                         CameraProjection::of(scene.camera, canvas.width, canvas.height));
    }
}

void Renderer::draw_from_above(const Scene& scene, Theme theme, Canvas canvas,
                               MapPlacement placement) {
    if (canvas.width >= least_canvas_side && canvas.height >= least_canvas_side &&
        placement.cell >= 1 &&
        std::isfinite(placement.cell + placement.origin.x + placement.origin.y)) {
        workspace_->draw_from_above(scene, theme, canvas, placement);
    }
}

std::optional<std::size_t> Renderer::machine_ahead() const {
    return workspace_->machine_ahead;
}

std::span<const Sighting> Renderer::sightings() const {
    return workspace_->sightings;
}

std::string_view instruction_set() {
    return supported_kernels().back().instruction_set;
}

} // namespace mazewars::render
