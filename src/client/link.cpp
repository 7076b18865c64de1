#include "mazewars/client/link.hpp"

namespace mazewars::client {
namespace {

/// A main thread that has not pumped for this long is stalled; and how often that is looked at.
constexpr Duration keep_alive_interval = 200ms;

} // namespace

Path key_file(const Path& data_folder) {
    return data_folder / "player.key";
}

Link::Link(const net::Identity& identity, const net::HostPort& server, protocol::Hello hello,
           std::optional<net::PublicKey> expected_key)
    : identity_(identity),
      joining_{{.trusts = net::pinned_to(expected_key)}, std::move(hello), true},
      resolution_(server) {}

Link::~Link() {
    if (client_) {
        {
            const std::scoped_lock lock(mutex_);
            leaving_ = true;
        }
        leaving_changed_.notify_one();
        keep_alive_.join();
        client_->leave();
        socket_->send(client_->update(read_clock()));
    }
}

void Link::pump() {
    const std::scoped_lock lock(mutex_);
    pumped_at_ = read_clock();
    if (!client_ && !failure_) {
        if (auto addresses = resolution_.poll()) {
            connect(std::move(*addresses));
        }
    }
    if (client_) {
        receive();
        socket_->send(client_->update(read_clock()));
    }
}

void Link::receive() {
    for (const auto& [datagram, arrived] : socket_->receive()) {
        client_->receive(datagram, arrived);
    }
}

void Link::keep_alive_while_stalled() {
    std::unique_lock lock(mutex_);
    while (!leaving_changed_.wait_for(lock, keep_alive_interval, [this] { return leaving_; })) {
        if (read_clock() - pumped_at_ >= keep_alive_interval) {
            receive();
            socket_->send(client_->keep_alive(read_clock()));
        }
    }
}

void Link::connect(Result<std::vector<net::Address>> addresses) {
    auto socket = addresses ? net::UdpSocket::open() : addresses.error();
    if (!socket) {
        failure_ = {.cause = net::CloseCause::NoAnswer, .text = socket.error().message};
        return;
    }
    socket_ = std::move(*socket);
    joining_.server.addresses = std::move(*addresses);
    client_.emplace(identity_, std::move(joining_));
    keep_alive_ = std::thread(&Link::keep_alive_while_stalled, this);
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
