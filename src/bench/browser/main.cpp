// Two of the benchmarks in WebAssembly, for Node.js.
#include "mazewars/bench/render_bench.hpp"
#include "mazewars/bench/seeded_match.hpp"

#include <cstdlib>

int main(int count, char** words) { // NOLINT(bugprone-exception-escape): Node.js reports it.
    using namespace mazewars;
    const std::string_view job = count > 1 ? words[1] : "";
    if (job == "hash") {
        const std::uint64_t seed = count > 2 ? std::strtoull(words[2], nullptr, 10) : 1;
        for (std::size_t mode = 0; mode < mode_names.size(); ++mode) {
            fmt::print("{}: {}\n", mode_names[mode],
                       bench::play_seeded_match(static_cast<ModeId>(mode), seed));
        }
    } else if (job == "render") {
        for (const render::Theme theme : render::themes) {
            const bench::RenderBench setup{.width = 1280, .height = 720, .theme = theme};
            fmt::print("{}\n", describe(setup, *bench::run_render_bench(setup), false));
        }
    } else {
        fmt::print(stderr, "usage: node mazewars-bench.js hash [SEED] | render\n");
        return 2;
    }
    return 0;
}
