#include "mazewars/sim/mode.hpp"
#include "siege.hpp"
namespace mazewars::modes::siege {
std::unique_ptr<sim::Mode> make_mode(sim::World& world, const sim::Scoreboard& scoreboard) {
    return deathmatch::make_mode(world, scoreboard);
}
} // namespace mazewars::modes::siege
