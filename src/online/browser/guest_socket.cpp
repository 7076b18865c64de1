// A page's datagram port: a WebSocket to the gateway that served it, with one datagram in each
// message. It leads to that server whatever the address, and lacks the calls that block.
#include "mazewars/online/guest_socket.hpp"

// In websocket.js.
extern "C" {
int websocket_open();
void websocket_close(int socket);
void websocket_send(int socket, const std::uint8_t* bytes, std::size_t size);
/// Takes the oldest message that fits, and gives its size; or -1 if there is none.
int websocket_receive(int socket, std::uint8_t* bytes, std::size_t room, double* age_seconds);
}

namespace mazewars::online {
namespace {

/// The transport needs an address for its peer, and a page is not told it.
constexpr net::Address gateway_address = net::Address::loopback(net::default_port);

} // namespace

struct GuestSocket::State {
    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { websocket_close(socket); }

    int socket = websocket_open();
};

GuestSocket::GuestSocket(std::unique_ptr<State> state) : state_(std::move(state)) {}
GuestSocket::~GuestSocket() = default;
GuestSocket::GuestSocket(GuestSocket&&) noexcept = default;
GuestSocket& GuestSocket::operator=(GuestSocket&&) noexcept = default;

Result<GuestSocket> GuestSocket::open(const ServerAddress& /*server*/) {
    return GuestSocket(std::make_unique<State>());
}

std::optional<Result<net::ConnectOptions>>
GuestSocket::options(const std::optional<net::PublicKey>& known_key) const {
    return net::ConnectOptions{{gateway_address}, net::pinned_to(known_key)};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param)
void GuestSocket::send(std::vector<net::Datagram> datagrams) {
    for (const net::Datagram& datagram : datagrams) {
        websocket_send(state_->socket, datagram.bytes.data(), datagram.bytes.size());
    }
}

std::vector<net::Arrival> GuestSocket::receive() {
    std::vector<net::Arrival> arrivals;
    std::array<std::uint8_t, net::max_datagram_bytes> room{};
    for (;;) {
        const Instant now = read_clock();
        double age = 0;
        const int size = websocket_receive(state_->socket, room.data(), room.size(), &age);
        if (size < 0) {
            return arrivals;
        }
        arrivals.push_back(
            {{gateway_address, Bytes(room.begin(), room.begin() + size)}, now - from_seconds(age)});
    }
}

std::vector<net::Address> GuestSocket::take_candidates() {
    return {};
}

std::optional<std::string> GuestSocket::explain_silence() const {
    return "The game does not answer. It may be over or closed to browsers, or something on the "
           "way may be blocking WebSockets.";
}

} // namespace mazewars::online
