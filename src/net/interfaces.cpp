#include "mazewars/net/interfaces.hpp"

#include "mazewars/base/files.hpp"
#include "net/system_sockets.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

#include <algorithm>
#include <bit>
#include <memory>

namespace mazewars::net {
namespace {

/// The IPv4 subnet broadcast or IPv6 all-nodes multicast address for the link of `address`.
std::optional<Address> broadcast_address_for(const Address& address, int prefix_bits) {
    if (!address.is_v4()) {
        // Only for the link-local address: each interface has one, and it carries the scope id.
        const Address all_nodes{
            {0xff, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, 0, address.scope};
        return address.is_link_local() ? std::optional(all_nodes) : std::nullopt;
    }
    if (prefix_bits > 30) {
        return std::nullopt;
    }
    Address broadcast = address;
    for (int bit = 0; bit < 32 - prefix_bits; ++bit) {
        broadcast.ip.at(15 - bit / 8) |= static_cast<std::uint8_t>(1U << (bit % 8));
    }
    return broadcast;
}

#ifdef _WIN32

std::vector<Interface> system_interfaces() {
    std::vector<IP_ADAPTER_ADDRESSES> buffer(1024);
    auto size = static_cast<ULONG>(buffer.size() * sizeof(IP_ADAPTER_ADDRESSES));
    if (GetAdaptersAddresses(AF_UNSPEC, 0, nullptr, buffer.data(), &size) != NO_ERROR) {
        return {};
    }
    std::vector<Interface> found;
    for (const auto* adapter = buffer.data(); adapter != nullptr; adapter = adapter->Next) {
        for (const auto* entry = adapter->FirstUnicastAddress; entry != nullptr;
             entry = entry->Next) {
            const auto address = address_of(entry->Address.lpSockaddr);
            if (address && adapter->OperStatus == IfOperStatusUp) {
                found.push_back({to_utf8(Path(adapter->FriendlyName)), *address,
                                 broadcast_address_for(*address, entry->OnLinkPrefixLength)});
            }
        }
    }
    return found;
}

#else

int v4_prefix_bits(const sockaddr* netmask) {
    sockaddr_in mask{};
    if (netmask == nullptr) {
        return 32;
    }
    std::memcpy(&mask, netmask, sizeof mask);
    return std::popcount(mask.sin_addr.s_addr);
}

std::vector<Interface> system_interfaces() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) {
        return {};
    }
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
    std::vector<Interface> found;
    for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
        const auto address = address_of(entry->ifa_addr);
        if (address && (entry->ifa_flags & IFF_UP) != 0 && (entry->ifa_flags & IFF_RUNNING) != 0) {
            found.push_back({entry->ifa_name, *address,
                             broadcast_address_for(*address, v4_prefix_bits(entry->ifa_netmask))});
        }
    }
    return found;
}

#endif

} // namespace

std::vector<Interface> list_interfaces() {
    std::vector<Interface> interfaces = system_interfaces();
    std::stable_sort(interfaces.begin(), interfaces.end(), [](const auto& a, const auto& b) {
        return address_rank(a.address) < address_rank(b.address);
    });
    return interfaces;
}

std::optional<Address> default_route_source() {
    // Connecting a UDP socket only looks up the route. The address is one kept for documentation.
    asio::io_context context;
    asio::ip::udp::socket socket(context);
    asio::error_code error;
    socket.connect({asio::ip::address_v4({198, 51, 100, 255}), 9}, error);
    const auto source = error ? std::nullopt : address_of(socket.local_endpoint(error).data());
    return source && !error ? std::optional(source->with_port(0)) : std::nullopt;
}

} // namespace mazewars::net
