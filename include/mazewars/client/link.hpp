#pragma once

#include "mazewars/client/client.hpp"
#include "mazewars/net/resolution.hpp"
#include "mazewars/net/udp_socket.hpp"

namespace mazewars::client {

/// Where a data folder keeps the key that its player proves.
[[nodiscard]] Path key_file(const Path& data_folder);

/// A Client on the network. Nothing here waits: a name is looked up on another thread, and each of
/// its addresses is tried.
class Link {
public:
    Link(const net::Identity& identity, const net::Endpoint& server, protocol::Hello hello,
         std::optional<net::PublicKey> expected_key = {});
    /// Leaves, and tells the server. This is also how to cancel.
    ~Link();
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    /// Call each frame, after `steer` and before drawing: receives, updates the client and sends.
    void pump();

    /// Null until the server's addresses are known; from then on the same while the link lasts.
    [[nodiscard]] Client* client() { return client_ ? &*client_ : nullptr; }
    [[nodiscard]] const Client* client() const { return client_ ? &*client_ : nullptr; }

    /// The client's, but for a look-up, which counts as `Connecting` and may end the visit.
    [[nodiscard]] Stage stage() const;
    [[nodiscard]] const std::optional<Ending>& ending() const;

private:
    void connect(Result<std::vector<net::Address>> addresses);

    net::Identity identity_;
    Joining joining_;
    net::Resolution resolution_;
    std::optional<Ending> failure_;
    std::optional<net::UdpSocket> socket_;
    std::optional<Client> client_;
};

} // namespace mazewars::client
