#include "mazewars/rules/player.hpp"

#include <array>

namespace mazewars {

std::string_view name_of(Role role) {
    switch (role) {
    case Role::Sphere: return "sphere";
    case Role::Cube: return "cube";
    }
    return {};
}

std::string_view name_of(Skill skill) {
    return std::array{"easy", "normal", "hard"}.at(static_cast<std::size_t>(skill));
}

std::string_view name_of(Team team) {
    return std::array{"", "Blue", "Orange", "Pink", "Green"}.at(static_cast<std::size_t>(team));
}

} // namespace mazewars
