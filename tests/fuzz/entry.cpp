// The libFuzzer program. MAZEWARS_FUZZ names its target; without it, the names are listed.
// libFuzzer's own limits are by the wall clock, so a busy machine would cut a run short or mistake
// a wait for a hang. These are in processor time.

#include "fuzz/targets.hpp"
#include "mazewars/base/files.hpp"

#include <sys/time.h>

#include <csignal>
#include <cstdlib>

namespace {

std::function<bool(mazewars::ByteView)> chosen;

constexpr itimerval longest_input{.it_value = {.tv_sec = 25}};

void watch_processor_time() {
    // `ulimit -S -t` ends the run, by the signal that asks libFuzzer to finish.
    std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
    std::signal(SIGPROF, [](int) { std::abort(); });
}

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
    watch_processor_time();
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    setitimer(ITIMER_PROF, &longest_input, nullptr);
    chosen({data, size});
    return 0;
}
