#include "render/masonry.hpp"

#include "mazewars/base/random.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>
#include <span>

namespace mazewars::render {
namespace {

constexpr int texels_per_cell = Masonry::side / Masonry::cells;
/// Along either axis of the pattern, in texels.
constexpr float lamp_place = 1.5F * texels_per_cell;

float unit_random(Random& random) {
    return static_cast<float>(random.below(1 << 16)) / (1 << 16);
}

/// Fractal noise of about -1 to 1 that repeats, by midpoint displacement.
class FractalNoise {
public:
    FractalNoise() {
        Random random(1974);
        for (int step = size / 8; step >= 1; step /= 2) {
            const float strength = 0.07F * std::pow(static_cast<float>(step), 0.55F);
            for (int y = 0; y < size; y += step) {
                for (int x = 0; x < size; x += step) {
                    const int left = x & ~step;
                    const int top = y & ~step;
                    const int right = 2 * x - left;
                    const int bottom = 2 * y - top;
                    const bool known = left == x && top == y;
                    values_[y * size + x] =
                        (at(left, top) + at(right, top) + at(left, bottom) + at(right, bottom)) /
                            4 +
                        (known ? 0 : (unit_random(random) * 2 - 1) * strength);
                }
            }
        }
    }

    [[nodiscard]] float at(int x, int y) const {
        return values_[(y & (size - 1)) * size + (x & (size - 1))];
    }

private:
    static constexpr int size = 512;
    std::vector<float> values_ = std::vector<float>(std::size_t{size} * size);
};

/// How stones are laid. Lengths are in texels.
struct StoneLayout {
    std::uint64_t seed = 0;
    int course_height = 0;
    int stones_per_course = 0;
    float joint = 0;
    float bevel = 0;
    float roughness = 0;
};

/// The bare stone at one texel.
struct SurfaceSample {
    float height = 0;
    float albedo = 0;
};

struct Block {
    int first = 0;
    int length = 0;
    float albedo = 0;
    glm::vec2 tilt{};
    glm::ivec2 grain_shift{};
};

/// One course of stones of uneven length, which wraps around the pattern.
std::vector<Block> lay_course(const StoneLayout& layout, int course) {
    Random random(layout.seed * 100 + static_cast<std::uint64_t>(course));
    const int usual = Masonry::side / layout.stones_per_course;
    const int start = course % 2 * usual / 2 + usual / 4;
    std::vector<Block> blocks(layout.stones_per_course);
    for (int index = 0; index < layout.stones_per_course; ++index) {
        blocks[index] = {.first = start + index * usual + random.between(-usual / 5, usual / 5),
                         .albedo = 0.72F + 0.28F * unit_random(random),
                         .tilt = {unit_random(random) - 0.5F, unit_random(random) - 0.5F},
                         .grain_shift = {random.below(512), random.below(512)}};
    }
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        const int end =
            index + 1 < blocks.size() ? blocks[index + 1].first : blocks[0].first + Masonry::side;
        blocks[index].length = end - blocks[index].first;
    }
    return blocks;
}

SurfaceSample carve(const StoneLayout& layout, const FractalNoise& grain, const Block& block,
                    glm::ivec2 within) {
    const glm::vec2 half = glm::vec2(block.length, layout.course_height) / 2.0F;
    const glm::vec2 from_middle = glm::vec2(within) + 0.5F - half;
    const glm::ivec2 spot = within + block.grain_shift;
    const float rough = grain.at(spot.x, spot.y);
    const float speckle = grain.at(spot.y * 5, spot.x * 5);

    // The distance in from a worn, round-cornered outline.
    const float rounding = 2 * layout.bevel;
    const glm::vec2 beyond = glm::max(glm::abs(from_middle) - half + rounding, 0.0F);
    const float inside =
        rounding - glm::length(beyond) - layout.joint - std::abs(rough) * layout.bevel * 0.6F;
    const float raised = std::clamp(inside / layout.bevel, 0.0F, 1.0F);
    const float stone = std::clamp(inside * 0.6F + 0.5F, 0.0F, 1.0F);
    const float face =
        layout.bevel * 0.7F + rough * layout.roughness + glm::dot(from_middle, block.tilt) * 0.06F;
    return {raised * (2 - raised) * face,
            glm::mix(0.3F + speckle * 0.12F,
                     block.albedo * (0.78F + 0.22F * raised + rough * 0.14F + speckle * 0.1F),
                     stone)};
}

/// Lays `rows` of stones and lights them: `light(x, y, normal)` is the brightness of white stone.
template <typename Lighting>
std::vector<std::uint8_t> lay_stones(const StoneLayout& layout, const FractalNoise& grain, int rows,
                                     Lighting light) {
    std::vector<std::uint8_t> texels(static_cast<std::size_t>(rows) * Masonry::side);
    std::vector<SurfaceSample> above(Masonry::side);
    std::vector<SurfaceSample> line(Masonry::side);
    std::vector<Block> blocks;
    for (int y = 0; y < rows; ++y) {
        if (y % layout.course_height == 0) {
            blocks = lay_course(layout, y / layout.course_height);
        }
        for (const Block& block : blocks) {
            for (int x = 0; x < block.length; ++x) {
                line[(block.first + x) % Masonry::side] =
                    carve(layout, grain, block, {x, y % layout.course_height});
            }
        }
        for (int x = 0; x < Masonry::side; ++x) {
            const SurfaceSample& here = line[x];
            const SurfaceSample& left = line[(x + Masonry::side - 1) % Masonry::side];
            const glm::vec3 normal = glm::normalize(
                glm::vec3{left.height - here.height, above[x].height - here.height, 1});
            const float brightness =
                light(static_cast<float>(x), static_cast<float>(y), normal, here.albedo);
            texels[y * Masonry::side + x] =
                static_cast<std::uint8_t>(std::clamp(brightness * 255, 0.0F, 255.0F));
        }
        std::swap(above, line);
    }
    return texels;
}

/// From a place in the pattern to the nearest lamp along that axis, in cells.
float to_lamp(float place) {
    const float cells = (lamp_place - place) / texels_per_cell;
    return cells > 1 ? cells - Masonry::cells : cells;
}

/// What one lamp gives a surface. It has faded to nothing halfway to the next.
float lamplight(glm::vec3 towards, glm::vec3 normal, float aside_squared) {
    const float pool = std::max(1 - aside_squared, 0.0F);
    return pool * pool * std::max(glm::dot(towards, normal), 0.0F) / glm::length(towards);
}

std::vector<std::uint8_t> draw_wall(const FractalNoise& grain) {
    const StoneLayout layout{.seed = 1,
                             .course_height = texels_per_cell / 8,
                             .stones_per_course = 7,
                             .joint = 1.2F,
                             .bevel = 6,
                             .roughness = 3.4F};
    return lay_stones(
        layout, grain, texels_per_cell, [](float x, float y, glm::vec3 normal, float albedo) {
            const float down = y / texels_per_cell;
            const glm::vec3 towards{to_lamp(x), -0.15F - down * 0.6F, 0.5F};
            const float ambient = 0.36F * std::max(normal.z - 0.9F * normal.y, 0.2F);
            const float corners = std::min({0.45F + down * 5, 0.5F + (1 - down) * 3, 1.0F});
            return albedo * corners *
                   (ambient +
                    (0.95F - 0.36F * down) * lamplight(towards, normal, towards.x * towards.x));
        });
}

std::vector<std::uint8_t> draw_floor(const FractalNoise& grain) {
    const StoneLayout layout{.seed = 2,
                             .course_height = texels_per_cell / 4,
                             .stones_per_course = 6,
                             .joint = 2,
                             .bevel = 8,
                             .roughness = 4};
    return lay_stones(
        layout, grain, Masonry::side, [](float x, float y, glm::vec3 normal, float albedo) {
            const glm::vec3 towards{to_lamp(x), to_lamp(y), 0.6F};
            const float ambient = 0.22F * std::max(normal.z + 0.5F * (normal.x + normal.y), 0.2F);
            return albedo *
                   (ambient + 0.5F * lamplight(towards, normal,
                                               towards.x * towards.x + towards.y * towards.y));
        });
}

std::vector<std::uint8_t> draw_ceiling(const FractalNoise& grain) {
    const StoneLayout layout{.seed = 3,
                             .course_height = texels_per_cell / 2,
                             .stones_per_course = 4,
                             .joint = 3,
                             .bevel = 14,
                             .roughness = 5};
    return lay_stones(
        layout, grain, Masonry::side, [](float x, float y, glm::vec3 normal, float albedo) {
            const glm::vec3 towards{to_lamp(x), to_lamp(y), 0.16F};
            const float aside = std::sqrt(towards.x * towards.x + towards.y * towards.y);
            const float stone =
                albedo * (0.15F * normal.z + 0.7F * lamplight(towards, normal, aside * aside));
            // The lamp is a disc of glass in an iron ring.
            const float ring = glm::smoothstep(0.128F, 0.122F, aside);
            const float glass = glm::smoothstep(0.104F, 0.096F, aside);
            return glm::mix(glm::mix(stone, 0.12F, ring), 1.0F, glass);
        });
}

std::uint8_t rounded_share(int sum, int parts) {
    return static_cast<std::uint8_t>(std::clamp((sum + parts / 2) / parts, 0, 255));
}

/// Stores one upright line of the wall, top to bottom, at every level of steps.
void fold_column(std::vector<std::uint8_t> line, std::span<std::uint8_t> column) {
    for (int steps = Masonry::most_steps; steps >= Masonry::least_steps; steps /= 2) {
        const auto at = [&](int place) { return line[std::clamp(place, 0, 2 * steps)]; };
        for (int step = 0; step <= steps + 1; ++step) {
            column[3 * steps + 2 * step] = at(steps - step);
            column[3 * steps + 2 * step + 1] = at(steps + step);
        }
        // The negative lobes make up for the blur of blending between texels.
        std::vector<std::uint8_t> half(steps + 1);
        for (int place = 0; place <= steps; ++place) {
            const int middle = 2 * place;
            half[place] = rounded_share(10 * at(middle) + 4 * (at(middle - 1) + at(middle + 1)) -
                                            at(middle - 2) - at(middle + 2),
                                        16);
        }
        line = std::move(half);
    }
}

std::vector<std::uint8_t> fold_wall(const std::vector<std::uint8_t>& picture) {
    std::vector<std::uint8_t> wall(std::size_t{2} * Masonry::side * Masonry::column_bytes);
    const auto column = [&wall](int index) {
        return std::span(wall).subspan(static_cast<std::size_t>(index) * Masonry::column_bytes,
                                       Masonry::column_bytes);
    };
    std::vector<std::uint8_t> line(texels_per_cell + 1);
    for (int x = 0; x < Masonry::side; ++x) {
        for (int y = 0; y <= texels_per_cell; ++y) {
            line[y] = picture[std::min(y, texels_per_cell - 1) * Masonry::side + x];
        }
        fold_column(line, column(Masonry::side + x));
    }
    for (int index = Masonry::side - 1; index >= Masonry::least_columns; --index) {
        const auto left = column(2 * index);
        std::transform(left.begin(), left.end(), column(2 * index + 1).begin(),
                       column(index).begin(),
                       [](int a, int b) { return static_cast<std::uint8_t>((a + b + 1) / 2); });
    }
    return wall;
}

std::vector<std::uint8_t> halve_square(const std::vector<std::uint8_t>& fine, int side) {
    std::vector<std::uint8_t> coarse(static_cast<std::size_t>(side) * side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const int top = 4 * y * side + 2 * x;
            const int bottom = top + 2 * side;
            coarse[y * side + x] =
                rounded_share(fine[top] + fine[top + 1] + fine[bottom] + fine[bottom + 1], 4);
        }
    }
    return coarse;
}

std::vector<std::uint8_t> pair_ground(const std::vector<std::uint8_t>& ceiling,
                                      const std::vector<std::uint8_t>& floor, int side) {
    // A fetch reads four bytes, of which the last two may lie past the last texel.
    std::vector<std::uint8_t> ground(2 * floor.size() + 2);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const int texel = y / 8 * 8 * side + x * 8 + y % 8;
            ground[2 * texel] = ceiling[y * side + x];
            ground[2 * texel + 1] = floor[y * side + x];
        }
    }
    return ground;
}

Masonry build_masonry() {
    const FractalNoise grain;
    Masonry built;
    built.wall = fold_wall(draw_wall(grain));
    std::vector<std::uint8_t> ceiling = draw_ceiling(grain);
    std::vector<std::uint8_t> floor = draw_floor(grain);
    for (int level = 0; level < Masonry::ground_levels; ++level) {
        const int side = Masonry::side >> level;
        built.ground[level] = pair_ground(ceiling, floor, side);
        ceiling = halve_square(ceiling, side / 2);
        floor = halve_square(floor, side / 2);
    }
    return built;
}

} // namespace

const Masonry& masonry() {
    static const Masonry shared = build_masonry();
    return shared;
}

} // namespace mazewars::render
