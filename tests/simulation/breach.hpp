#pragma once

#include <stdexcept>

namespace mazewars::test {

/// A violated invariant. It is not a Catch assertion, since one of those costs more than a tick.
struct Breach : std::runtime_error {
    using runtime_error::runtime_error;
};

inline void insist(bool holds, const char* otherwise) {
    if (!holds) {
        throw Breach(otherwise);
    }
}

} // namespace mazewars::test
