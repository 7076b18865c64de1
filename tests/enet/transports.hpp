// Our transport and ENet behind one interface, and a lossy path to put between two ends of either.
#pragma once

#include "mazewars/net/simulated_link.hpp"
#include "mazewars/net/udp_endpoint.hpp"
#include "mazewars/net/udp_socket.hpp"

#include <enet/enet.h>

#include <stdexcept>

namespace mazewars::comparison {

/// One end of one connection, on loopback. `service` never blocks.
class Ours {
public:
    static constexpr std::string_view name = "mazewars";

    [[nodiscard]] std::uint16_t port() const { return endpoint_.local_address().port; }
    [[nodiscard]] bool connected() const { return peer_.has_value(); }

    void connect(std::uint16_t port, std::size_t /*mtu*/) {
        std::ignore = endpoint_.connect(net::ConnectOptions{{net::Address::loopback(port)}});
    }

    [[nodiscard]] bool can_send(std::size_t bytes) const {
        return endpoint_.can_send(*peer_, bytes);
    }
    void send(net::Delivery delivery, ByteView bytes) { endpoint_.send(*peer_, delivery, bytes); }

    void service(auto on_message) {
        for (const net::Event& event : endpoint_.service(0s)) {
            if (const auto* message = std::get_if<net::Received>(&event)) {
                on_message(ByteView(message->bytes));
            } else if (const auto* opened = std::get_if<net::Opened>(&event)) {
                peer_ = opened->id;
            } else {
                throw std::runtime_error(std::get<net::Closed>(event).reason.text);
            }
        }
    }

private:
    net::UdpEndpoint endpoint_ = *net::UdpEndpoint::open(net::Address::loopback(0), {});
    std::optional<net::ConnectionHandle> peer_;
};

/// With its default settings: no encryption, checksum or compression.
class Enet {
public:
    static constexpr std::string_view name = "ENet";

    [[nodiscard]] std::uint16_t port() const { return host_->address.port; }
    [[nodiscard]] bool connected() const { return peer_ != nullptr; }

    void connect(std::uint16_t port, std::size_t mtu) {
        const ENetAddress address = loopback(port);
        enet_host_connect(host_.get(), &address, 1, 0);
        host_->peers->mtu = static_cast<enet_uint32>(mtu);
    }

    [[nodiscard]] static bool can_send(std::size_t /*bytes*/) { return true; }
    void send(net::Delivery delivery, ByteView bytes) {
        const enet_uint32 flags = delivery == net::Delivery::Reliable
                                      ? ENET_PACKET_FLAG_RELIABLE
                                      : ENET_PACKET_FLAG_UNSEQUENCED;
        enet_peer_send(peer_, 0, enet_packet_create(bytes.data(), bytes.size(), flags));
    }

    void service(auto on_message) {
        ENetEvent event;
        for (int got = enet_host_service(host_.get(), &event, 0); got > 0;
             got = enet_host_check_events(host_.get(), &event)) {
            if (event.type == ENET_EVENT_TYPE_RECEIVE) {
                on_message(ByteView(event.packet->data, event.packet->dataLength));
                enet_packet_destroy(event.packet);
            } else if (event.type == ENET_EVENT_TYPE_CONNECT) {
                peer_ = event.peer;
            } else {
                throw std::runtime_error("ENet lost its connection");
            }
        }
    }

private:
    static ENetAddress loopback(std::uint16_t port) { return {htonl(INADDR_LOOPBACK), port}; }

    ENetAddress local_ = loopback(0);
    std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_{
        enet_host_create(&local_, 1, 1, 0, 0), enet_host_destroy};
    ENetPeer* peer_ = nullptr;
};

/// A UDP relay for one client, as `mazewars relay` is.
class LossyPath {
public:
    LossyPath(const net::LinkConditions& conditions, std::uint16_t server_port)
        : server_(net::Address::loopback(server_port)), up_(conditions, 1), down_(conditions, 2) {}

    [[nodiscard]] std::uint16_t port() const { return socket_.local_address().port; }
    /// Both ways, with IP and UDP headers.
    [[nodiscard]] std::size_t bytes_offered() const { return bytes_offered_; }

    void service() {
        for (auto& [datagram, at] : socket_.receive()) {
            bytes_offered_ += datagram.bytes.size() + net::ip_udp_header_bytes;
            if (datagram.address == server_) {
                down_.send({client_, std::move(datagram.bytes)}, at);
            } else {
                client_ = datagram.address;
                up_.send({server_, std::move(datagram.bytes)}, at);
            }
        }
        for (net::SimulatedLink* link : {&up_, &down_}) {
            for (const net::Arrival& arrival : link->take(read_clock())) {
                socket_.send({&arrival.datagram, 1});
            }
        }
    }

private:
    net::UdpSocket socket_ = *net::UdpSocket::open(net::Address::loopback(0));
    net::Address server_;
    net::Address client_;
    net::SimulatedLink up_;
    net::SimulatedLink down_;
    std::size_t bytes_offered_ = 0;
};

} // namespace mazewars::comparison
