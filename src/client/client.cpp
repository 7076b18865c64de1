#include "mazewars/client/client.hpp"

#include "client/play.hpp"

#include <set>

namespace mazewars::client {

using protocol::Farewell;

class Client::State {
public:
    State(const net::Identity& identity, Joining joining)
        : dialer(identity, {protocol::protocol_id, std::move(joining.addresses),
                            joining.expected_key, joining.first_number}) {
        send(std::move(joining.hello));
    }

    void send(const protocol::ClientMessage& message) {
        outbox_.push_back(protocol::encode(message));
    }
    [[nodiscard]] std::vector<net::Datagram> update(Instant now);
    [[nodiscard]] std::vector<net::Datagram> keep_alive(Instant now);
    void close(Farewell farewell, std::string_view text);

    net::Dialer dialer;
    /// The dialer's state as of the last `update`.
    bool connected = false;
    std::optional<net::PublicKey> server_key;

    protocol::Room room;
    std::optional<PlayerId> id;
    std::optional<Ending> ending;
    std::deque<protocol::News> waiting_news;
    std::set<std::string> ignored;
    LinkHealth health;
    std::optional<Play> play;

private:
    void read(ByteView reliable_message);
    void hear(protocol::News news);
    void follow_phase();
    void send_outbox();
    void notice_ending();

    std::vector<Bytes> outbox_;
    std::vector<Bytes> deferred_;
    std::size_t deferred_bytes_ = 0;
};

std::vector<net::Datagram> Client::State::update(Instant now) {
    send_outbox();
    deferred_bytes_ = 0;
    for (const Bytes& message : std::exchange(deferred_, {})) {
        read(message);
    }
    for (const net::Message& message : dialer.poll_messages()) {
        if (message.delivery == net::Delivery::Reliable) {
            read(message.bytes);
        } else if (play) {
            play->receive(message.bytes, now);
        }
    }
    if (play && !ending) {
        if (const auto batch = play->advance(now)) {
            dialer.send(net::Delivery::Unreliable, *batch);
        }
    }
    std::vector<net::Datagram> datagrams = dialer.flush(now);
    connected = dialer.state() == net::DialerState::Open;
    server_key = dialer.server_key();
    health.stats = dialer.stats();
    notice_ending();
    return datagrams;
}

std::vector<net::Datagram> Client::State::keep_alive(Instant now) {
    if (deferred_bytes_ < max_deferred_bytes) {
        for (net::Message& message : dialer.poll_messages()) {
            if (message.delivery == net::Delivery::Reliable) {
                deferred_bytes_ += message.bytes.size() + sizeof(Bytes);
                deferred_.push_back(std::move(message.bytes));
            }
        }
    }
    return dialer.flush(now);
}

void Client::State::send_outbox() {
    for (const Bytes& message : std::exchange(outbox_, {})) {
        dialer.send(net::Delivery::Reliable, message);
    }
}

void Client::State::close(Farewell farewell, std::string_view text) {
    send_outbox();
    dialer.close(static_cast<std::uint8_t>(farewell), text);
    notice_ending();
}

void Client::State::read(ByteView reliable_message) {
    auto message = protocol::decode_server_message(reliable_message);
    if (!message) {
        ++health.malformed;
    } else if (auto* news = std::get_if<protocol::News>(&*message)) {
        hear(std::move(*news));
    } else if (!id) {
        id = std::get<protocol::Welcome>(*message).id;
    }
    follow_phase();
    // Screens rely on `me`.
    if (id && room.member(*id) == nullptr) {
        close(Farewell::Malformed, "The server lost track of this player. Join again.");
    }
}

void Client::State::hear(protocol::News news) {
    if (const auto* line = std::get_if<protocol::ChatLine>(&news);
        line != nullptr && ignored.contains(line->name)) {
        return;
    }
    if (std::holds_alternative<protocol::MatchBegan>(news)) {
        play.reset();
    }
    protocol::apply(room, news);
    if (id) {
        if (waiting_news.size() == max_waiting_news) {
            waiting_news.pop_front();
        }
        waiting_news.push_back(std::move(news));
    }
}

void Client::State::follow_phase() {
    if (!id || room.phase != protocol::Phase::Playing) {
        play.reset();
    } else if (!play) {
        play.emplace(room, *id, health);
    }
}

void Client::State::notice_ending() {
    const auto& reason = dialer.close_reason();
    if (ending || !reason) {
        return;
    }
    ending = Ending{.cause = reason->cause, .text = reason->text};
    const bool on_purpose =
        reason->cause == net::CloseCause::Local || reason->cause == net::CloseCause::Peer;
    if (on_purpose && reason->code <= static_cast<std::uint8_t>(Farewell::Replaced)) {
        ending->farewell = Farewell{reason->code};
    }
}

Client::Client(const net::Identity& identity, Joining joining)
    : state_(std::make_unique<State>(identity, std::move(joining))) {}
Client::~Client() = default;
Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;

void Client::receive(const net::Datagram& datagram, Instant now) {
    state_->dialer.receive(datagram, now);
}

std::vector<net::Datagram> Client::update(Instant now) {
    return state_->update(now);
}

std::vector<net::Datagram> Client::keep_alive(Instant now) {
    return state_->keep_alive(now);
}

void Client::steer(const Command& controls) {
    if (state_->play) {
        state_->play->steer(controls);
    }
}

Angle Client::heading() const {
    return state_->play ? state_->play->heading() : Angle{};
}

void Client::request(const protocol::Request& request) {
    if (state_->id) {
        state_->send(request);
    }
}

void Client::decree(const protocol::Decree& decree) {
    if (state_->id) {
        state_->send(decree);
    }
}

void Client::ignore(const std::string& name, bool ignored) {
    if (ignored && !name.empty()) {
        state_->ignored.insert(name);
    } else {
        state_->ignored.erase(name);
    }
}

bool Client::ignores(const std::string& name) const {
    return state_->ignored.contains(name);
}

void Client::leave() {
    state_->close(Farewell::Left, "You left the server.");
}

Stage Client::stage() const {
    if (state_->ending) {
        return Stage::Ended;
    }
    if (state_->id) {
        return Stage::Joined;
    }
    return state_->connected ? Stage::Loading : Stage::Connecting;
}

const std::optional<Ending>& Client::ending() const {
    return state_->ending;
}

const std::optional<net::PublicKey>& Client::server_key() const {
    return state_->server_key;
}

const protocol::Room& Client::room() const {
    return state_->room;
}

const protocol::Member* Client::me() const {
    return state_->id && !state_->ending ? state_->room.member(*state_->id) : nullptr;
}

std::vector<protocol::News> Client::take_news() {
    auto news = std::exchange(state_->waiting_news, {});
    return {std::make_move_iterator(news.begin()), std::make_move_iterator(news.end())};
}

const Picture* Client::picture() const {
    return state_->play ? state_->play->picture() : nullptr;
}

const protocol::Snapshot* Client::snapshot() const {
    return state_->play ? state_->play->snapshot() : nullptr;
}

LinkHealth Client::health() const {
    return state_->health;
}

} // namespace mazewars::client
