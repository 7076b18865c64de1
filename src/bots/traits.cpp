#include "bots/traits.hpp"

#include <array>

namespace mazewars::bots {
namespace {

constexpr int degrees_a_second(int degrees) {
    return degrees * Angle::turn / 360 / static_cast<int>(Step(1s).count());
}

/// By Skill.
constexpr std::array<Talent, 3> talents{{
    {.reaction = Tick(21),
     .turn_speed = degrees_a_second(200),
     .aim_error = Angle::degrees(18).raw,
     .lead = 0.3_fx,
     .footwork = 15,
     .peeking = 25,
     .suspicion = 0,
     .cunning = 80,
     .foresight = 3,
     .persistence = 40,
     .reserve = 0.2_fx},
    {.reaction = Tick(12),
     .turn_speed = degrees_a_second(340),
     .aim_error = Angle::degrees(8).raw,
     .lead = 0.75_fx,
     .footwork = 65,
     .peeking = 60,
     .suspicion = 8,
     .cunning = 85,
     .foresight = 7,
     .persistence = 70,
     .reserve = 0.35_fx},
    {.reaction = Tick(7),
     .turn_speed = degrees_a_second(540),
     .aim_error = Angle::degrees(4).raw,
     .lead = 1_fx,
     .footwork = 100,
     .peeking = 85,
     .suspicion = 15,
     .cunning = 100,
     .foresight = 9,
     .persistence = 165,
     .reserve = 0.62_fx},
}};

constexpr Temperament brawler{.range = 1.5_fx, .curiosity = 95, .caution = 10, .patience = 2s};
constexpr Temperament stalker{.range = 2.5_fx, .curiosity = 70, .caution = 60, .patience = 3s};
constexpr Temperament sniper{.range = 4_fx, .curiosity = 60, .caution = 35, .patience = 4s};
constexpr Temperament rover{.range = 2.5_fx, .curiosity = 35, .caution = 20, .patience = 2s};
constexpr Temperament trapper{.range = 3_fx, .curiosity = 50, .caution = 80, .patience = 5s};

constexpr std::array temperaments{brawler, stalker, sniper, rover, trapper};

} // namespace

Traits traits_of(Skill skill, int character) {
    return {talents.at(static_cast<std::size_t>(skill)),
            temperaments[static_cast<std::size_t>(character) % temperaments.size()]};
}

} // namespace mazewars::bots
