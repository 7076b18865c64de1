#include "mazewars/client/client.hpp"

#include "client/client_match.hpp"
#include "mazewars/base/overloaded.hpp"

#include <set>

namespace mazewars::client {

using protocol::DisconnectReason;

class Client::State {
public:
    State(const net::Identity& identity, Joining joining)
        : dialer(identity,
                 {protocol::protocol_id, std::move(joining.addresses), joining.expected_key}) {
        send(std::move(joining.hello));
    }

    void send(const protocol::ClientMessage& message) {
        outbox_.push_back(protocol::encode(message));
    }
    [[nodiscard]] std::vector<net::Datagram> update(Instant now);
    [[nodiscard]] std::vector<net::Datagram> keep_alive(Instant now);
    void close(DisconnectReason reason, std::string_view text);

    net::Dialer dialer;
    /// The dialer's state as of the last `update`.
    bool connected = false;
    std::optional<net::PublicKey> server_key;

    protocol::Room room;
    std::optional<PlayerId> id;
    std::optional<Ending> ending;
    std::deque<protocol::RoomEvent> waiting_events;
    std::set<std::string> ignored;
    LinkHealth health;
    std::optional<ClientMatch> match;
    LastMatch last_match;

private:
    void read(ByteView reliable_message, Instant now);
    void apply_event(protocol::RoomEvent event);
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
        read(message, now);
    }
    for (const net::Message& message : dialer.poll_messages()) {
        if (message.delivery == net::Delivery::Reliable) {
            read(message.bytes, now);
        } else if (match) {
            match->receive(message.bytes, now);
        }
    }
    if (match && !ending) {
        if (const auto batch = match->advance(now)) {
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

void Client::State::close(DisconnectReason reason, std::string_view text) {
    send_outbox();
    dialer.close(static_cast<std::uint8_t>(reason), text);
    notice_ending();
}

void Client::State::read(ByteView reliable_message, Instant now) {
    auto message = protocol::decode_server_message(reliable_message);
    if (!message) {
        ++health.malformed;
    } else {
        std::visit(
            Overloaded{
                [&](protocol::RoomEvent& event) { apply_event(std::move(event)); },
                [&](const protocol::Welcome& welcome) { id = id.value_or(welcome.id); },
                [&](protocol::PauseChanged change) {
                    if (match) {
                        match->set_paused(change.paused, now);
                    }
                },
                [&](protocol::Accolades& told) { last_match.accolades = std::move(told.list); },
                [&](const protocol::ReplayPiece& piece) {
                    health.malformed += last_match.add(piece) ? 0 : 1;
                }},
            *message);
    }
    follow_phase();
    // Screens rely on `me`.
    if (id && room.member(*id) == nullptr) {
        close(DisconnectReason::Malformed, "The server lost track of this player. Join again.");
    }
}

void Client::State::apply_event(protocol::RoomEvent event) {
    if (const auto* line = std::get_if<protocol::ChatLine>(&event);
        line != nullptr && ignored.contains(line->name)) {
        return;
    }
    if (std::holds_alternative<protocol::MatchBegan>(event)) {
        match.reset();
    } else if (std::holds_alternative<protocol::MatchEnded>(event)) {
        last_match = {.serial = last_match.serial + 1};
    }
    protocol::apply(room, event);
    if (id) {
        if (waiting_events.size() == max_waiting_events) {
            waiting_events.pop_front();
        }
        waiting_events.push_back(std::move(event));
    }
}

void Client::State::follow_phase() {
    if (!id || room.phase != protocol::Phase::Playing) {
        match.reset();
    } else if (!match) {
        match.emplace(room, *id, health);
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
    if (on_purpose && reason->code <= static_cast<std::uint8_t>(DisconnectReason::Replaced)) {
        ending->reason = DisconnectReason{reason->code};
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
    if (state_->match) {
        state_->match->steer(controls);
    }
}

Angle Client::heading() const {
    return state_->match ? state_->match->heading() : Angle{};
}

void Client::request(const protocol::Request& request) {
    std::optional<Download>& replay = state_->last_match.whole;
    const bool fetch = std::holds_alternative<protocol::FetchReplay>(request);
    if (!state_->id || (fetch && replay)) {
        return;
    }
    if (fetch) {
        replay.emplace();
    }
    state_->send(request);
}

void Client::give_order(const Order& order) {
    if (state_->id) {
        state_->send(order);
    }
}

void Client::administer(const protocol::AdminCommand& command) {
    if (state_->id) {
        state_->send(command);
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
    state_->close(DisconnectReason::Left, "You left the server.");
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

std::vector<protocol::RoomEvent> Client::take_events() {
    auto events = std::exchange(state_->waiting_events, {});
    return {std::make_move_iterator(events.begin()), std::make_move_iterator(events.end())};
}

const LastMatch& Client::last_match() const {
    return state_->last_match;
}

const InterpolatedView* Client::interpolated() const {
    return state_->match ? state_->match->interpolated() : nullptr;
}

const protocol::Snapshot* Client::snapshot() const {
    return state_->match ? state_->match->snapshot() : nullptr;
}

bool Client::paused() const {
    return state_->match && state_->match->paused();
}

LinkHealth Client::health() const {
    return state_->health;
}

} // namespace mazewars::client
