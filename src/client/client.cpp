#include "mazewars/client/client.hpp"

#include "client/client_match.hpp"
#include "client/redialer.hpp"
#include "mazewars/base/overloaded.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace mazewars::client {

using protocol::DisconnectReason;

namespace {

/// Loading fails when it has got no further for this long.
constexpr Duration loading_patience = 15s;
/// How long a client goes on trying to join again.
constexpr Duration reconnect_patience = 5min;

Ending ending_of(const net::CloseReason& reason) {
    Ending ending{.cause = reason.cause, .text = reason.text};
    const bool on_purpose =
        reason.cause == net::CloseCause::Local || reason.cause == net::CloseCause::Peer;
    if (on_purpose && reason.code <= static_cast<std::uint8_t>(DisconnectReason::Last)) {
        ending.reason = DisconnectReason{reason.code};
    }
    return ending;
}

/// A dedicated server that stops may be restarting. One with a host ends when the host leaves.
bool may_mend(const Ending& ending, bool hosted) {
    return ending.cause == net::CloseCause::TimedOut || ending.cause == net::CloseCause::NoAnswer ||
           ending.reason == DisconnectReason::MazeLate ||
           (ending.reason == DisconnectReason::ServerStopped && !hosted);
}

} // namespace

class Client::State {
public:
    State(const net::Identity& identity, Joining joining)
        : redialer(identity, protocol::protocol_id, std::move(joining.server)),
          hello(std::move(joining.hello)), reconnect_(joining.reconnect) {
        send(hello);
    }

    void send(const protocol::ClientMessage& message) {
        outbox_.push_back(protocol::encode(message));
    }
    [[nodiscard]] std::vector<net::Datagram> update(Instant now);
    [[nodiscard]] std::vector<net::Datagram> keep_alive(Instant now);
    void close(DisconnectReason reason, std::string_view text);

    Redialer redialer;
    /// What to join with, now or again.
    protocol::Hello hello;
    /// The connection's state as of the last `update`.
    bool connected = false;
    std::optional<net::PublicKey> server_key;

    protocol::Room room;
    std::optional<PlayerId> id;
    std::optional<Ending> ending;
    std::optional<Ending> interruption;
    float loaded = 0;
    std::deque<protocol::RoomEvent> waiting_events;
    std::set<std::string> ignored;
    LinkHealth health;
    std::optional<ClientMatch> match;
    LastMatch last_match;
    std::vector<protocol::BanEntry> bans;

private:
    void read(ByteView reliable_message, Instant now);
    void apply_event(protocol::RoomEvent event);
    void follow_phase();
    void send_outbox();
    void follow_loading(Instant now);
    void follow_connection(Instant now);
    void join_again();

    bool reconnect_;
    /// Whether the server has had a host.
    bool hosted_ = false;
    Instant interrupted_at_;
    /// The size of the level's message while that is awaited, and when loading last got further.
    std::size_t level_bytes_ = 0;
    Instant progressed_at_;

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
    for (const net::Received& message : redialer.poll_messages(now)) {
        if (message.delivery == net::Delivery::Reliable) {
            read(message.bytes, now);
        } else if (match) {
            match->receive(message.bytes, now);
        }
    }
    if (match && !ending) {
        // A batch repeats the commands of any that was skipped.
        if (const auto batch = match->advance(now); batch && !health.stats.congested) {
            redialer.send(net::Delivery::Unreliable, *batch);
        }
    }
    std::vector<net::Datagram> datagrams = redialer.flush(now);
    connected = redialer.stats().has_value();
    server_key = redialer.current().server_key;
    health.stats = redialer.stats().value_or(health.stats);
    health.relayed = redialer.on_fallback();
    follow_loading(now);
    follow_connection(now);
    if (reconnect_ && (id || interruption)) {
        redialer.tend_standby();
    }
    return datagrams;
}

std::vector<net::Datagram> Client::State::keep_alive(Instant now) {
    if (deferred_bytes_ < max_deferred_bytes) {
        for (net::Received& message : redialer.poll_messages(now)) {
            if (message.delivery == net::Delivery::Reliable) {
                deferred_bytes_ += message.bytes.size() + sizeof(Bytes);
                deferred_.push_back(std::move(message.bytes));
            }
        }
    }
    return redialer.flush(now);
}

void Client::State::send_outbox() {
    for (const Bytes& message : std::exchange(outbox_, {})) {
        redialer.send(net::Delivery::Reliable, message);
    }
}

void Client::State::close(DisconnectReason reason, std::string_view text) {
    send_outbox();
    redialer.close(static_cast<std::uint8_t>(reason), text);
    if (!ending) {
        ending = ending_of(redialer.current().close_reason.value());
        interruption.reset();
    }
}

void Client::State::read(ByteView reliable_message, Instant now) {
    progressed_at_ = now;
    loaded = std::exchange(level_bytes_, 0) > 0 ? 1 : loaded;
    auto message = protocol::decode_server_message(reliable_message);
    if (!message) {
        ++health.malformed;
    } else {
        std::visit(Overloaded{[&](protocol::RoomEvent& event) { apply_event(std::move(event)); },
                              [&](const protocol::Welcome& welcome) {
                                  id = id.value_or(welcome.id);
                                  interruption.reset();
                              },
                              [&](protocol::LevelFollows notice) { level_bytes_ = notice.bytes; },
                              [&](protocol::PauseChanged change) {
                                  if (match) {
                                      match->set_paused(change.paused, now);
                                  }
                              },
                              [&](const protocol::ConsoleReply&) { ++health.malformed; },
                              [&](protocol::BansListed& listed) { bans = std::move(listed.bans); },
                              [&](protocol::Accolades& told) {
                                  last_match.accolades = std::move(told.list);
                              },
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
    if (const auto* joined = std::get_if<protocol::MemberJoined>(&event)) {
        hosted_ = hosted_ || joined->member.host;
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

void Client::State::follow_loading(Instant now) {
    if (id || !connected) {
        progressed_at_ = now;
        return;
    }
    if (level_bytes_ > 0) {
        const float share =
            static_cast<float>(std::min(health.stats.incoming_bytes, level_bytes_)) /
            static_cast<float>(level_bytes_);
        progressed_at_ = std::exchange(loaded, share) != share ? now : progressed_at_;
    }
    if (now - progressed_at_ >= loading_patience) {
        close(DisconnectReason::LoadingTooSlow,
              fmt::format("The server answers, but no more of the game has arrived for {} seconds. "
                          "Something on the way may be dropping packets of {} bytes.",
                          loading_patience / 1s, net::base_datagram_bytes));
    }
}

void Client::State::follow_connection(Instant now) {
    const bool forgotten = redialer.forgotten(now);
    const std::optional<net::CloseReason>& closed = redialer.current().close_reason;
    if (ending || (!closed && !forgotten)) {
        return;
    }
    Ending cause =
        closed ? ending_of(*closed)
               : Ending{.cause = net::CloseCause::TimedOut, .text = "The connection was lost."};
    if (!reconnect_ || !(id || interruption) || !may_mend(cause, hosted_)) {
        ending = std::move(cause);
        interruption.reset();
    } else if (!interruption) {
        interruption = std::move(cause);
        interrupted_at_ = now;
        join_again();
    } else if (now - interrupted_at_ < reconnect_patience || forgotten) {
        join_again();
    } else {
        ending = std::exchange(interruption, std::nullopt);
        ending->text += fmt::format(" There has been no way back in for {} minutes.",
                                    reconnect_patience / 1min);
    }
}

void Client::State::join_again() {
    if (const protocol::Member* me = id ? room.member(*id) : nullptr) {
        hello.role = me->role;
        hello.spectate = me->spectator;
    }
    match.reset();
    id.reset();
    room = protocol::Room();
    bans.clear();
    waiting_events.clear();
    last_match = {};
    loaded = 0;
    level_bytes_ = 0;
    connected = false;
    health.stats = {};
    outbox_.clear();
    redialer.redial();
    send(hello);
}

Client::Client(const net::Identity& identity, Joining joining)
    : state_(std::make_unique<State>(identity, std::move(joining))) {}
Client::~Client() = default;
Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;

void Client::add_address(const net::Address& address) {
    state_->redialer.add_address(address);
}

void Client::receive(const net::Datagram& datagram, Instant now) {
    state_->redialer.receive(datagram, now);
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
    } else if (const auto* choice = std::get_if<protocol::ChooseBadge>(&request)) {
        state_->hello.badge = choice->wish;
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

const std::optional<Ending>& Client::interruption() const {
    return state_->interruption;
}

float Client::loaded() const {
    return state_->loaded;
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

const std::vector<protocol::BanEntry>& Client::bans() const {
    return state_->bans;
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
