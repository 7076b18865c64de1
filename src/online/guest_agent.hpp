// A guest's side of NAT traversal. What the client sends to `relay_path` goes through a rendezvous
// service, which is connected to only while that is so. It does no I/O.
#pragma once

#include "mazewars/net/arrival.hpp"
#include "online/service_connection.hpp"

namespace mazewars::online {

class GuestAgent {
public:
    /// The service is shown a key made for the occasion, and not the player's.
    explicit GuestAgent(const GameId& game) : service(net::Identity::generate()), game_(game) {}

    /// Unwraps what was relayed, and takes out what else is from the service, and punches.
    [[nodiscard]] std::vector<net::Arrival> unwrap(std::vector<net::Arrival> arrivals);
    /// Wraps what is for `relay_path`, and adds the agent's own datagrams. Call it every frame.
    [[nodiscard]] std::vector<net::Datagram> wrap(std::vector<net::Datagram> datagrams,
                                                  Instant now);

    /// Addresses at which the host may answer directly, learned since the last call.
    [[nodiscard]] std::vector<net::Address> take_candidates() {
        return std::exchange(candidates_, {});
    }

    /// Whether play goes on through the relay though a punch has had its time. The host's NAT may
    /// be symmetric, and then only a port that this end's router forwards lets a punch in.
    [[nodiscard]] bool punch_failed() const;
    void set_mapped_port(std::uint16_t port);

    ServiceConnection service;

private:
    void read_messages(Instant now, std::vector<net::Arrival>& relayed);
    void note_candidate(const net::Address& address);

    GameId game_;
    std::uint16_t mapped_port_ = 0;
    std::optional<Introduction> introduction_;
    Instant introduced_at_;
    Instant last_relayed_;
    std::vector<net::Address> candidates_;
};

} // namespace mazewars::online
