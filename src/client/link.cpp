#include "mazewars/client/link.hpp"

#include "mazewars/base/threads.hpp"

namespace mazewars::client {
namespace {

/// A main thread that has not pumped for this long is stalled; and how often that is looked at.
constexpr Duration keep_alive_interval = 200ms;

} // namespace

Path key_file(const Path& data_folder) {
    return data_folder / "player.key";
}

void receive_all(online::GuestSocket& socket, Client& client) {
    for (const auto& [datagram, arrived] : socket.receive()) {
        client.receive(datagram, arrived);
    }
    for (const net::Address& address : socket.take_candidates()) {
        client.add_address(address);
    }
}

Link::Link(const net::Identity& identity, const online::ServerAddress& server,
           protocol::Hello hello, std::optional<net::PublicKey> expected_key)
    : identity_(identity), hello_(std::move(hello)), expected_key_(expected_key),
      socket_(online::GuestSocket::open(server)) {}

Link::~Link() {
    if (client_) {
        {
            const std::scoped_lock lock(mutex_);
            leaving_ = true;
        }
        leaving_changed_.notify_one();
        if (keep_alive_.joinable()) {
            keep_alive_.join();
        }
        client_->leave();
        socket_->send(client_->update(read_clock()));
    }
}

void Link::pump() {
    const std::scoped_lock lock(mutex_);
    pumped_at_ = read_clock();
    if (!client_ && !failure_) {
        if (auto options = socket_ ? socket_->options(expected_key_)
                                   : Result<net::ConnectOptions>(socket_.error())) {
            connect(std::move(*options));
        }
    }
    if (!client_) {
        return;
    }
    receive_all(*socket_, *client_);
    socket_->send(client_->update(read_clock()));
    if (const std::optional<Ending>& ended = client_->ending();
        ended && !failure_ && online::went_unanswered(ended->cause)) {
        failure_ = {.cause = ended->cause,
                    .text = socket_->explain_silence().value_or(ended->text)};
    }
}

void Link::keep_alive_while_stalled() {
    std::unique_lock lock(mutex_);
    while (!leaving_changed_.wait_for(lock, keep_alive_interval, [this] { return leaving_; })) {
        if (read_clock() - pumped_at_ >= keep_alive_interval) {
            receive_all(*socket_, *client_);
            socket_->send(client_->keep_alive(read_clock()));
        }
    }
}

void Link::connect(Result<net::ConnectOptions> options) {
    if (!options) {
        failure_ = {.cause = net::CloseCause::NoAnswer, .text = options.error().message};
        return;
    }
    client_.emplace(identity_, Joining{std::move(*options), std::move(hello_), true});
    if (has_threads()) {
        keep_alive_ = std::thread(&Link::keep_alive_while_stalled, this);
    }
}

Stage Link::stage() const {
    if (client_) {
        return client_->stage();
    }
    return failure_ ? Stage::Ended : Stage::Connecting;
}

const std::optional<Ending>& Link::ending() const {
    return client_ && !failure_ ? client_->ending() : failure_;
}

} // namespace mazewars::client
