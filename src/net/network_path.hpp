#pragma once

#include "net/connection.hpp"

namespace mazewars::net {

/// Connection migration with path validation, as in QUIC. When a client's packets arrive from a new
/// address, the server keeps sending to the old one until a `PathChallenge` to the new one is
/// echoed. Otherwise a client could spoof a victim's address and direct the game's traffic at it.
/// A path is both addresses, so one that is relayed differs from a direct one to the same client.
class NetworkPath {
public:
    /// `address` is already validated, by the handshake's cookie.
    NetworkPath(const Address& address, const Address& local) : address_(address), local_(local) {}

    /// Call with each datagram that `connection` accepted.
    void observe(const Datagram& datagram, Connection::Accepted accepted,
                 const Connection& connection);

    /// Appends the packets of `connection` to `out`, and a `PathChallenge` if one is due.
    void flush(Connection& connection, Instant now, std::vector<Datagram>& out);

    [[nodiscard]] const Address& address() const { return address_; }

private:
    /// A new address that is being validated.
    struct Candidate {
        Address address;
        Address local;
        std::uint64_t token = 0;
        /// The anti-amplification limit: bytes received from this address, less bytes sent to it.
        std::size_t credit = 0;
        std::optional<Instant> challenged;
    };

    Address address_;
    Address local_;
    std::optional<Candidate> candidate_;
};

} // namespace mazewars::net
