#include "mazewars/online/rendezvous_service.hpp"

#include "mazewars/base/overloaded.hpp"
#include "mazewars/base/rate_limiter.hpp"
#include "mazewars/net/address_hash.hpp"
#include "mazewars/net/packet_filter.hpp"
#include "mazewars/net/secrets.hpp"
#include "mazewars/net/status.hpp"
#include "online/rendezvous_protocol.hpp"

#include <map>

namespace mazewars::online {

using net::ConnectionHandle;

class RendezvousService::State {
public:
    explicit State(const net::Identity& identity)
        : endpoint(identity, {rendezvous_protocol, max_connections}) {}

    [[nodiscard]] bool within_handshake_limit(const net::Datagram& datagram, Instant now);
    void take_events(Instant now);
    void close_idle(Instant now);
    [[nodiscard]] Load load() const;

    net::Endpoint endpoint;

private:
    static constexpr RateLimiter relay_limit{2 * relay_bytes_per_second,
                                             Duration(1s) / relay_bytes_per_second};

    struct Game {
        ConnectionHandle host{};
        std::uint16_t mapped_port = 0;
        net::ProtocolId protocol = 0;
        Bytes listing;
        /// By slot.
        std::vector<std::optional<ConnectionHandle>> guests;
    };

    /// A host if it has a game and no slot, a guest if it has both.
    struct Peer {
        net::PublicKey key;
        net::Address prefix;
        Instant active_at;
        std::optional<GameId> game;
        std::optional<std::uint8_t> slot;
        RateLimiter requests{4, 1s};
        RateLimiter to_host = relay_limit;
        RateLimiter to_guest = relay_limit;

        [[nodiscard]] bool is_host() const { return game && !slot; }
    };

    void admit(const net::Opened& opened, Instant now);
    void handle(const net::Received& received, Instant now);
    Status take_registration(ConnectionHandle id, Peer& peer, const Register& request);
    Status introduce(ConnectionHandle id, Peer& peer, const Lookup& request);
    void list_games(ConnectionHandle id);
    void relay(Peer& sender, const Relayed& message, Instant now);
    /// Closes the connection, if it is open still, and those of a host's guests.
    void remove(ConnectionHandle id, std::string_view why);

    net::PacketFilter filter_ = endpoint.packet_filter();
    /// By a salted hash of the sender's prefix, so that no memory is spent on any one.
    std::vector<RateLimiter> handshakes_{
        4096,
        RateLimiter(4 * max_connections_per_address, Duration(1s) / handshake_packets_per_second)};
    std::uint64_t salt_ = fresh_seed();

    std::map<ConnectionHandle, Peer> peers_;
    std::map<GameId, Game> games_;
    Instant next_idle_check_;
    Load totals_;
};

/// A handshake costs far more than a relayed datagram, so no one address may flood with them.
bool RendezvousService::State::within_handshake_limit(const net::Datagram& datagram, Instant now) {
    if (filter_.classify(datagram.bytes) != net::PacketClass::Unconnected ||
        datagram.address.is_loopback()) {
        return true;
    }
    const std::uint64_t hash = salted_hash(source_prefix_of(datagram.address), salt_);
    return handshakes_[hash % handshakes_.size()].spend(now);
}

void RendezvousService::State::take_events(Instant now) {
    for (const net::Event& event : endpoint.poll_events()) {
        std::visit(Overloaded{[&](const net::Opened& opened) { admit(opened, now); },
                              [&](const net::Received& received) { handle(received, now); },
                              [&](const net::Closed& closed) { remove(closed.id, {}); }},
                   event);
    }
}

void RendezvousService::State::admit(const net::Opened& opened, Instant now) {
    const net::Address prefix = source_prefix_of(opened.address);
    const auto neighbours = std::ranges::count_if(
        peers_, [&](const auto& entry) { return entry.second.prefix == prefix; });
    if (neighbours >= max_connections_per_address && !prefix.is_loopback()) {
        endpoint.close(opened.id, 0, "it has too many connections from your address");
    } else {
        peers_.emplace(opened.id, Peer{opened.key, prefix, now});
    }
}

void RendezvousService::State::handle(const net::Received& received, Instant now) {
    const auto found = peers_.find(received.id);
    if (found == peers_.end()) {
        return;
    }
    Peer& peer = found->second;
    const std::optional<RendezvousMessage> message = decode_rendezvous(received.bytes);
    if (const auto* relayed = message ? std::get_if<Relayed>(&*message) : nullptr) {
        relay(peer, *relayed, now);
        return;
    }
    if (!message || !peer.requests.spend(now)) {
        remove(received.id, message ? "it was asked too often" : "it did not understand");
        return;
    }
    const Status done = std::visit(
        Overloaded{
            [&](const Register& request) { return take_registration(received.id, peer, request); },
            [&](const Lookup& request) { return introduce(received.id, peer, request); },
            [&](const ListGames&) {
                list_games(received.id);
                return Status{};
            },
            [](const auto&) -> Status { return fail("it did not understand"); }},
        *message);
    if (!done) {
        remove(received.id, done.error().message);
    }
}

Status RendezvousService::State::take_registration(ConnectionHandle id, Peer& peer,
                                                   const Register& request) {
    const GameId name = GameId::of(peer.key, request.port);
    if (peer.slot || peer.game.value_or(name) != name ||
        request.tail.size() > net::max_summary_bytes) {
        return fail("it did not understand");
    }
    if (!peer.game) {
        // The same key and port: the host has restarted, or its address has changed.
        if (const auto earlier = games_.find(name); earlier != games_.end()) {
            remove(earlier->second.host,
                   "another server has the same key and port, so give one another port");
        }
        peer.game = name;
        send(endpoint, id, Registered{});
    }
    Game& game = games_[name];
    game.host = id;
    game.mapped_port = request.mapped_port;
    game.protocol = request.protocol;
    game.listing.assign(request.tail.begin(), request.tail.end());
    return {};
}

Status RendezvousService::State::introduce(ConnectionHandle id, Peer& peer, const Lookup& request) {
    if (peer.is_host() || peer.game.value_or(request.game) != request.game) {
        return fail("it did not understand");
    }
    const auto found = games_.find(request.game);
    const auto host = found != games_.end() ? endpoint.address(found->second.host) : std::nullopt;
    const auto guest = endpoint.address(id);
    if (!host || !guest) {
        return fail("that game is not there now");
    }
    Game& game = found->second;
    if (!peer.slot) {
        const auto slot = static_cast<std::size_t>(
            std::ranges::find(game.guests, std::optional<ConnectionHandle>()) -
            game.guests.begin());
        if (slot == max_guests_per_game) {
            return fail("that game has all the guests that it allows");
        }
        game.guests.resize(std::max(game.guests.size(), slot + 1));
        game.guests[slot] = id;
        peer.game = request.game;
        peer.slot = static_cast<std::uint8_t>(slot);
    }
    Introduction to_host{*peer.slot, *guest, request.mapped_port};
    net::fill_random(to_host.token);
    send(endpoint, game.host, to_host);
    send(endpoint, id, Introduction{0, *host, game.mapped_port, to_host.token});
    return {};
}

void RendezvousService::State::list_games(ConnectionHandle id) {
    std::size_t count = 0;
    for (const auto& [name, game] : games_) {
        if (!game.listing.empty() && count++ < max_listed_games) {
            send(endpoint, id, GameListed{name, game.protocol, game.listing});
        }
    }
    send(endpoint, id, ListEnded{});
}

void RendezvousService::State::relay(Peer& sender, const Relayed& message, Instant now) {
    if (!sender.game) {
        return;
    }
    const Game& game = games_.at(*sender.game);
    const bool from_host = sender.is_host();
    const std::uint8_t slot = sender.slot.value_or(message.slot);
    if (slot >= game.guests.size() || !game.guests[slot]) {
        return;
    }
    Peer& guest = peers_.at(*game.guests[slot]);
    sender.active_at = now;
    const auto cost = static_cast<int>(message.tail.size() + net::ip_udp_header_bytes);
    if (!(from_host ? guest.to_guest : guest.to_host).spend(now, cost)) {
        ++totals_.over_rate;
        return;
    }
    ++totals_.relayed;
    send(endpoint, from_host ? *game.guests[slot] : game.host, Relayed{slot, message.tail});
}

void RendezvousService::State::remove(ConnectionHandle id, std::string_view why) {
    endpoint.close(id, 0, why);
    const auto node = peers_.extract(id);
    if (!node || !node.mapped().game) {
        return;
    }
    const Peer& peer = node.mapped();
    if (peer.slot) {
        games_.at(*peer.game).guests[*peer.slot].reset();
        return;
    }
    const auto game = games_.extract(*peer.game);
    for (const std::optional<ConnectionHandle>& guest : game.mapped().guests) {
        if (guest) {
            endpoint.close(*guest, 0, "that game is not there now");
            peers_.erase(*guest);
        }
    }
}

void RendezvousService::State::close_idle(Instant now) {
    if (now < next_idle_check_) {
        return;
    }
    next_idle_check_ = now + 1s;
    std::vector<ConnectionHandle> idle;
    for (const auto& [id, peer] : peers_) {
        if (!peer.is_host() && now - peer.active_at >= guest_idle_timeout) {
            idle.push_back(id);
        }
    }
    for (const ConnectionHandle id : idle) {
        remove(id, "it was not being used");
    }
}

RendezvousService::Load RendezvousService::State::load() const {
    Load load = totals_;
    load.games = games_.size();
    load.guests = static_cast<std::size_t>(std::ranges::count_if(
        peers_, [](const auto& entry) { return entry.second.slot.has_value(); }));
    return load;
}

RendezvousService::RendezvousService(const net::Identity& identity)
    : state_(std::make_unique<State>(identity)) {}
RendezvousService::~RendezvousService() = default;
RendezvousService::RendezvousService(RendezvousService&&) noexcept = default;
RendezvousService& RendezvousService::operator=(RendezvousService&&) noexcept = default;

void RendezvousService::receive(const net::Datagram& datagram, Instant arrived) {
    if (state_->within_handshake_limit(datagram, arrived)) {
        state_->endpoint.receive(datagram, arrived);
    }
}

std::vector<net::Datagram> RendezvousService::update(Instant now) {
    state_->take_events(now);
    state_->close_idle(now);
    return state_->endpoint.flush(now);
}

void RendezvousService::shut_down() {
    state_->endpoint.shut_down(0, "it is stopping");
}

bool RendezvousService::idle() const {
    return state_->endpoint.idle();
}

RendezvousService::Load RendezvousService::load() const {
    return state_->load();
}

} // namespace mazewars::online
