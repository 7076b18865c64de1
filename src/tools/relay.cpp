#include "mazewars/tools/relay.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/net/interfaces.hpp"
#include "mazewars/net/udp_socket.hpp"
#include "mazewars/online/guest_socket.hpp"
#include "mazewars/protocol/messages.hpp"
#include "mazewars/tools/interruption.hpp"

#include <algorithm>

namespace mazewars::tools {
namespace {

/// Like a NAT, it gives each client a socket of its own towards the server.
class Relay {
public:
    Relay(net::UdpSocket front, const net::Address& server, const RelayOptions& options)
        : front_(std::move(front)), server_(server), up_(options.conditions, options.seed),
          down_(options.conditions, ~options.seed), faults_(options.faults) {}

    /// Waits for the next thing to do, but never for long, and does it.
    void step();

private:
    /// Datagrams from any more clients are dropped.
    static constexpr std::size_t max_flows = 256;
    static constexpr Duration flow_lifetime = 30s;

    struct Flow {
        net::UdpSocket socket;
        /// The relay's own address, as this client knows it.
        net::Address front;
        Instant used;
    };

    Flow* flow_for(const net::Datagram& datagram);
    void begin_faults(Instant now);
    void deliver(Instant now);

    net::UdpSocket front_;
    net::Address server_;
    /// On both links a datagram's address is the client's.
    net::SimulatedLink up_;
    net::SimulatedLink down_;
    std::map<net::Address, Flow> flows_;
    RelayFaults faults_;
    /// Empty until the first datagram.
    std::optional<Instant> next_faults_;
};

void Relay::step() {
    std::vector<net::UdpSocket*> sockets{&front_};
    for (auto& [client, flow] : flows_) {
        sockets.push_back(&flow.socket);
    }
    const Instant latest = read_clock() + 100ms;
    const Instant due = std::min(
        {latest, up_.next_arrival().value_or(latest), down_.next_arrival().value_or(latest)});
    const std::vector<bool> ready = net::UdpSocket::wait_for_any(sockets, due - read_clock());
    begin_faults(read_clock());

    std::size_t place = 0;
    for (auto& [client, flow] : flows_) {
        if (!ready[++place]) {
            continue;
        }
        for (auto& [datagram, arrived] : flow.socket.receive()) {
            if (datagram.address.port == server_.port) {
                down_.send({client, std::move(datagram.bytes), flow.front}, arrived);
            }
        }
    }
    for (auto& [datagram, arrived] : front_.receive()) {
        next_faults_ = next_faults_.value_or(arrived + faults_.after);
        begin_faults(arrived);
        up_.send(std::move(datagram), arrived);
    }
    deliver(read_clock());
}

void Relay::begin_faults(Instant now) {
    if (!next_faults_ || now < *next_faults_) {
        return;
    }
    next_faults_ = faults_.every > 0s ? now + faults_.every : Instant::max();
    const auto announce = [](std::string_view what, Duration length) {
        if (length > 0s) {
            log::info("{} for {:g} s", what, in_seconds(length));
        }
    };
    announce("Stalled", faults_.stall);
    announce("Cut towards the server", faults_.cut_up);
    announce("Cut towards the clients", faults_.cut_down);
    up_.stall_until(now + faults_.stall);
    down_.stall_until(now + faults_.stall);
    up_.cut_until(now + faults_.cut_up);
    down_.cut_until(now + faults_.cut_down);
}

void Relay::deliver(Instant now) {
    for (auto& [datagram, arrived] : up_.take(now)) {
        if (Flow* const flow = flow_for(datagram)) {
            flow->used = now;
            flow->socket.send(std::array{net::Datagram{server_, std::move(datagram.bytes)}});
        }
    }
    std::vector<net::Datagram> replies;
    for (auto& [datagram, arrived] : down_.take(now)) {
        replies.push_back(std::move(datagram));
    }
    front_.send(replies);
    std::erase_if(flows_,
                  [&](const auto& entry) { return now - entry.second.used > flow_lifetime; });
}

Relay::Flow* Relay::flow_for(const net::Datagram& datagram) {
    if (const auto known = flows_.find(datagram.address); known != flows_.end()) {
        return &known->second;
    }
    auto socket = flows_.size() < max_flows ? net::UdpSocket::open() : Error{};
    if (!socket) {
        return nullptr;
    }
    return &flows_.emplace(datagram.address, Flow{std::move(*socket), datagram.local})
                .first->second;
}

} // namespace

Status relay(const RelayOptions& options) {
    catch_interruptions();
    auto scout = online::GuestSocket::open(options.server);
    const auto path = scout ? find_path(*scout, protocol::protocol_id, interrupted) : scout.error();
    if (path && !path->direct) {
        return fail("no address in this invite reaches its game directly: give the server's own");
    }
    auto front = path ? net::UdpSocket::open(options.listen) : path.error();
    if (!front) {
        return interrupted() ? Status{} : front.error();
    }
    // Nearly every server listens on IPv4, and there is no handshake here to find out by.
    const net::Address server = std::ranges::min(path->addresses, {}, net::address_rank);
    const std::uint16_t port = front->local_address().port;
    if (server.is_loopback() && server.port == port) {
        return fail("port {} would relay to itself: listen on another", port);
    }
    log::info("Relaying UDP port {} to {}", port, to_string(server));
    for (Relay running(std::move(*front), server, options); !interrupted();) {
        running.step();
    }
    return {};
}

} // namespace mazewars::tools
