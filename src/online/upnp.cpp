// UPnP's Internet Gateway Device protocol, through miniupnpc.

#include "online/nat_gateway.hpp"

#include <fmt/format.h>
#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>

#include <array>

namespace mazewars::online {
namespace {

// The protocol's error codes.
constexpr int action_not_authorized = 606;
constexpr int conflict_in_mapping_entry = 718;
constexpr int same_port_values_required = 724;
constexpr int only_permanent_leases_supported = 725;
constexpr int no_port_maps_available = 728;
constexpr int conflict_with_other_mechanisms = 729;

/// Longer than any field that miniupnpc writes to a buffer without asking its size.
using UpnpText = std::array<char, 128>;

class UpnpGateway final : public NatGateway {
public:
    UpnpGateway() = default;
    ~UpnpGateway() override { FreeUPNPUrls(&urls_); }
    UpnpGateway(const UpnpGateway&) = delete;
    UpnpGateway& operator=(const UpnpGateway&) = delete;

    /// Whether one of the devices is a router, which is then the one that this speaks to.
    bool choose(UPNPDev* devices) {
        const int room = static_cast<int>(own_ip_.size()) - 1;
#if MINIUPNPC_API_VERSION >= 18
        UpnpText outer{};
        const int found =
            UPNP_GetValidIGD(devices, &urls_, &device_, own_ip_.data(), room, outer.data(), room);
        constexpr int not_a_router = 4;
#else
        const int found = UPNP_GetValidIGD(devices, &urls_, &device_, own_ip_.data(), room);
        constexpr int not_a_router = 3;
#endif
        return found > 0 && found < not_a_router;
    }

    [[nodiscard]] std::string_view protocol() const override { return "UPnP"; }

    std::optional<net::Address> outer_address() override {
        UpnpText ip{};
        if (UPNP_GetExternalIPAddress(urls_.controlURL, service(), ip.data()) ==
            UPNPCOMMAND_HTTP_ERROR) {
            return std::nullopt;
        }
        return net::parse_ip(ip.data()).value_or(net::Address{});
    }

    Answer map(std::uint16_t port, std::uint16_t outer_port,
               std::chrono::seconds lifetime) override {
        int error = add(port, outer_port, lifetime);
        if (error == only_permanent_leases_supported) {
            error = add(port, outer_port, 0s);
        }
        // Some routers take the renewal of a mapping for a conflict with it.
        if (error == 0 || (error == conflict_in_mapping_entry && is_ours(port, outer_port))) {
            return Granted{outer_port, lifetime};
        }
        switch (error) {
        case conflict_in_mapping_entry:
        case conflict_with_other_mechanisms: return PortTaken{};
        case action_not_authorized: return Refused{"its settings do not allow it"};
        case same_port_values_required:
            return Refused{fmt::format("port {} is taken, and it can map no other", port)};
        case no_port_maps_available: return Refused{"it has no port to spare"};
        default: return error < 0 ? Answer{Silent{}} : Refused{fmt::format("UPnP error {}", error)};
        }
    }

    void unmap(std::uint16_t port, std::uint16_t outer_port) override {
        // Since a restart, the router may have given that port to another machine.
        if (is_ours(port, outer_port)) {
            UPNP_DeletePortMapping(urls_.controlURL, service(), std::to_string(outer_port).c_str(),
                                   "UDP", nullptr);
        }
    }

private:
    [[nodiscard]] const char* service() const { return device_.first.servicetype; }

    int add(std::uint16_t port, std::uint16_t outer_port, std::chrono::seconds lifetime) {
        return UPNP_AddPortMapping(urls_.controlURL, service(), std::to_string(outer_port).c_str(),
                                   std::to_string(port).c_str(), own_ip_.data(), "Maze Wars", "UDP",
                                   nullptr, std::to_string(lifetime.count()).c_str());
    }

    bool is_ours(std::uint16_t port, std::uint16_t outer_port) {
        UpnpText ip{};
        UpnpText inner_port{};
        const int error = UPNP_GetSpecificPortMappingEntry(
            urls_.controlURL, service(), std::to_string(outer_port).c_str(), "UDP", nullptr,
            ip.data(), inner_port.data(), nullptr, nullptr, nullptr);
        return error == 0 && std::string_view(ip.data()) == own_ip_.data() &&
               inner_port.data() == std::to_string(port);
    }

    UPNPUrls urls_{};
    IGDdatas device_{};
    UpnpText own_ip_{};
};

} // namespace

std::unique_ptr<NatGateway> find_upnp_gateway() {
    static constexpr std::array<const char*, 5> kinds{
        "urn:schemas-upnp-org:device:InternetGatewayDevice:1",
        "urn:schemas-upnp-org:device:InternetGatewayDevice:2",
        "urn:schemas-upnp-org:service:WANIPConnection:1",
        "urn:schemas-upnp-org:service:WANPPPConnection:1", nullptr};
    constexpr unsigned char hops = 2;
    // With no route, miniupnpc would print an error of its own for each search.
    if (!may_have_gateway()) {
        return nullptr;
    }
    // A search lasts a second, which is the least that miniupnpc allows. Multicast is often lost.
    constexpr int milliseconds = 1000;
    for (int search = 0; search < 2; ++search) {
        const std::unique_ptr<UPNPDev, decltype(&freeUPNPDevlist)> devices(
            upnpDiscoverDevices(kinds.data(), milliseconds, nullptr, "", UPNP_LOCAL_PORT_ANY,
                                /*ipv6=*/0, hops, nullptr, /*searchalltypes=*/1),
            freeUPNPDevlist);
        if (auto gateway = std::make_unique<UpnpGateway>(); gateway->choose(devices.get())) {
            return gateway;
        }
    }
    return nullptr;
}

} // namespace mazewars::online
