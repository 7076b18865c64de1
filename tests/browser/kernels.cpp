// Fails unless WebAssembly's SIMD loops give the plain loops' pixels. For Node.js, with no Catch2.
#include "render/kernels.hpp"

#include "mazewars/bench/render_bench.hpp"
#include "mazewars/render/renderer.hpp"

int main() {
    using namespace mazewars;
    const std::vector<render::Kernels> supported = render::supported_kernels();
    render::Renderer plain(supported.at(0));
    render::Renderer simd(supported.at(1));
    Image expected = Image::filled(322, 181);
    Image drawn = expected;
    for (const auto& scenes : {bench::render_tour(), bench::render_battle()}) {
        for (const render::Scene& scene : scenes) {
            for (const render::Theme theme : render::themes) {
                for (const float scale : {1.F, 0.6F}) {
                    plain.draw(scene, theme, expected.canvas(), scale);
                    simd.draw(scene, theme, drawn.canvas(), scale);
                    if (drawn.pixels != expected.pixels) {
                        fmt::print("{} differs at scale {}\n", name_of(theme), scale);
                        return 1;
                    }
                }
            }
        }
    }
    return 0;
}
