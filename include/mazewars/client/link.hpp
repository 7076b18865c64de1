#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/client/client.hpp"
#include "mazewars/online/guest_socket.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace mazewars::client {

/// Where a data folder keeps its player's identity key.
[[nodiscard]] Path key_file(const Path& data_folder);

/// Hands `client` what has come to its socket: datagrams, and addresses to try.
void receive_all(online::GuestSocket& socket, Client& client);

/// A Client on the network. Nothing here waits: a name is looked up on another thread, and each of
/// its addresses is tried. While `pump` is not called, as when Windows holds the main thread for as
/// long as the window is dragged, a thread of its own keeps the connection alive. A connection that
/// is lost is made again.
class Link {
public:
    /// An invite says which key the server must have. For a plain address `expected_key` may.
    Link(const net::Identity& identity, const online::ServerAddress& server, protocol::Hello hello,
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

    /// The client's. The name look-up counts as `Connecting`, and its failure as `Ended`.
    [[nodiscard]] Stage stage() const;
    [[nodiscard]] const std::optional<Ending>& ending() const;

private:
    void connect(Result<net::ConnectOptions> options);
    void keep_alive_while_stalled();

    net::Identity identity_;
    protocol::Hello hello_;
    std::optional<net::PublicKey> expected_key_;
    std::optional<Ending> failure_;
    Result<online::GuestSocket> socket_;
    std::optional<Client> client_;

    /// Guards the socket, the client's connection and the next two.
    std::mutex mutex_;
    Instant pumped_at_;
    bool leaving_ = false;
    std::condition_variable leaving_changed_;
    std::thread keep_alive_;
};

} // namespace mazewars::client
