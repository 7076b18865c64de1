#pragma once

#include "mazewars/base/random.hpp"
#include "mazewars/net/address.hpp"

#include <bit>

namespace mazewars::net {

/// Of the IP address and the port, for a table of rate limits that spends no memory on any one
/// sender. With a secret `salt`, nobody can choose whose limit they share.
[[nodiscard]] inline std::uint64_t salted_hash(const Address& address, std::uint64_t salt) {
    const auto [first, second] = std::bit_cast<std::array<std::uint64_t, 2>>(address.ip);
    for (const std::uint64_t word : {first, second, std::uint64_t{address.port}}) {
        salt = Random(salt ^ word).next();
    }
    return salt;
}

} // namespace mazewars::net
