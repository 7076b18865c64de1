#pragma once

#include "gateway/outbox.hpp"
#include "gateway/page.hpp"
#include "mazewars/gateway/gateway.hpp"

struct lws;

namespace mazewars::gateway {

/// One TCP connection, which downloads files or becomes a guest's WebSocket. Each function that
/// gives a bool answers an event of libwebsockets, and gives false to have the connection closed.
class WebConnection {
public:
    static constexpr std::size_t download_chunk_bytes = std::size_t{16} * 1024;

    WebConnection(lws* socket, const GatewayLimits& limits);

    /// The other end's, or once `upgrade` has passed, the guest's own.
    [[nodiscard]] const net::Address& address() const { return address_; }

    [[nodiscard]] bool answer(const WebPage& page);
    [[nodiscard]] bool continue_download();
    /// Answers with an HTTP error. Always false.
    [[nodiscard]] bool refuse(unsigned status);

    /// Checks a request to change to this protocol.
    [[nodiscard]] bool upgrade(std::string_view protocol);
    void begin_play();
    /// Takes part of a message, and adds to `arrivals` once it is whole.
    [[nodiscard]] bool receive(ByteView part, Instant now, std::vector<net::Arrival>& arrivals);
    void send(Bytes datagram, Instant now);
    [[nodiscard]] bool flush();

private:
    [[nodiscard]] bool write(ByteView bytes, int kind);
    [[nodiscard]] bool finish_response();

    lws* socket_;
    const GatewayLimits* limits_;
    net::Address address_;

    ByteView download_;

    Bytes message_;
    Outbox outbox_;
    Instant second_began_;
    int messages_this_second_ = 0;
};

} // namespace mazewars::gateway
