#include "mazewars/net/udp_endpoint.hpp"

#include "mazewars/net/resolution.hpp"
#include "mazewars/net/udp_socket.hpp"

namespace mazewars::net {

Result<UdpEndpoint> UdpEndpoint::open(const Address& local, const EndpointConfig& config,
                                      const Identity& identity) {
    auto socket = UdpSocket::open(local);
    if (!socket) {
        return socket.error();
    }
    return UdpEndpoint(identity, config, std::move(*socket));
}

UdpEndpoint::UdpEndpoint(const Identity& identity, const EndpointConfig& config, UdpSocket socket)
    : Endpoint(identity, config), socket_(std::make_unique<UdpSocket>(std::move(socket))) {}

UdpEndpoint::UdpEndpoint(UdpEndpoint&&) noexcept = default;

UdpEndpoint& UdpEndpoint::operator=(UdpEndpoint&& other) noexcept {
    UdpEndpoint taken(std::move(other));
    std::swap<Endpoint>(*this, taken);
    std::swap(socket_, taken.socket_);
    return *this;
}

UdpEndpoint::~UdpEndpoint() {
    try {
        if (socket_) {
            shut_down(0, {});
            flush();
        }
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the peers will time out.
    }
}

Address UdpEndpoint::local_address() const {
    return socket_->local_address();
}

Result<ConnectionHandle> UdpEndpoint::connect(std::string_view host_and_port, KeyCheck trusts) {
    const auto name = parse_host_port(host_and_port, 0);
    if (!name) {
        return name.error();
    }
    if (name->port == 0) {
        return fail("the port is missing: write the address as {}",
                    to_string(HostPort{name->host, 4000}));
    }
    const Instant deadline = read_clock() + connect_timeout;
    auto addresses = resolve(*name, [&] { return read_clock() >= deadline; });
    if (!addresses) {
        return addresses.error();
    }
    return connect({std::move(*addresses), std::move(trusts)});
}

std::vector<Event> UdpEndpoint::service(Duration timeout) {
    const Instant start = read_clock();
    for (;;) {
        flush();
        std::vector<Event> events = poll_events();
        if (!events.empty()) {
            return events;
        }
        const Instant now = read_clock();
        const Duration left = timeout - (now - start);
        if (left > 0s) {
            const std::optional<Instant> due = next_flush();
            socket_->wait(due ? std::min(left, *due - now) : left);
        }
        const std::vector<Arrival> arrivals = socket_->receive();
        for (const auto& [datagram, at] : arrivals) {
            receive(datagram, at);
        }
        if (!arrivals.empty() || left <= 0s) {
            return poll_events();
        }
    }
}

void UdpEndpoint::flush() {
    socket_->send(Endpoint::flush(read_clock()));
}

} // namespace mazewars::net
