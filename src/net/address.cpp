#include "mazewars/net/address.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/net/host_port.hpp"
#include "net/system_sockets.hpp"

#include <algorithm>

namespace mazewars::net {
namespace {

constexpr std::size_t v4_start = 12;

/// The scope id of an interface given by number or by name, or 0 if there is none.
std::uint32_t scope_named(const std::string& name) {
    const auto number = whole_number<std::uint32_t>(name);
    return number ? *number : if_nametoindex(name.c_str());
}

} // namespace

bool Address::is_v4() const {
    return std::equal(ip.begin(), ip.begin() + v4_start, v4({}, 0).ip.begin());
}

bool Address::is_any() const {
    return ip == Address{}.ip || ip == v4({}, 0).ip;
}

bool Address::is_loopback() const {
    return is_v4() ? ip[v4_start] == 127 : ip == address_of(in6addr_loopback).ip;
}

bool Address::is_link_local() const {
    return is_v4() ? ip[v4_start] == 169 && ip[v4_start + 1] == 254
                   : ip[0] == 0xfe && (ip[1] & 0xc0) == 0x80;
}

std::string to_string(const Address& address) {
    return to_string(host_port_of(address));
}

std::string ip_text(const Address& address) {
    std::array<char, INET6_ADDRSTRLEN> text{};
    inet_ntop(address.is_v4() ? AF_INET : AF_INET6, &address.ip[address.is_v4() ? v4_start : 0],
              text.data(), text.size());
    return address.scope == 0 ? text.data() : fmt::format("{}%{}", text.data(), address.scope);
}

std::optional<Address> parse_ip(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) {
        return std::nullopt;
    }
    if (in_addr v4{}; inet_pton(AF_INET, std::string(text).c_str(), &v4) == 1) {
        return address_of(v4);
    }
    const std::size_t percent = text.find('%');
    in6_addr v6{};
    if (inet_pton(AF_INET6, std::string(text.substr(0, percent)).c_str(), &v6) != 1) {
        return std::nullopt;
    }
    Address address = address_of(v6);
    if (percent == std::string_view::npos) {
        return address;
    }
    address.scope = scope_named(std::string(text.substr(percent + 1)));
    return address.scope != 0 && !address.is_v4() ? std::optional(address) : std::nullopt;
}

Address source_prefix_of(const Address& address) {
    Address prefix{address.ip};
    // All link-local addresses share one /64, so they are kept whole.
    if (!address.is_v4() && !address.is_link_local() && !address.is_loopback()) {
        std::fill(prefix.ip.begin() + 8, prefix.ip.end(), 0);
    }
    return prefix;
}

} // namespace mazewars::net
