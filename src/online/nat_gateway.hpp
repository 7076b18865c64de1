// A home's router, as one port-mapping protocol reaches it. Every call here may block for seconds.
#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/net/address.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace mazewars::online {

class NatGateway {
public:
    struct Granted {
        /// Need not be the port that was asked for.
        std::uint16_t outer_port = 0;
        Duration lifetime{};
    };
    struct PortTaken {};
    struct Refused {
        std::string reason;
    };
    struct Silent {};
    using Answer = std::variant<Granted, PortTaken, Refused, Silent>;

    virtual ~NatGateway() = default;

    [[nodiscard]] virtual std::string_view protocol() const = 0;
    /// Nothing if it does not answer; `[::]` if it answers that it has no address on the internet.
    [[nodiscard]] virtual std::optional<net::Address> outer_address() = 0;
    /// Makes a mapping, or renews it.
    [[nodiscard]] virtual Answer map(std::uint16_t port, std::uint16_t outer_port,
                                     std::chrono::seconds lifetime) = 0;
    virtual void unmap(std::uint16_t port, std::uint16_t outer_port) = 0;
};

/// Each gives null if it finds no router, and changes nothing in one that it finds.
[[nodiscard]] std::unique_ptr<NatGateway> find_nat_pmp_gateway();
[[nodiscard]] std::unique_ptr<NatGateway> find_upnp_gateway();

/// False only if this machine is known to have no default route.
[[nodiscard]] bool may_have_gateway();

} // namespace mazewars::online
