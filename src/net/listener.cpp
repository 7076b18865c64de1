#include "mazewars/net/listener.hpp"

#include "mazewars/base/overloaded.hpp"
#include "net/cookies.hpp"
#include "net/route.hpp"
#include "net/status_board.hpp"

#include <map>

namespace mazewars::net {
namespace {

/// A label is a serial number, then as many bits that only this listener can derive from it.
constexpr int serial_bits = 12;
constexpr std::uint32_t serial_count = 1U << serial_bits;

constexpr std::size_t most_open = 1024;
/// Connections that are opening or closing.
constexpr std::size_t most_in_passing = 256;
/// An honest client has finished its handshake by then.
constexpr Duration handshake_grace = 3s;
constexpr std::size_t most_waiting_answers = 1024;
constexpr std::size_t most_messages_between_polls = 1024;

std::uint32_t label_for(std::uint32_t serial, const Sieve::Secret& secret) {
    const std::array bytes{static_cast<std::uint8_t>(serial >> 8),
                           static_cast<std::uint8_t>(serial)};
    return serial << serial_bits |
           static_cast<std::uint32_t>(short_hash(bytes, secret) % serial_count);
}

} // namespace

/// A client whose address is verified.
struct Peer {
    Connection connection;
    Route route;
    Key offer{};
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
    Plain packet;
    Address address;
    Address local;
    Instant arrived;
};

Sender Sieve::classify(ByteView datagram) const {
    if (is_sealed(datagram, Side::Client)) {
        const std::uint32_t label = label_of(datagram);
        return label == label_for(label >> serial_bits, secret_) ? Sender::Known : Sender::Junk;
    }
    const auto packet = decode_plain(datagram);
    return packet && is_question(*packet) ? Sender::Stranger : Sender::Junk;
}

class Listener::State {
public:
    State(const Identity& identity, const ListenerConfig& config)
        : identity_(identity), config_(config), board_(config.protocol) {
        fill_random(label_secret_);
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

    std::optional<Plain> answer(const Question& question, Instant now);
    std::optional<Plain> admit(const Request& request, const Question& question);
    bool make_room(const Address& newcomer, Instant now);
    std::uint32_t free_label();

    Identity identity_;
    ListenerConfig config_;
    CookieJar cookies_;
    Sieve::Secret label_secret_{};
    StatusBoard board_;

    /// By label, which is the order of their serial numbers.
    std::map<std::uint32_t, Peer> peers_;
    std::map<ConnectionId, Peer*> open_;
    std::uint32_t next_serial_ = static_cast<std::uint32_t>(config_.first_number);
    std::uint64_t last_id_ = 0;

    std::vector<Question> questions_;
    std::vector<ListenerEvent> events_;
    std::uint64_t dropped_ = 0;
    bool shut_ = false;
};

bool Listener::State::receive_sealed(const Datagram& datagram, Instant now) {
    const auto found = peers_.find(label_of(datagram.bytes));
    if (found == peers_.end()) {
        return false;
    }
    Peer& peer = found->second;
    const Connection::Receipt receipt = peer.connection.receive(datagram.bytes, now);
    if (receipt == Connection::Receipt::Rejected) {
        return false;
    }
    peer.heard = true;
    peer.route.observe(datagram, receipt, peer.connection);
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
    const Bytes signed_bytes = transcript(Side::Client, config_.protocol, peer.offer, peer.accept);
    if (!proof || !is_signed_by(proof->client, signed_bytes, proof->signature)) {
        peer.connection.close(reason_for(CloseCause::Violation));
    } else if (open_.size() >= std::min(config_.max_connections, most_open)) {
        peer.connection.close(reason_for(CloseCause::Full));
    } else {
        peer.id = ConnectionId{++last_id_};
        open_.emplace(*peer.id, &peer);
        events_.emplace_back(Opened{*peer.id, proof->client, peer.route.address()});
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

std::optional<Plain> Listener::State::answer(const Question& question, Instant now) {
    using Answer = std::optional<Plain>;
    const Held held = to_held(now - question.arrived);
    return std::visit(
        Overloaded{
            [&](const Hello& hello) -> Answer {
                if (hello.version != wire_version || hello.protocol != config_.protocol) {
                    return Mismatch{hello.attempt};
                }
                return cookies_.issue(question.address, hello.attempt, question.arrived);
            },
            [&](const Request& request) { return admit(request, question); },
            [&](const AskSummary& ask) { return board_.answer(ask, held); },
            [&](const AskPage& ask) { return board_.answer(ask, held, now); },
            [](const auto&) { return Answer{}; },
        },
        question.packet);
}

std::optional<Plain> Listener::State::admit(const Request& request, const Question& question) {
    if (!cookies_.is_valid(request.cookie, question.address, question.arrived)) {
        ++dropped_;
        return std::nullopt;
    }
    for (const auto& [label, peer] : peers_) {
        if (peer.offer == request.offer && peer.accept.attempt == request.cookie.attempt) {
            return peer.accept;
        }
    }
    if (!make_room(question.address, question.arrived)) {
        return std::nullopt;
    }
    const KeyExchange exchange;
    const auto keys = exchange.agree(Side::Server, request.offer);
    if (!keys) {
        ++dropped_;
        return std::nullopt;
    }
    Accept accept{request.cookie.attempt, free_label(), exchange.offer(), identity_.public_key()};
    accept.signature =
        identity_.sign(transcript(Side::Server, config_.protocol, request.offer, accept));
    peers_.emplace(
        accept.label,
        Peer{Connection(Side::Server, *keys, accept.label, question.arrived, config_.first_number),
             Route(question.address, question.local), request.offer, accept, question.arrived});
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
    for (const auto& [label, peer] : peers_) {
        if (!peer.id) {
            households[household_of(peer.route.address())].push_back(&peer);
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
    peers_.erase(std::uint32_t{oldest->accept.label});
    return true;
}

std::uint32_t Listener::State::free_label() {
    for (;;) {
        const std::uint32_t label = label_for(next_serial_++ % serial_count, label_secret_);
        if (!peers_.contains(label)) {
            return label;
        }
    }
}

Listener::Listener(const Identity& identity, const ListenerConfig& config)
    : state_(std::make_unique<State>(identity, config)) {}
Listener::~Listener() = default;
Listener::Listener(Listener&&) noexcept = default;
Listener& Listener::operator=(Listener&&) noexcept = default;

void Listener::receive(const Datagram& datagram, Instant now) {
    const bool taken = is_sealed(datagram.bytes, Side::Client)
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
    for (auto& [label, peer] : state_->peers_) {
        state_->close(peer, code, text);
    }
}

std::vector<Datagram> Listener::flush(Instant now) {
    std::vector<Datagram> out;
    out.reserve(state_->peers_.size());
    for (auto& [label, peer] : state_->peers_) {
        if (peer.heard) {
            peer.route.flush(peer.connection, now, out);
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

void Listener::set_status(Advert advert) {
    state_->board_.post(std::move(advert));
}

std::optional<ConnectionStats> Listener::stats(ConnectionId id) const {
    const Peer* const peer = state_->find(id);
    return peer != nullptr ? std::optional(peer->connection.stats()) : std::nullopt;
}

std::optional<Address> Listener::address(ConnectionId id) const {
    const Peer* const peer = state_->find(id);
    return peer != nullptr ? std::optional(peer->route.address()) : std::nullopt;
}

bool Listener::idle() const {
    return state_->peers_.empty() && state_->questions_.empty() && state_->events_.empty();
}

std::uint64_t Listener::dropped() const {
    return state_->dropped_;
}

Sieve Listener::sieve() const {
    return Sieve(state_->label_secret_);
}

} // namespace mazewars::net
