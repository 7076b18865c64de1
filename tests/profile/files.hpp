#pragma once

#include "mazewars/base/files.hpp"
#include "support/catch.hpp"

namespace mazewars::test {

inline void put_text(const Path& file, std::string_view text) {
    REQUIRE(write_file(file, bytes_of(text)).ok());
}

inline std::string text_in(const Path& file) {
    return std::string(text_of(*read_file(file, 1 << 24)));
}

} // namespace mazewars::test
