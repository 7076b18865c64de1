#include "gateway/headers.hpp"

#include "mazewars/base/text.hpp"

#include <algorithm>
#include <cctype>

namespace mazewars::gateway {

bool same_origin(std::string_view origin, std::string_view host) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    for (const std::string_view scheme : {"http://", "https://"}) {
        if (origin.starts_with(scheme)) {
            return !host.empty() &&
                   std::ranges::equal(origin.substr(scheme.size()), host, {}, lower, lower);
        }
    }
    return origin.empty();
}

std::optional<net::Address> guest_address(const net::Address& peer,
                                          std::string_view forwarded_for) {
    if (!peer.is_loopback() || forwarded_for.empty()) {
        return peer;
    }
    const auto last = net::parse_ip(trimmed(forwarded_for.substr(forwarded_for.rfind(',') + 1)));
    return last ? std::optional(last->with_port(peer.port)) : std::nullopt;
}

} // namespace mazewars::gateway
