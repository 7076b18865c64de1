// Port mapping: asks the home's router, by NAT-PMP or UPnP, to forward a UDP port to this machine.
#pragma once

#include "mazewars/net/address.hpp"

#include <cstdint>
#include <memory>
#include <string>

namespace mazewars::online {

struct PortMapping {
    enum class State : std::uint8_t { Asking, Mapped, NoRouter, Refused, PrivateRouter };

    State state = State::Asking;
    /// The router's outer address and the port that it granted, when `Mapped` or `PrivateRouter`.
    /// A private router is asked for no port, and some keep their address back: it is then `[::]`.
    net::Address outer;
    /// "UPnP" or "NAT-PMP" when mapped; when `Refused`, the router's reason in plain words.
    std::string detail;
};

/// Whether the internet routes to it: not private, shared (CGNAT), link-local, loopback or
/// unique-local.
[[nodiscard]] bool is_public(const net::Address& address);

/// Keeps a mapping for as long as it lives. The first answer comes within about 3 s. It goes on
/// renewing or retrying, so the status may change at any time, as when the router restarts.
class PortMapper {
public:
    /// Returns at once; the work is on its own thread.
    explicit PortMapper(std::uint16_t udp_port);
    /// Removes the mapping, and waits a second at most for the router.
    ~PortMapper();

    PortMapper(const PortMapper&) = delete;
    PortMapper& operator=(const PortMapper&) = delete;

    [[nodiscard]] PortMapping status() const;

private:
    class Worker;
    std::shared_ptr<Worker> worker_;
};

} // namespace mazewars::online
