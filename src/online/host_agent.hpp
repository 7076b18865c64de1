// A host's side of NAT traversal. It keeps the game registered at a rendezvous service, punches
// towards each guest who is introduced, and wraps and unwraps relayed datagrams. It does no I/O.
#pragma once

#include "mazewars/net/arrival.hpp"
#include "online/service_connection.hpp"

#include <map>

namespace mazewars::online {

class HostAgent {
public:
    struct Registration {
        std::uint16_t port = 0;
        std::uint16_t mapped_port = 0;
        net::ProtocolId protocol = 0;
        Bytes listing;

        bool operator==(const Registration&) const = default;
    };

    /// With the server's own identity, which names the game.
    explicit HostAgent(const net::Identity& identity) : service(identity) {}

    /// False if the datagram is not from the service. Appends what guests sent through the relay,
    /// each from the guest's own address, and with `relay_path` as its local one.
    bool receive(const net::Arrival& arrival, std::vector<net::Arrival>& relayed);
    /// Queues the server's answer to one of those for the next `flush`.
    void relay(const net::Datagram& datagram);
    [[nodiscard]] std::vector<net::Datagram> flush(Instant now);

    [[nodiscard]] bool registered() const { return registered_ && service.in_use(); }

    ServiceConnection service;
    /// Changes reach the service within two seconds.
    Registration registration;

private:
    struct Guest {
        Introduction introduction;
        int punches_left = 0;
        Instant next_punch;
    };

    void read_messages(Instant now, std::vector<net::Arrival>& relayed);

    std::map<std::uint8_t, Guest> guests_;
    bool registered_ = false;
    std::optional<Registration> told_;
    Instant told_at_;
};

} // namespace mazewars::online
