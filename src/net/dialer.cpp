#include "mazewars/net/dialer.hpp"

#include "net/connection.hpp"

namespace mazewars::net {
namespace {

constexpr Duration handshake_retry_interval = 250ms;
/// With no `Accept` after this long, the handshake restarts from `Initial`: the client's address
/// may have changed, which invalidates its cookie.
constexpr Duration cookie_retry_timeout = 3s;
constexpr std::size_t max_dial_addresses = 16;

} // namespace

class Dialer::State {
public:
    State(const Identity& identity, DialerConfig config)
        : identity_(identity), config_(std::move(config)) {
        config_.addresses.resize(std::min(config_.addresses.size(), max_dial_addresses));
    }

private:
    friend class Dialer;

    void handle(const VersionMismatch& mismatch);
    void handle(const Cookie& cookie, const Address& from, Instant now);
    void handle(const Accept& accept, Instant now);
    std::vector<Datagram> flush_handshake(Instant now);

    Identity identity_;
    DialerConfig config_;

    std::uint64_t attempt_ = random_number();
    std::optional<KeyExchange> exchange_{std::in_place};
    std::optional<Instant> started_;
    std::optional<Instant> last_sent_;
    std::size_t initial_rounds_ = 0;
    std::optional<Cookie> cookie_;
    Instant cookie_arrived_;
    std::vector<Bytes> queued_;
    std::size_t queued_bytes_ = 0;
    std::uint64_t rejected_ = 0;

    std::optional<Address> address_;
    std::optional<PublicKey> server_key_;
    /// The handshake ends by setting exactly one of these two.
    std::optional<Connection> connection_;
    std::optional<CloseReason> failure_;
};

void Dialer::State::handle(const VersionMismatch& mismatch) {
    if (mismatch.attempt == attempt_ && !address_) {
        failure_ = reason_for(CloseCause::VersionMismatch);
    }
}

void Dialer::State::handle(const Cookie& cookie, const Address& from, Instant now) {
    if (cookie.attempt != attempt_ || cookie_) {
        return;
    }
    cookie_ = cookie;
    cookie_arrived_ = now;
    // A multihomed server may reply from an address other than the one that was dialed.
    address_ = config_.addresses.size() == 1 ? config_.addresses.front() : from;
    last_sent_.reset();
}

void Dialer::State::handle(const Accept& accept, Instant now) {
    const auto transcript_for = [&](Perspective signer) {
        return transcript(signer, config_.protocol, exchange_->public_key(), accept);
    };
    if (accept.attempt != attempt_ || !address_ ||
        !is_signed_by(accept.server, transcript_for(Perspective::Server), accept.signature)) {
        ++rejected_;
        return;
    }
    server_key_ = accept.server;
    const auto keys = exchange_->agree(Perspective::Client, accept.ephemeral_key);
    if (config_.expected_key && accept.server != *config_.expected_key) {
        failure_ = reason_for(CloseCause::KeyChanged);
    } else if (!keys || accept.connection_id > max_connection_id) {
        failure_ = reason_for(CloseCause::Violation);
    } else {
        connection_.emplace(Perspective::Client, *keys, accept.connection_id, now,
                            initial_sequence);
        const ClientAuth auth{identity_.public_key(),
                              identity_.sign(transcript_for(Perspective::Client))};
        connection_->send(Delivery::Reliable, encode_client_auth(auth));
        for (const Bytes& message : std::exchange(queued_, {})) {
            connection_->send(Delivery::Reliable, message);
        }
    }
    exchange_.reset();
}

std::vector<Datagram> Dialer::State::flush_handshake(Instant now) {
    started_ = started_.value_or(now);
    if (now - *started_ >= connect_timeout) {
        failure_ = reason_for(CloseCause::NoAnswer);
        return {};
    }
    if (last_sent_ && now - *last_sent_ < handshake_retry_interval) {
        return {};
    }
    last_sent_ = now;
    if (cookie_ && now - cookie_arrived_ < cookie_retry_timeout) {
        return {{*address_, encode(ConnectRequest{*cookie_, exchange_->public_key()})}};
    }
    cookie_.reset();
    // Staggered attempts, as in Happy Eyeballs: each round adds one more of the addresses.
    std::vector<Datagram> initials(std::min(++initial_rounds_, config_.addresses.size()));
    for (std::size_t place = 0; place < initials.size(); ++place) {
        initials[place] = {config_.addresses[place],
                           encode(Initial{wire_version, config_.protocol, attempt_})};
    }
    return initials;
}

Dialer::Dialer(const Identity& identity, DialerConfig config)
    : state_(std::make_unique<State>(identity, std::move(config))) {}
Dialer::~Dialer() = default;
Dialer::Dialer(Dialer&&) noexcept = default;
Dialer& Dialer::operator=(Dialer&&) noexcept = default;

void Dialer::receive(const Datagram& datagram, Instant now) {
    if (state_->connection_) {
        state_->connection_->receive(datagram.bytes, now);
        return;
    }
    if (state_->failure_) {
        return;
    }
    const auto packet = decode_plain(datagram.bytes);
    if (!packet) {
        ++state_->rejected_;
    } else if (const auto* const mismatch = std::get_if<VersionMismatch>(&*packet)) {
        state_->handle(*mismatch);
    } else if (const auto* const cookie = std::get_if<Cookie>(&*packet)) {
        state_->handle(*cookie, datagram.address, now);
    } else if (const auto* const accept = std::get_if<Accept>(&*packet)) {
        state_->handle(*accept, now);
    }
}

std::vector<Message> Dialer::poll_messages() {
    return state_->connection_ ? state_->connection_->take_messages() : std::vector<Message>{};
}

void Dialer::send(Delivery delivery, ByteView bytes) {
    if (state_->connection_) {
        state_->connection_->send(delivery, bytes);
    } else if (delivery == Delivery::Reliable && !state_->failure_) {
        state_->queued_.emplace_back(bytes.begin(), bytes.end());
        state_->queued_bytes_ += bytes.size() + sizeof(Bytes);
        if (state_->queued_bytes_ > max_backlog_bytes) {
            state_->failure_ = reason_for(CloseCause::Overflow);
        }
    }
}

void Dialer::close(std::uint8_t code, std::string_view text) {
    CloseReason reason{CloseCause::Local, code, std::string(text)};
    if (state_->connection_) {
        state_->connection_->close(std::move(reason));
    } else if (!state_->failure_) {
        state_->failure_ = std::move(reason);
    }
}

std::vector<Datagram> Dialer::flush(Instant now) {
    if (!state_->connection_) {
        return state_->failure_ ? std::vector<Datagram>{} : state_->flush_handshake(now);
    }
    std::vector<Datagram> out;
    for (Bytes& packet : state_->connection_->flush(now)) {
        out.push_back({*state_->address_, std::move(packet)});
    }
    return out;
}

DialerState Dialer::state() const {
    if (close_reason()) {
        return DialerState::Closed;
    }
    return state_->connection_ ? DialerState::Open : DialerState::Connecting;
}

const std::optional<CloseReason>& Dialer::close_reason() const {
    return state_->connection_ ? state_->connection_->close_reason() : state_->failure_;
}

bool Dialer::finished() const {
    return state_->connection_ ? state_->connection_->finished() : state_->failure_.has_value();
}

const std::optional<PublicKey>& Dialer::server_key() const {
    return state_->server_key_;
}

const std::optional<Address>& Dialer::server_address() const {
    return state_->address_;
}

ConnectionStats Dialer::stats() const {
    ConnectionStats stats = state_->connection_ ? state_->connection_->stats() : ConnectionStats{};
    stats.packets_rejected += state_->rejected_;
    return stats;
}

} // namespace mazewars::net
