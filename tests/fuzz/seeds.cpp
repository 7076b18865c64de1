// Keeps the fuzz targets working between the long runs of scripts/fuzz.sh.

#include "fuzz/targets.hpp"
#include "mazewars/base/random.hpp"
#include "support/catch.hpp"

using namespace mazewars;

TEST_CASE("each fuzz target accepts its seeds, and refuses some damaged ones unharmed") {
    for (const fuzz::Target& target : fuzz::all_targets()) {
        INFO(target.name);
        Random random(1);
        int refused = 0;
        for (const Bytes& seed : target.seeds()) {
            CHECK(target.run(seed));
            for (int round = 0; round < 30; ++round) {
                Bytes damaged = seed;
                random.pick(damaged) = static_cast<std::uint8_t>(random.next());
                damaged.resize(round % 3 == 0 ? damaged.size() * round / 60 : damaged.size());
                refused += target.run(damaged) ? 0 : 1;
            }
        }
        CHECK(refused > 0);
    }
}
