#include "mazewars/net/endpoint.hpp"

#include "net/dialer.hpp"
#include "net/listener.hpp"

namespace mazewars::net {

/// The `Listener` has the connections that were accepted, and each one opened here has a `Dialer`.
struct Endpoint::State {
    struct Outgoing {
        Dialer dialer;
        bool opening_reported = false;
        /// Cleared by `Closed` or `close`. The dialer stays for as long as it has more to send.
        bool in_use = true;
    };

    [[nodiscard]] Dialer* dialer(ConnectionHandle id) {
        const auto found = outgoing.find(id);
        return found != outgoing.end() && found->second.in_use ? &found->second.dialer : nullptr;
    }

    /// Null unless it is open.
    [[nodiscard]] const Connection* connection(ConnectionHandle id) {
        const Dialer* const own = dialer(id);
        return own != nullptr ? own->connection() : listener.connection(id);
    }

    bool receive_outgoing(const Datagram& datagram, Instant now);
    static void report(ConnectionHandle id, Outgoing& connection, std::vector<Event>& events);

    Identity identity;
    ProtocolId protocol;
    Listener listener;
    std::map<ConnectionHandle, Outgoing> outgoing;
    /// Far above any handle of the listener's.
    std::uint64_t last_handle = std::uint64_t{1} << 63;
    std::uint64_t dropped = 0;
    Instant last_flush;
};

/// An accepting end's packets carry no connection id. Their source narrows down whose they are, and
/// the keys decide.
bool Endpoint::State::receive_outgoing(const Datagram& datagram, Instant now) {
    return std::ranges::any_of(
        outgoing, [&](auto& entry) { return entry.second.dialer.receive(datagram, now); });
}

void Endpoint::State::report(ConnectionHandle id, Outgoing& connection,
                             std::vector<Event>& events) {
    Dialer& dialer = connection.dialer;
    if (dialer.server_address() && !std::exchange(connection.opening_reported, true)) {
        events.emplace_back(Opened{id, *dialer.server_key(), *dialer.server_address()});
    }
    for (Message& message : dialer.poll_messages()) {
        events.emplace_back(Received{id, std::move(message.bytes), message.delivery});
    }
    if (const std::optional<CloseReason>& reason = dialer.close_reason()) {
        const bool distrusted = reason->cause == CloseCause::KeyChanged;
        events.emplace_back(Closed{id, *reason, distrusted ? dialer.server_key() : std::nullopt});
        connection.in_use = false;
    }
}

Endpoint::Endpoint(const Identity& identity, const EndpointConfig& config)
    : state_(std::make_unique<State>(State{identity, config.protocol, {identity, config}})) {}
Endpoint::~Endpoint() = default;
Endpoint::Endpoint(Endpoint&&) noexcept = default;
Endpoint& Endpoint::operator=(Endpoint&&) noexcept = default;

ConnectionHandle Endpoint::connect(ConnectOptions options) {
    const ConnectionHandle id{++state_->last_handle};
    state_->outgoing.emplace(
        id, State::Outgoing{Dialer(state_->identity, state_->protocol, std::move(options))});
    return id;
}

void Endpoint::add_address(ConnectionHandle id, const Address& address) {
    if (Dialer* const dialer = state_->dialer(id)) {
        dialer->add_address(address);
    }
}

void Endpoint::receive(const Datagram& datagram, Instant now) {
    if (!state_->receive_outgoing(datagram, now) && !state_->listener.receive(datagram, now)) {
        ++state_->dropped;
    }
}

std::vector<Event> Endpoint::poll_events() {
    std::vector<Event> events = state_->listener.poll_events();
    for (auto& [id, connection] : state_->outgoing) {
        if (connection.in_use) {
            State::report(id, connection, events);
        }
    }
    return events;
}

void Endpoint::send(ConnectionHandle id, Delivery delivery, ByteView bytes) {
    if (Dialer* const dialer = state_->dialer(id)) {
        dialer->send(delivery, bytes);
    } else {
        state_->listener.send(id, delivery, bytes);
    }
}

void Endpoint::close(ConnectionHandle id, std::uint8_t code, std::string_view text) {
    if (Dialer* const dialer = state_->dialer(id)) {
        dialer->close(code, text);
        state_->outgoing.at(id).in_use = false;
    } else {
        state_->listener.close(id, code, text);
    }
}

void Endpoint::shut_down(std::uint8_t code, std::string_view text) {
    state_->listener.shut_down(code, text);
    for (const auto& [id, connection] : state_->outgoing) {
        close(id, code, text);
    }
}

std::vector<Datagram> Endpoint::flush(Instant now) {
    state_->last_flush = now;
    std::vector<Datagram> out = state_->listener.flush(now);
    for (auto& [id, connection] : state_->outgoing) {
        std::ranges::move(connection.dialer.flush(now), std::back_inserter(out));
    }
    std::erase_if(state_->outgoing, [](const auto& entry) {
        return !entry.second.in_use && entry.second.dialer.finished();
    });
    return out;
}

std::optional<Instant> Endpoint::next_flush() const {
    // Often enough for handshakes, heartbeats and closing, whose timers are not asked.
    constexpr Duration coarse_interval = 25ms;
    if (idle()) {
        return std::nullopt;
    }
    const Instant last = state_->last_flush;
    Instant next = std::min(last + coarse_interval, state_->listener.next_flush(last));
    for (const auto& [id, outgoing] : state_->outgoing) {
        if (const Connection* const connection = state_->connection(id)) {
            next = std::min(next, connection->next_flush(last));
        }
    }
    return next;
}

bool Endpoint::can_send(ConnectionHandle id, std::size_t bytes) const {
    const Connection* const connection = state_->connection(id);
    return connection != nullptr && connection->can_send(bytes);
}

std::optional<ConnectionStats> Endpoint::stats(ConnectionHandle id) const {
    const Connection* const connection = state_->connection(id);
    return connection != nullptr ? std::optional(connection->stats()) : std::nullopt;
}

std::optional<Address> Endpoint::address(ConnectionHandle id) const {
    const Dialer* const dialer = state_->dialer(id);
    return dialer != nullptr ? dialer->server_address() : state_->listener.address(id);
}

bool Endpoint::idle() const {
    return state_->listener.idle() && state_->outgoing.empty();
}

std::uint64_t Endpoint::dropped() const {
    return state_->dropped + state_->listener.refused();
}

void Endpoint::set_status(StatusPayload payload) {
    state_->listener.set_status(std::move(payload));
}

PacketFilter Endpoint::packet_filter() const {
    return state_->listener.packet_filter();
}

} // namespace mazewars::net
