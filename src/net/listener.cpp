#include "mazewars/net/listener.hpp"

#include "mazewars/base/overloaded.hpp"
#include "net/cookies.hpp"
#include "net/network_path.hpp"
#include "net/status_board.hpp"

#include <map>

namespace mazewars::net {
namespace {

/// A connection id is a serial number, then as many bits that only this listener can derive from
/// it.
constexpr int serial_bits = 12;
constexpr std::uint32_t serial_count = 1U << serial_bits;

constexpr std::size_t most_open = 1024;
/// Connections that are opening or closing.
constexpr std::size_t most_in_passing = 256;
/// An honest client has finished its handshake by then.
constexpr Duration handshake_grace = 3s;
constexpr std::size_t most_waiting_answers = 1024;
constexpr std::size_t most_messages_between_polls = 1024;

std::uint32_t connection_id_for(std::uint32_t serial, const PacketFilter::Secret& secret) {
    const std::array bytes{static_cast<std::uint8_t>(serial >> 8),
                           static_cast<std::uint8_t>(serial)};
    return serial << serial_bits |
           static_cast<std::uint32_t>(short_hash(bytes, secret) % serial_count);
}

} // namespace

/// A client whose address is verified.
struct Peer {
    Connection connection;
    NetworkPath path;
    CryptoKey offer{};
    Accept accept;
    Instant accepted;
    /// Set while the game knows of the connection.
    std::optional<ConnectionId> id;
    /// Nothing but the `Accept` is sent until a sealed packet shows that the client has the keys.
    bool heard = false;
    bool proof_seen = false;
    std::size_t unpolled = 0;

    [[nodiscard]] bool unproven() const { return !id && !connection.close_reason(); }
};

/// A stranger's question, which is answered at the next flush.
struct Question {
    PlainPacket packet;
    Address address;
    Address local;
    Instant arrived;
};

PacketClass PacketFilter::classify(ByteView datagram) const {
    if (is_sealed(datagram, Perspective::Client)) {
        const std::uint32_t connection_id = connection_id_of(datagram);
        return connection_id == connection_id_for(connection_id >> serial_bits, secret_)
                   ? PacketClass::Known
                   : PacketClass::Junk;
    }
    const auto packet = decode_plain(datagram);
    return packet && is_question(*packet) ? PacketClass::Stranger : PacketClass::Junk;
}

class Listener::State {
public:
    State(const Identity& identity, const ListenerConfig& config)
        : identity_(identity), config_(config), board_(config.protocol) {
        fill_random(id_secret_);
    }

private:
    friend class Listener;

    [[nodiscard]] Peer* find(ConnectionId id) const {
        const auto found = open_.find(id);
        return found == open_.end() ? nullptr : found->second;
    }

    bool receive_sealed(const Datagram& datagram, Instant now);
    bool receive_plain(const Datagram& datagram, Instant now);
    void take_proof(Peer& peer, const Message& message);
    void report_if_closed(Peer& peer);
    void close(Peer& peer, std::uint8_t code, std::string_view text);

    std::optional<PlainPacket> answer(const Question& question, Instant now);
    std::optional<PlainPacket> admit(const ConnectRequest& request, const Question& question);
    bool make_room(const Address& newcomer, Instant now);
    std::uint32_t free_connection_id();

    Identity identity_;
    ListenerConfig config_;
    CookieJar cookies_;
    PacketFilter::Secret id_secret_{};
    StatusBoard board_;

    /// By connection id, which is the order of their serial numbers.
    std::map<std::uint32_t, Peer> peers_;
    std::map<ConnectionId, Peer*> open_;
    std::uint32_t next_serial_ = static_cast<std::uint32_t>(initial_sequence);
    std::uint64_t last_id_ = 0;

    std::vector<Question> questions_;
    std::vector<ListenerEvent> events_;
    std::uint64_t dropped_ = 0;
    bool shut_ = false;
};

bool Listener::State::receive_sealed(const Datagram& datagram, Instant now) {
    const auto found = peers_.find(connection_id_of(datagram.bytes));
    if (found == peers_.end()) {
        return false;
    }
    Peer& peer = found->second;
    const Connection::Accepted accepted = peer.connection.receive(datagram.bytes, now);
    if (accepted == Connection::Accepted::Rejected) {
        return false;
    }
    peer.heard = true;
    peer.path.observe(datagram, accepted, peer.connection);
    for (Message& message : peer.connection.take_messages()) {
        if (peer.id && ++peer.unpolled > most_messages_between_polls) {
            peer.connection.close(reason_for(CloseCause::Overflow));
        } else if (peer.id) {
            events_.emplace_back(Received{*peer.id, std::move(message.bytes), message.delivery});
        } else if (message.delivery == Delivery::Reliable &&
                   !std::exchange(peer.proof_seen, true)) {
            take_proof(peer, message);
        }
    }
    report_if_closed(peer);
    return true;
}

bool Listener::State::receive_plain(const Datagram& datagram, Instant now) {
    const auto packet = decode_plain(datagram.bytes);
    if (!packet || !is_question(*packet) || shut_ || questions_.size() >= most_waiting_answers) {
        return false;
    }
    questions_.push_back({*packet, datagram.address, datagram.local, now});
    return true;
}

void Listener::State::take_proof(Peer& peer, const Message& message) {
    const auto proof = decode_proof(message.bytes);
    const Bytes signed_bytes =
        transcript(Perspective::Client, config_.protocol, peer.offer, peer.accept);
    if (!proof || !is_signed_by(proof->client, signed_bytes, proof->signature)) {
        peer.connection.close(reason_for(CloseCause::Violation));
    } else if (open_.size() >= std::min(config_.max_connections, most_open)) {
        peer.connection.close(reason_for(CloseCause::Full));
    } else {
        peer.id = ConnectionId{++last_id_};
        open_.emplace(*peer.id, &peer);
        events_.emplace_back(Opened{*peer.id, proof->client, peer.path.address()});
    }
}

void Listener::State::report_if_closed(Peer& peer) {
    if (peer.id && peer.connection.close_reason()) {
        events_.emplace_back(Closed{*peer.id, *peer.connection.close_reason()});
        open_.erase(*peer.id);
        peer.id.reset();
    }
}

void Listener::State::close(Peer& peer, std::uint8_t code, std::string_view text) {
    peer.connection.close({CloseCause::Local, code, std::string(text)});
    if (const auto id = std::exchange(peer.id, std::nullopt)) {
        open_.erase(*id);
        std::erase_if(events_, [&](const ListenerEvent& event) {
            return std::visit([](const auto& any) { return any.id; }, event) == *id;
        });
    }
}

std::optional<PlainPacket> Listener::State::answer(const Question& question, Instant now) {
    using Answer = std::optional<PlainPacket>;
    const AckDelay ack_delay = to_ack_delay(now - question.arrived);
    return std::visit(
        Overloaded{
            [&](const Initial& hello) -> Answer {
                if (hello.version != wire_version || hello.protocol != config_.protocol) {
                    return Mismatch{hello.attempt};
                }
                return cookies_.issue(question.address, hello.attempt, question.arrived);
            },
            [&](const ConnectRequest& request) { return admit(request, question); },
            [&](const AskSummary& ask) { return board_.answer(ask, ack_delay); },
            [&](const AskPage& ask) { return board_.answer(ask, ack_delay, now); },
            [](const auto&) { return Answer{}; },
        },
        question.packet);
}

std::optional<PlainPacket> Listener::State::admit(const ConnectRequest& request,
                                                  const Question& question) {
    if (!cookies_.is_valid(request.cookie, question.address, question.arrived)) {
        ++dropped_;
        return std::nullopt;
    }
    for (const auto& [connection_id, peer] : peers_) {
        if (peer.offer == request.offer && peer.accept.attempt == request.cookie.attempt) {
            return peer.accept;
        }
    }
    if (!make_room(question.address, question.arrived)) {
        return std::nullopt;
    }
    const KeyExchange exchange;
    const auto keys = exchange.agree(Perspective::Server, request.offer);
    if (!keys) {
        ++dropped_;
        return std::nullopt;
    }
    Accept accept{request.cookie.attempt, free_connection_id(), exchange.offer(),
                  identity_.public_key()};
    accept.signature =
        identity_.sign(transcript(Perspective::Server, config_.protocol, request.offer, accept));
    peers_.emplace(accept.connection_id,
                   Peer{Connection(Perspective::Server, *keys, accept.connection_id,
                                   question.arrived, initial_sequence),
                        NetworkPath(question.address, question.local), request.offer, accept,
                        question.arrived});
    return accept;
}

/// A limit for each address would lock out a classroom, so nothing is limited until the table is
/// full. Then the household that has the most gives up its oldest. But a client whose handshake is
/// dropped cannot know it, so that household's own newcomers are made to call again instead.
bool Listener::State::make_room(const Address& newcomer, Instant now) {
    if (peers_.size() - open_.size() < most_in_passing) {
        return true;
    }
    std::map<Address, std::vector<const Peer*>> households;
    for (const auto& [connection_id, peer] : peers_) {
        if (!peer.id) {
            households[household_of(peer.path.address())].push_back(&peer);
        }
    }
    const auto& crowd =
        std::max_element(households.begin(), households.end(), [](const auto& a, const auto& b) {
            return a.second.size() < b.second.size();
        })->second;
    const Peer* const oldest = *std::min_element(
        crowd.begin(), crowd.end(), [](auto* a, auto* b) { return a->accepted < b->accepted; });
    // A small lead is chance: in an honest rush, some households are two or three people.
    constexpr std::size_t unfair_lead = 16;
    const bool fairer = households[household_of(newcomer)].size() + unfair_lead < crowd.size();
    if (!fairer && now - oldest->accepted < handshake_grace) {
        return false;
    }
    peers_.erase(std::uint32_t{oldest->accept.connection_id});
    return true;
}

std::uint32_t Listener::State::free_connection_id() {
    for (;;) {
        const std::uint32_t connection_id =
            connection_id_for(next_serial_++ % serial_count, id_secret_);
        if (!peers_.contains(connection_id)) {
            return connection_id;
        }
    }
}

Listener::Listener(const Identity& identity, const ListenerConfig& config)
    : state_(std::make_unique<State>(identity, config)) {}
Listener::~Listener() = default;
Listener::Listener(Listener&&) noexcept = default;
Listener& Listener::operator=(Listener&&) noexcept = default;

void Listener::receive(const Datagram& datagram, Instant now) {
    const bool taken = is_sealed(datagram.bytes, Perspective::Client)
                           ? state_->receive_sealed(datagram, now)
                           : state_->receive_plain(datagram, now);
    state_->dropped_ += taken ? 0 : 1;
}

std::vector<ListenerEvent> Listener::poll_events() {
    for (const auto& [id, peer] : state_->open_) {
        peer->unpolled = 0;
    }
    return std::exchange(state_->events_, {});
}

void Listener::send(ConnectionId id, Delivery delivery, ByteView bytes) {
    if (Peer* const peer = state_->find(id)) {
        peer->connection.send(delivery, bytes);
    }
}

void Listener::close(ConnectionId id, std::uint8_t code, std::string_view text) {
    if (Peer* const peer = state_->find(id)) {
        state_->close(*peer, code, text);
    }
}

void Listener::shut_down(std::uint8_t code, std::string_view text) {
    state_->shut_ = true;
    state_->questions_.clear();
    for (auto& [connection_id, peer] : state_->peers_) {
        state_->close(peer, code, text);
    }
}

std::vector<Datagram> Listener::flush(Instant now) {
    std::vector<Datagram> out;
    out.reserve(state_->peers_.size());
    for (auto& [connection_id, peer] : state_->peers_) {
        if (peer.heard) {
            peer.path.flush(peer.connection, now, out);
            state_->report_if_closed(peer);
        }
    }
    std::erase_if(state_->peers_, [&](const auto& entry) {
        const Peer& peer = entry.second;
        return peer.connection.finished() || (!peer.heard && state_->shut_) ||
               (peer.unproven() && now - peer.accepted >= silence_timeout);
    });
    for (const Question& question : std::exchange(state_->questions_, {})) {
        if (const auto answer = state_->answer(question, now)) {
            out.push_back({question.address, encode(*answer), question.local});
        }
    }
    return out;
}

void Listener::set_status(StatusPayload advert) {
    state_->board_.post(std::move(advert));
}

std::optional<ConnectionStats> Listener::stats(ConnectionId id) const {
    const Peer* const peer = state_->find(id);
    return peer != nullptr ? std::optional(peer->connection.stats()) : std::nullopt;
}

std::optional<Address> Listener::address(ConnectionId id) const {
    const Peer* const peer = state_->find(id);
    return peer != nullptr ? std::optional(peer->path.address()) : std::nullopt;
}

bool Listener::idle() const {
    return state_->peers_.empty() && state_->questions_.empty() && state_->events_.empty();
}

std::uint64_t Listener::dropped() const {
    return state_->dropped_;
}

PacketFilter Listener::packet_filter() const {
    return PacketFilter(state_->id_secret_);
}

} // namespace mazewars::net
