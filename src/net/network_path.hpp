#pragma once

#include "net/connection.hpp"

namespace mazewars::net {

/// Where a server sends a client's packets. When they start to come from somewhere else it follows,
/// but only once the client has shown that it receives there: else a client could aim the game at
/// a victim.
class NetworkPath {
public:
    /// The handshake has proved `address`.
    NetworkPath(const Address& address, const Address& local) : address_(address), local_(local) {}

    /// Call with each datagram that `connection` accepted.
    void observe(const Datagram& datagram, Connection::Accepted accepted,
                 const Connection& connection);

    /// Adds what `connection` has to send, and a challenge to a new address if one is due.
    void flush(Connection& connection, Instant now, std::vector<Datagram>& out);

    [[nodiscard]] const Address& address() const { return address_; }

private:
    struct Candidate {
        Address address;
        Address local;
        std::uint64_t token = 0;
        /// Bytes that came from there, less those sent there.
        std::size_t credit = 0;
        std::optional<Instant> challenged;
    };

    Address address_;
    Address local_;
    std::optional<Candidate> candidate_;
};

} // namespace mazewars::net
