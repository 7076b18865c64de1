// The libFuzzer program. MAZEWARS_FUZZ names its target; without it, the names are listed.

#include "fuzz/targets.hpp"
#include "mazewars/base/files.hpp"

#include <cstdlib>

namespace {

std::function<bool(mazewars::ByteView)> chosen;

} // namespace

/// Writes the target's seeds into the corpus, which is the last argument.
// NOLINTNEXTLINE(readability-identifier-naming,readability-non-const-parameter): libFuzzer's.
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
    using namespace mazewars;
    const char* name = std::getenv("MAZEWARS_FUZZ");
    for (const fuzz::Target& target : fuzz::all_targets()) {
        if (name == nullptr) {
            fmt::print("{}\n", target.name);
        } else if (target.name == name) {
            chosen = target.run;
            const Path corpus = (*words)[*count - 1];
            int number = 0;
            for (const Bytes& seed : is_directory(corpus) ? target.seeds() : std::vector<Bytes>{}) {
                fuzz::insist(write_file(corpus / fmt::format("seed-{}", ++number), seed).ok());
            }
        }
    }
    if (!chosen) {
        std::exit(name == nullptr ? 0 : 2);
    }
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen({data, size});
    return 0;
}
