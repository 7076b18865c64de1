#include "mazewars/net/host_port.hpp"

#include "mazewars/base/text.hpp"

#include <algorithm>

namespace mazewars::net {
namespace {

constexpr std::size_t max_host_bytes = 253;

std::string quoted_input(std::string_view text) {
    return fmt::format("\"{}\"", truncated(printable(text), 64));
}

Status check_host(std::string_view host) {
    constexpr std::string_view name_characters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";
    if (host.empty()) {
        return fail("the address is missing: type a name or an IP address, such as 192.168.1.20");
    }
    if (parse_ip(host)) {
        return {};
    }
    if (host.find(':') != std::string_view::npos) {
        return fail("{} is not an IPv6 address: with a port, write it as [2001:db8::1]:{}",
                    quoted_input(host), default_port);
    }
    if (host.find_first_not_of("0123456789.") == std::string_view::npos) {
        return fail("{} is not an IP address: it needs four numbers from 0 to 255, with no "
                    "leading zeros, such as 192.168.1.20",
                    quoted_input(host));
    }
    if (host.size() > max_host_bytes || host.starts_with('.') ||
        host.find("..") != std::string_view::npos ||
        host.find_first_not_of(name_characters) != std::string_view::npos) {
        return fail("{} is not a host name: use letters, digits, dots and dashes, as in "
                    "maze.example.org:{}",
                    quoted_input(host), default_port);
    }
    return {};
}

} // namespace

Result<HostPort> parse_host_port(std::string_view text, std::uint16_t usual_port) {
    // Pasted text brings no-break and zero-width spaces, and full-width digits.
    std::u32string points = code_points(composed(truncated(text, 4096)));
    std::erase_if(points, [](char32_t point) { return is_invisible(point) && point > 127; });
    const std::string plain = from_code_points(points);
    text = trimmed(plain);
    std::string_view host = text;
    std::optional<std::string_view> port_text;
    if (text.find("://") != std::string_view::npos) {
        return fail("{} is a web address: type only the host, or host:port", quoted_input(text));
    }
    if (text.starts_with('[')) {
        const std::size_t bracket = text.find(']');
        const std::string_view rest = trimmed(text.substr(std::min(bracket, text.size() - 1) + 1));
        if (bracket == std::string_view::npos || !(rest.empty() || rest.starts_with(':'))) {
            return fail("{} is not an address: write IPv6 with a port as [2001:db8::1]:{}",
                        quoted_input(text), default_port);
        }
        host = text.substr(1, bracket - 1);
        port_text = rest.empty() ? std::nullopt : std::optional(rest.substr(1));
    } else if (std::count(text.begin(), text.end(), ':') == 1) {
        host = text.substr(0, text.find(':'));
        port_text = text.substr(host.size() + 1);
    }
    host = trimmed(host);
    if (const Status checked = check_host(host); !checked) {
        return checked.error();
    }
    if (!port_text) {
        return HostPort{std::string(host), usual_port};
    }
    const auto port = whole_number<std::uint16_t>(trimmed(*port_text));
    if (!port || *port == 0) {
        return fail("{} is not a port: use a number from 1 to 65535",
                    quoted_input(trimmed(*port_text)));
    }
    return HostPort{std::string(host), *port};
}

std::string to_string(const HostPort& name) {
    return name.host.find(':') == std::string::npos ? fmt::format("{}:{}", name.host, name.port)
                                                    : fmt::format("[{}]:{}", name.host, name.port);
}

HostPort host_port_of(const Address& address) {
    return {ip_text(address), address.port};
}

} // namespace mazewars::net
