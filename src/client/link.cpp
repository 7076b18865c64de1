#include "mazewars/client/link.hpp"

namespace mazewars::client {

Path key_file(const Path& data_folder) {
    return data_folder / "player.key";
}

Link::Link(const net::Identity& identity, const net::Endpoint& server, protocol::Hello hello,
           std::optional<net::PublicKey> expected_key)
    : identity_(identity), joining_{{}, expected_key, std::move(hello)}, resolution_(server) {}

Link::~Link() {
    if (client_) {
        client_->leave();
        socket_->send(client_->update(read_clock()));
    }
}

void Link::pump() {
    if (!client_ && !failure_) {
        if (auto addresses = resolution_.poll()) {
            connect(std::move(*addresses));
        }
    }
    if (client_) {
        for (const auto& [datagram, arrived] : socket_->receive()) {
            client_->receive(datagram, arrived);
        }
        socket_->send(client_->update(read_clock()));
    }
}

void Link::connect(Result<std::vector<net::Address>> addresses) {
    auto socket = addresses ? net::UdpSocket::open() : addresses.error();
    if (!socket) {
        failure_ = {.cause = net::CloseCause::NoAnswer, .text = socket.error().message};
        return;
    }
    socket_ = std::move(*socket);
    joining_.addresses = std::move(*addresses);
    client_.emplace(identity_, std::move(joining_));
}

Stage Link::stage() const {
    if (client_) {
        return client_->stage();
    }
    return failure_ ? Stage::Ended : Stage::Connecting;
}

const std::optional<Ending>& Link::ending() const {
    return client_ ? client_->ending() : failure_;
}

} // namespace mazewars::client
