#pragma once

#include <stdexcept>

namespace mazewars::test {

/// Something that must always hold did not. An assertion of Catch's costs more than a tick.
struct Breach : std::runtime_error {
    using runtime_error::runtime_error;
};

inline void insist(bool holds, const char* otherwise) {
    if (!holds) {
        throw Breach(otherwise);
    }
}

} // namespace mazewars::test
