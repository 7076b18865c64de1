#include "mazewars/bots/strategy.hpp"

namespace mazewars::modes::siege {

std::unique_ptr<bots::Strategy> make_strategy(const bots::Briefing& /*briefing*/) {
    return std::make_unique<bots::Strategy>();
}

} // namespace mazewars::modes::siege
