#include "mazewars/net/udp_socket.hpp"

#include "net/datagram_io.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>
#include <asio/local/connect_pair.hpp>
#include <asio/local/datagram_protocol.hpp>
#include <asio/system_error.hpp>

namespace mazewars::net {
namespace {

using asio::ip::udp;

/// Room for a reader that stalls. Over its limit Linux quietly gives less, and the BSDs refuse.
constexpr int socket_buffer_bytes = 2 * 1024 * 1024;

/// Only synchronous calls are made, so it is never run, and one serves every socket.
asio::io_context& shared_context() {
    static asio::io_context context;
    return context;
}

udp::endpoint asio_endpoint(const Address& address) {
    const asio::ip::address_v6 ip(address.ip, address.scope);
    if (address.is_v4()) {
        return {asio::ip::make_address_v4(asio::ip::v4_mapped, ip), address.port};
    }
    return {ip, address.port};
}

/// Throws what asio throws.
void open_and_bind(udp::socket& socket, const Address& local, UdpSocket::Port port) {
    udp::endpoint endpoint = asio_endpoint(local);
    try {
        socket.open(endpoint.protocol());
    } catch (const asio::system_error&) {
        if (!local.is_any()) {
            throw;
        }
        endpoint = {udp::v4(), local.port};
        socket.open(udp::v4());
    }
    if (endpoint.address().is_v6()) {
        socket.set_option(asio::ip::v6_only(false));
    }
    socket.set_option(udp::socket::reuse_address(port == UdpSocket::Port::Shared));
#ifdef _WIN32
    // Without it Windows lets a second socket bind a busy port, if one of the two names an address.
    const int exclusive = port == UdpSocket::Port::Exclusive ? 1 : 0;
    setsockopt(socket.native_handle(), SOL_SOCKET, SO_EXCLUSIVEADDRUSE,
               reinterpret_cast<const char*>(&exclusive), sizeof exclusive);
#elif defined(__APPLE__)
    const int shared = port == UdpSocket::Port::Shared ? 1 : 0;
    setsockopt(socket.native_handle(), SOL_SOCKET, SO_REUSEPORT, &shared, sizeof shared);
#endif
    socket.set_option(udp::socket::broadcast(true));
    asio::error_code refused;
    socket.set_option(udp::socket::receive_buffer_size(socket_buffer_bytes), refused);
    socket.set_option(udp::socket::send_buffer_size(socket_buffer_bytes), refused);
    socket.non_blocking(true);
    socket.bind(endpoint);
}

// asio has no name for this error.
#ifdef _WIN32
constexpr int address_not_available = WSAEADDRNOTAVAIL;
#else
constexpr int address_not_available = EADDRNOTAVAIL;
#endif

Error explain(const asio::error_code& cause, const Address& local) {
    if (cause == asio::error::address_in_use) {
        return fail("UDP port {} is in use: stop the program that has it, or choose another port",
                    local.port);
    }
    if (cause == asio::error::access_denied) {
        return fail("not allowed to use UDP port {}: choose another, above 1023", local.port);
    }
    if (cause.value() == address_not_available) {
        return fail("{} is not an address of this machine: bind to one that is, or to none",
                    ip_text(local));
    }
    return fail("cannot open UDP port {}: {}", local.port, cause.message());
}

} // namespace

/// The self-pipe trick: a socket pair that is polled along with the UDP socket, so that another
/// thread can interrupt the wait. Closing the UDP socket would not wake it.
class Wakeup {
public:
    Wakeup() {
#ifdef _WIN32
        reader_.open(udp::v4());
        reader_.bind({asio::ip::address_v4::loopback(), 0});
        writer_.connect(reader_.local_endpoint());
#else
        asio::local::connect_pair(reader_, writer_);
#endif
        reader_.non_blocking(true);
        writer_.non_blocking(true);
    }

    [[nodiscard]] SocketHandle handle() { return reader_.native_handle(); }

    void notify() {
        asio::error_code already_pending;
        writer_.send(asio::buffer("!"), 0, already_pending);
    }

    void clear() {
        std::array<char, 2> discarded{};
        for (asio::error_code drained; !drained;) {
            reader_.receive(asio::buffer(discarded), 0, drained);
        }
    }

private:
#ifdef _WIN32
    using Socket = udp::socket;
#else
    using Socket = asio::local::datagram_protocol::socket;
#endif
    Socket reader_{shared_context()};
    Socket writer_{shared_context()};
};

struct UdpSocket::State {
    udp::socket socket{shared_context()};
    SystemSocket system;
    Address local;
    Wakeup wakeup;
};

Result<UdpSocket> UdpSocket::open(const Address& local, Port port) {
    try {
        auto state = std::make_unique<State>();
        open_and_bind(state->socket, local, port);
        const udp::endpoint bound = state->socket.local_endpoint();
        state->local = *address_of(bound.data());
        state->system = {state->socket.native_handle(), bound.address().is_v6()};
        state->system.has_gso = offloads_segmentation(state->system);
        enable_ancillary_data(state->system);
        forbid_fragmentation(state->system);
        return UdpSocket(std::move(state));
    } catch (const asio::system_error& error) {
        return explain(error.code(), local);
    }
}

UdpSocket::UdpSocket(std::unique_ptr<State> state) : state_(std::move(state)) {}
UdpSocket::~UdpSocket() = default;
UdpSocket::UdpSocket(UdpSocket&&) noexcept = default;
UdpSocket& UdpSocket::operator=(UdpSocket&&) noexcept = default;

Address UdpSocket::local_address() const {
    return state_->local;
}

std::size_t UdpSocket::send(std::span<const Datagram> datagrams) {
    return send_datagrams(state_->system, datagrams);
}

std::vector<Arrival> UdpSocket::receive(std::size_t most) {
    return drain(most, [&](std::size_t room, std::vector<Arrival>& arrivals) {
        return read_datagrams(state_->system, room, arrivals);
    });
}

void UdpSocket::wait(std::optional<Duration> timeout) {
    wait_for_any(std::array{this}, timeout);
}

std::vector<bool> UdpSocket::wait_for_any(std::span<UdpSocket* const> sockets,
                                          std::optional<Duration> timeout) {
    std::vector<pollfd> watched;
    for (UdpSocket* const socket : sockets) {
        watched.push_back({socket->state_->system.handle, POLLIN, 0});
        watched.push_back({socket->state_->wakeup.handle(), POLLIN, 0});
    }
    const Duration bounded = std::clamp<Duration>(timeout.value_or(1h), 0s, 1h);
    const auto milliseconds =
        static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(bounded).count());
#ifdef _WIN32
    WSAPoll(watched.data(), static_cast<ULONG>(watched.size()), milliseconds);
#else
    poll(watched.data(), static_cast<nfds_t>(watched.size()), milliseconds);
#endif
    std::vector<bool> ready(sockets.size());
    for (std::size_t place = 0; place < sockets.size(); ++place) {
        ready[place] = watched[2 * place].revents != 0;
        if (watched[2 * place + 1].revents != 0) {
            sockets[place]->state_->wakeup.clear();
        }
    }
    return ready;
}

void UdpSocket::wake() {
    state_->wakeup.notify();
}

} // namespace mazewars::net
