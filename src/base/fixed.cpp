#include "mazewars/base/fixed.hpp"

#include <cmath>

namespace mazewars {

Fixed square_root(std::int64_t square) {
    // The floating-point root is only a first guess; the loops make the result exact.
    auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(square)));
    while (root * root > square) {
        --root;
    }
    while ((root + 1) * (root + 1) <= square) {
        ++root;
    }
    return {static_cast<std::int32_t>(root)};
}

} // namespace mazewars
