#pragma once

#include "net/packets.hpp"

namespace mazewars::net {

/// Lets a server learn that a client receives at its address, without storing anything about it.
class CookieJar {
public:
    static constexpr Duration lifetime = 10s;

    CookieJar() : clock_offset_(static_cast<std::uint32_t>(random_number())) { fill_random(key_); }

    [[nodiscard]] Cookie issue(const Address& address, std::uint64_t attempt, Instant now) const {
        Cookie cookie{attempt, seconds_at(now)};
        cookie.tag = tag_of(cookie, address);
        return cookie;
    }

    [[nodiscard]] bool is_valid(const Cookie& cookie, const Address& address, Instant now) const {
        // Unsigned, so that the age is right across the wrap.
        const std::uint32_t age = seconds_at(now) - cookie.issued;
        return age <= lifetime / 1s && same_tag(cookie.tag, tag_of(cookie, address));
    }

private:
    /// Offset, so that it does not tell how long the machine has been up.
    [[nodiscard]] std::uint32_t seconds_at(Instant now) const {
        return static_cast<std::uint32_t>(now.time_since_epoch() / 1s) + clock_offset_;
    }

    [[nodiscard]] Tag tag_of(const Cookie& cookie, const Address& address) const {
        Bytes bytes(address.ip.begin(), address.ip.end());
        WireWriter writer(bytes);
        writer.put(address.port);
        writer.put(cookie.attempt);
        writer.put(cookie.issued);
        return authenticate(bytes, key_);
    }

    CryptoKey key_{};
    std::uint32_t clock_offset_;
};

} // namespace mazewars::net
