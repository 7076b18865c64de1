#pragma once

#include "net/packets.hpp"

namespace mazewars::net {

/// Stateless cookies, as in DTLS. A cookie is a MAC over the path (both addresses), the attempt
/// and the time. Echoing it proves that the client receives at that address, and the server stores
/// nothing.
class CookieIssuer {
public:
    static constexpr Duration lifetime = 10s;

    CookieIssuer() : clock_offset_(static_cast<std::uint32_t>(random_number())) {
        fill_random(key_);
    }

    [[nodiscard]] Cookie issue(const Address& address, const Address& local, std::uint64_t attempt,
                               Instant now) const {
        Cookie cookie{attempt, seconds_at(now)};
        cookie.tag = tag_of(cookie, address, local);
        return cookie;
    }

    [[nodiscard]] bool is_valid(const Cookie& cookie, const Address& address, const Address& local,
                                Instant now) const {
        // Unsigned subtraction gives the right age when the clock wraps.
        const std::uint32_t age = seconds_at(now) - cookie.issued;
        return age <= lifetime / 1s && same_tag(cookie.tag, tag_of(cookie, address, local));
    }

private:
    /// The random offset keeps cookies from revealing the machine's uptime.
    [[nodiscard]] std::uint32_t seconds_at(Instant now) const {
        return static_cast<std::uint32_t>(now.time_since_epoch() / 1s) + clock_offset_;
    }

    [[nodiscard]] Tag tag_of(const Cookie& cookie, const Address& address,
                             const Address& local) const {
        Bytes bytes(address.ip.begin(), address.ip.end());
        WireWriter writer(bytes);
        writer.put(address.port);
        writer.put(local.ip);
        writer.put(local.port);
        writer.put(cookie.attempt);
        writer.put(cookie.issued);
        return authenticate(bytes, key_);
    }

    CryptoKey key_{};
    std::uint32_t clock_offset_;
};

} // namespace mazewars::net
