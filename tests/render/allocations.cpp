#include "scenes.hpp"
#include "support/catch.hpp"

#include <new>

namespace {
std::size_t allocations_so_far = 0;
} // namespace

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations_so_far;
    return std::malloc(std::max<std::size_t>(size, 1));
}

void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) {
        return memory;
    }
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

TEST_CASE("a renderer that has met a scene's size allocates nothing more") {
    using namespace mazewars;
    Random random(5);
    const Maze maze = test::pillars(20, random);
    const std::array scenes{test::busy_scene(maze, random), test::busy_scene(maze, random)};
    Image picture = Image::filled(96, 54);
    render::Renderer renderer;
    const auto allocations_in_a_round = [&] {
        const std::size_t before = allocations_so_far;
        for (const render::Theme theme : render::themes) {
            renderer.draw(scenes[0], theme, picture.canvas());
            renderer.draw(scenes[1], theme, picture.canvas(), 0.5F);
        }
        return allocations_so_far - before;
    };
    CHECK(allocations_in_a_round() > 0);
    CHECK(allocations_in_a_round() == 0);
}
