#include "net/listener.hpp"

#include "mazewars/base/overloaded.hpp"

namespace mazewars::net {
namespace {

/// A connection id is a 12-bit serial number followed by 12 bits of its keyed hash. `PacketFilter`
/// can therefore reject most forged ids without access to the connection table.
constexpr int serial_bits = 12;
constexpr std::uint32_t serial_count = 1U << serial_bits;

constexpr std::size_t max_open_connections = 1024;
/// Limits the connections that are not open: those in the handshake and those that are closing.
constexpr std::size_t max_half_open = 256;
/// Time enough to complete a handshake. After it, a half-open connection may be evicted.
constexpr Duration handshake_grace = 3s;
constexpr std::size_t max_pending_requests = 1024;

std::uint32_t connection_id_for(std::uint32_t serial, const PacketFilter::Secret& secret) {
    const std::array bytes{static_cast<std::uint8_t>(serial >> 8),
                           static_cast<std::uint8_t>(serial)};
    return serial << serial_bits |
           static_cast<std::uint32_t>(short_hash(bytes, secret) % serial_count);
}

} // namespace

PacketClass PacketFilter::classify(ByteView datagram) const {
    if (is_sealed(datagram, Perspective::Client)) {
        const std::uint32_t connection_id = connection_id_of(datagram);
        return connection_id == connection_id_for(connection_id >> serial_bits, secret_)
                   ? PacketClass::Connected
                   : PacketClass::Invalid;
    }
    const auto packet = decode_plain(datagram);
    return packet && is_request(*packet) ? PacketClass::Unconnected : PacketClass::Invalid;
}

Listener::Listener(const Identity& identity, const EndpointConfig& config)
    : identity_(identity), config_(config), status_(config.protocol),
      shut_down_(config.max_incoming == 0) {
    fill_random(id_secret_);
}

bool Listener::receive_sealed(const Datagram& datagram, Instant now) {
    const auto found = peers_.find(connection_id_of(datagram.bytes));
    if (found == peers_.end()) {
        return false;
    }
    Peer& peer = found->second;
    const Connection::Accepted accepted = peer.connection.receive(datagram.bytes, now);
    if (accepted == Connection::Accepted::Rejected) {
        return false;
    }
    peer.keys_confirmed = true;
    peer.path.observe(datagram, accepted, peer.connection);
    deliver(peer, peer.connection.take_messages());
    report_if_closed(peer);
    return true;
}

void Listener::deliver(Peer& peer, std::vector<Message> messages) {
    for (Message& message : messages) {
        if (peer.id) {
            events_.emplace_back(Received{*peer.id, std::move(message.bytes), message.delivery});
        } else if (message.delivery == Delivery::Reliable && !std::exchange(peer.auth_seen, true)) {
            authenticate_client(peer, message);
        }
    }
}

bool Listener::receive_plain(const Datagram& datagram, Instant now) {
    const auto packet = decode_plain(datagram.bytes);
    if (!packet || !is_request(*packet) || shut_down_ || requests_.size() >= max_pending_requests) {
        return false;
    }
    requests_.push_back({*packet, datagram.address, datagram.local, now});
    return true;
}

void Listener::authenticate_client(Peer& peer, const Message& message) {
    const auto auth = decode_client_auth(message.bytes);
    const Bytes signed_bytes =
        transcript(Perspective::Client, config_.protocol, peer.ephemeral_key, peer.accept);
    if (!auth || !is_signed_by(auth->client, signed_bytes, auth->signature)) {
        peer.connection.close(reason_for(CloseCause::Violation));
    } else if (open_.size() >= std::min(config_.max_incoming, max_open_connections)) {
        peer.connection.close(reason_for(CloseCause::Full));
    } else {
        peer.id = ConnectionHandle{++last_id_};
        open_.emplace(*peer.id, &peer);
        events_.emplace_back(Opened{*peer.id, auth->client, peer.path.address()});
    }
}

void Listener::report_if_closed(Peer& peer) {
    if (peer.id && peer.connection.close_reason()) {
        events_.emplace_back(Closed{*peer.id, *peer.connection.close_reason()});
        open_.erase(*peer.id);
        peer.id.reset();
    }
}

void Listener::close(Peer& peer, std::uint8_t code, std::string_view text) {
    peer.connection.close({CloseCause::Local, code, std::string(text)});
    if (const auto id = std::exchange(peer.id, std::nullopt)) {
        open_.erase(*id);
        std::erase_if(events_, [&](const Event& event) {
            return std::visit([](const auto& any) { return any.id; }, event) == *id;
        });
    }
}

std::optional<PlaintextPacket> Listener::reply_to(const PendingRequest& pending, Instant now) {
    using Reply = std::optional<PlaintextPacket>;
    const AckDelay ack_delay = to_ack_delay(now - pending.arrived);
    return std::visit(
        Overloaded{
            [&](const Initial& initial) -> Reply {
                if (initial.version != wire_version || initial.protocol != config_.protocol) {
                    return VersionMismatch{initial.attempt};
                }
                return cookies_.issue(pending.address, pending.local, initial.attempt,
                                      pending.arrived);
            },
            [&](const ConnectRequest& request) { return admit(request, pending); },
            [&](const SummaryRequest& request) { return status_.reply_to(request, ack_delay); },
            [&](const PageRequest& request) { return status_.reply_to(request, ack_delay, now); },
            [](const auto&) { return Reply{}; },
        },
        pending.packet);
}

std::optional<PlaintextPacket> Listener::admit(const ConnectRequest& request,
                                               const PendingRequest& pending) {
    if (!cookies_.is_valid(request.cookie, pending.address, pending.local, pending.arrived)) {
        ++refused_;
        return std::nullopt;
    }
    // A retransmitted request gets the same `Accept` again.
    for (const auto& [connection_id, peer] : peers_) {
        if (peer.ephemeral_key == request.ephemeral_key &&
            peer.accept.attempt == request.cookie.attempt) {
            return peer.accept;
        }
    }
    if (!make_room(pending.address, pending.arrived)) {
        return std::nullopt;
    }
    const KeyExchange exchange;
    const auto keys = exchange.agree(Perspective::Server, request.ephemeral_key);
    if (!keys) {
        ++refused_;
        return std::nullopt;
    }
    Accept accept{request.cookie.attempt, allocate_connection_id(), exchange.public_key(),
                  identity_.public_key()};
    accept.signature = identity_.sign(
        transcript(Perspective::Server, config_.protocol, request.ephemeral_key, accept));
    peers_.emplace(accept.connection_id,
                   Peer{Connection(Perspective::Server, *keys, accept.connection_id,
                                   pending.arrived, initial_sequence),
                        NetworkPath(pending.address, pending.local), request.ephemeral_key, accept,
                        pending.arrived});
    return accept;
}

/// Makes room for one more half-open connection, or returns false to ignore the request, which the
/// client then retransmits.
///
/// There is no fixed limit per address, since a whole classroom may share one NAT. When the table
/// is full, the oldest entry of the source prefix (`source_prefix_of`) with the most entries is
/// evicted. An evicted client is not told and cannot recover, so this happens only if the entry is
/// past `handshake_grace`, or if its prefix has far more entries than that of `source`.
bool Listener::make_room(const Address& source, Instant now) {
    if (peers_.size() - open_.size() < max_half_open) {
        return true;
    }
    std::map<Address, std::vector<const Peer*>> by_prefix;
    for (const auto& [connection_id, peer] : peers_) {
        if (!peer.id) {
            by_prefix[source_prefix_of(peer.path.address())].push_back(&peer);
        }
    }
    const auto& largest =
        std::max_element(by_prefix.begin(), by_prefix.end(), [](const auto& a, const auto& b) {
            return a.second.size() < b.second.size();
        })->second;
    const Peer* const oldest = *std::min_element(
        largest.begin(), largest.end(), [](auto* a, auto* b) { return a->accepted < b->accepted; });
    // Small differences are normal: when many join at once, a few of them share an address.
    constexpr std::size_t eviction_margin = 16;
    const bool over_share =
        by_prefix[source_prefix_of(source)].size() + eviction_margin < largest.size();
    if (!over_share && now - oldest->accepted < handshake_grace) {
        return false;
    }
    peers_.erase(std::uint32_t{oldest->accept.connection_id});
    return true;
}

std::uint32_t Listener::allocate_connection_id() {
    for (;;) {
        const std::uint32_t connection_id =
            connection_id_for(next_serial_++ % serial_count, id_secret_);
        if (!peers_.contains(connection_id)) {
            return connection_id;
        }
    }
}

bool Listener::receive(const Datagram& datagram, Instant now) {
    return is_sealed(datagram.bytes, Perspective::Client) ? receive_sealed(datagram, now)
                                                          : receive_plain(datagram, now);
}

std::vector<Event> Listener::poll_events() {
    for (const auto& [id, peer] : open_) {
        deliver(*peer, peer->connection.poll_messages());
    }
    return std::exchange(events_, {});
}

void Listener::send(ConnectionHandle id, Delivery delivery, ByteView bytes) {
    if (Peer* const peer = find(id)) {
        peer->connection.send(delivery, bytes);
    }
}

void Listener::close(ConnectionHandle id, std::uint8_t code, std::string_view text) {
    if (Peer* const peer = find(id)) {
        close(*peer, code, text);
    }
}

void Listener::shut_down(std::uint8_t code, std::string_view text) {
    shut_down_ = true;
    requests_.clear();
    for (auto& [connection_id, peer] : peers_) {
        close(peer, code, text);
    }
}

std::vector<Datagram> Listener::flush(Instant now) {
    std::vector<Datagram> out;
    out.reserve(peers_.size());
    for (auto& [connection_id, peer] : peers_) {
        if (peer.keys_confirmed) {
            peer.path.flush(peer.connection, now, out);
            report_if_closed(peer);
        }
    }
    std::erase_if(peers_, [&](const auto& entry) {
        const Peer& peer = entry.second;
        return peer.connection.finished() || (!peer.keys_confirmed && shut_down_) ||
               (peer.awaiting_auth() && now - peer.accepted >= idle_timeout);
    });
    for (const PendingRequest& pending : std::exchange(requests_, {})) {
        if (const auto reply = reply_to(pending, now)) {
            out.push_back({pending.address, encode(*reply), pending.local});
        }
    }
    return out;
}

void Listener::set_status(StatusPayload payload) {
    status_.set_payload(std::move(payload));
}

const Connection* Listener::connection(ConnectionHandle id) const {
    const Peer* const peer = find(id);
    return peer != nullptr ? &peer->connection : nullptr;
}

Instant Listener::next_flush(Instant last_flush) const {
    Instant next = Instant::max();
    for (const auto& [id, peer] : open_) {
        next = std::min(next, peer->connection.next_flush(last_flush));
    }
    return next;
}

std::optional<Address> Listener::address(ConnectionHandle id) const {
    const Peer* const peer = find(id);
    return peer != nullptr ? std::optional(peer->path.address()) : std::nullopt;
}

bool Listener::idle() const {
    return peers_.empty() && requests_.empty() && events_.empty();
}

PacketFilter Listener::packet_filter() const {
    return PacketFilter(id_secret_);
}

} // namespace mazewars::net
