#include "net/dialer.hpp"

namespace mazewars::net {
namespace {

/// Between retransmissions, and between the starts of two attempts.
constexpr Duration handshake_retry_interval = 250ms;
/// With no `Accept` after this long, the handshake restarts from `Initial`: the client's address
/// may have changed, which invalidates its cookie.
constexpr Duration cookie_retry_timeout = 3s;
/// How long the other addresses have to answer once one has refused, unless there is a fallback.
constexpr Duration refusal_grace = 4s;
constexpr std::size_t max_dial_addresses = 16;

constexpr Duration path_probe_interval = 250ms;
constexpr Duration path_probing_time = 30s;
/// A direct path on which pings go unanswered for this long is left for the fallback.
constexpr Duration path_failure_timeout = 1500ms;

} // namespace

Dialer::Dialer(const Identity& identity, ProtocolId protocol, ConnectOptions options)
    : identity_(identity), protocol_(protocol), trusts_(std::move(options.trusts)),
      fallback_(options.fallback) {
    options.addresses.resize(std::min(options.addresses.size(), max_dial_addresses));
    for (const Address& address : options.addresses) {
        add_address(address);
    }
    if (fallback_) {
        attempts_.push_back({*fallback_});
    }
}

void Dialer::add_address(const Address& address) {
    if (attempts_.size() <= max_dial_addresses && address != fallback_ &&
        std::ranges::count(attempts_, address, &Attempt::address) == 0) {
        attempts_.push_back({address});
        probing_since_.reset();
    }
}

bool Dialer::receive(const Datagram& datagram, Instant now) {
    return connection_ ? receive_sealed(datagram, now) : !failure_ && receive_plain(datagram, now);
}

bool Dialer::receive_sealed(const Datagram& datagram, Instant now) {
    const std::uint64_t path_frames = connection_->path_frames();
    const auto path = std::ranges::find(attempts_, datagram.address, &Attempt::replies_from);
    if (path == attempts_.end() || !is_sealed(datagram.bytes, Perspective::Server) ||
        connection_->receive(datagram.bytes, now) == Connection::Accepted::Rejected) {
        return false;
    }
    // A probe draws a challenge on a path that is new to the server, and a response on its present
    // one. Either shows that the path works both ways.
    if (address_ == fallback_ && connection_->path_frames() != path_frames) {
        address_ = path->address;
    }
    return true;
}

bool Dialer::receive_plain(const Datagram& datagram, Instant now) {
    const std::optional<PlaintextPacket> packet = decode_plain(datagram.bytes);
    const auto take = [&]<typename Reply>(const Reply& reply) {
        if constexpr (requires { reply.attempt; } && !std::same_as<Reply, Initial>) {
            const auto attempt = std::ranges::find(attempts_, reply.attempt, &Attempt::number);
            if (attempt == attempts_.end() || attempt->refused) {
                return false;
            }
            if constexpr (std::same_as<Reply, Accept>) {
                return handle(*attempt, reply, now);
            } else if (attempt->cookie) {
                return true;
            } else if constexpr (std::same_as<Reply, Cookie>) {
                attempt->cookie = reply;
                attempt->cookie_arrived = now;
                attempt->replies_from = datagram.address;
                attempt->last_sent.reset();
            } else {
                refuse(*attempt, CloseCause::VersionMismatch, now);
            }
            return true;
        }
        return false;
    };
    return packet && std::visit(take, *packet);
}

bool Dialer::handle(Attempt& attempt, const Accept& accept, Instant now) {
    const auto transcript_for = [&](Perspective signer) {
        return transcript(signer, protocol_, exchange_->public_key(), accept);
    };
    if (!is_signed_by(accept.server, transcript_for(Perspective::Server), accept.signature)) {
        return false;
    }
    server_key_ = accept.server;
    const auto keys = exchange_->agree(Perspective::Client, accept.ephemeral_key);
    if (trusts_ && !trusts_(accept.server)) {
        refuse(attempt, CloseCause::KeyChanged, now);
    } else if (!keys || accept.connection_id > max_connection_id) {
        refuse(attempt, CloseCause::Violation, now);
    } else {
        address_ = attempt.address;
        connection_.emplace(Perspective::Client, *keys, accept.connection_id, now,
                            initial_sequence);
        const ClientAuth auth{identity_.public_key(),
                              identity_.sign(transcript_for(Perspective::Client))};
        connection_->send(Delivery::Reliable, encode_client_auth(auth));
        for (const Bytes& message : std::exchange(queued_, {})) {
            connection_->send(Delivery::Reliable, message);
        }
        exchange_.reset();
    }
    return true;
}

void Dialer::refuse(Attempt& attempt, CloseCause cause, Instant now) {
    attempt.refused = true;
    refusal_ = refusal_.value_or(Refusal{cause, now});
    if (std::ranges::all_of(attempts_, &Attempt::refused)) {
        failure_ = reason_for(refusal_->cause);
    }
}

std::vector<Datagram> Dialer::flush_handshake(Instant now) {
    started_ = started_.value_or(now);
    if (now - *started_ >= connect_timeout ||
        (refusal_ && !fallback_ && now - refusal_->at >= refusal_grace)) {
        failure_ = reason_for(refusal_ ? refusal_->cause : CloseCause::NoAnswer);
        return {};
    }
    std::vector<Datagram> out;
    Instant turn = *started_;
    for (Attempt& attempt : attempts_) {
        if (attempt.refused || std::exchange(turn, turn + handshake_retry_interval) > now ||
            (attempt.last_sent && now - *attempt.last_sent < handshake_retry_interval)) {
            continue;
        }
        attempt.last_sent = now;
        if (now - attempt.cookie_arrived >= cookie_retry_timeout) {
            attempt.cookie.reset();
        }
        out.push_back(
            {attempt.address, attempt.cookie
                                  ? encode(ConnectRequest{*attempt.cookie, exchange_->public_key()})
                                  : encode(Initial{wire_version, protocol_, attempt.number})});
    }
    return out;
}

/// One packet goes to every address, so that all the probes that are lost count as one loss.
void Dialer::probe_paths(Instant now, std::vector<Datagram>& out) {
    probing_since_ = probing_since_.value_or(now);
    if (now < next_probe_ || now - *probing_since_ >= path_probing_time) {
        return;
    }
    next_probe_ = now + path_probe_interval;
    Bytes probe;
    for (const Attempt& attempt : attempts_) {
        if (!attempt.refused && attempt.address != fallback_) {
            probe = probe.empty() ? connection_->challenge(0) : probe;
            out.push_back({attempt.address, probe});
        }
    }
}

std::vector<Message> Dialer::poll_messages() {
    return connection_ ? connection_->poll_messages() : std::vector<Message>{};
}

void Dialer::send(Delivery delivery, ByteView bytes) {
    if (connection_) {
        connection_->send(delivery, bytes);
    } else if (delivery == Delivery::Reliable && !failure_) {
        queued_.emplace_back(bytes.begin(), bytes.end());
        queued_bytes_ += bytes.size() + sizeof(Bytes);
        if (queued_bytes_ > max_backlog_bytes) {
            failure_ = reason_for(CloseCause::Overflow);
        }
    }
}

void Dialer::close(std::uint8_t code, std::string_view text) {
    CloseReason reason{CloseCause::Local, code, std::string(text)};
    if (connection_) {
        connection_->close(std::move(reason));
    } else if (!failure_) {
        failure_ = std::move(reason);
    }
}

std::vector<Datagram> Dialer::flush(Instant now) {
    if (!connection_) {
        return failure_ ? std::vector<Datagram>{} : flush_handshake(now);
    }
    std::vector<Datagram> out;
    for (Bytes& packet : connection_->flush(now)) {
        out.push_back({*address_, std::move(packet)});
    }
    if (!fallback_ || close_reason()) {
        return out;
    }
    if (address_ == fallback_) {
        probe_paths(now, out);
    } else if (now >= next_probe_ + path_failure_timeout &&
               connection_->stats().unanswered >= path_failure_timeout) {
        address_ = fallback_;
        probing_since_.reset();
    }
    return out;
}

const std::optional<CloseReason>& Dialer::close_reason() const {
    return connection_ ? connection_->close_reason() : failure_;
}

bool Dialer::finished() const {
    return connection_ ? connection_->finished() : failure_.has_value();
}

ConnectionStats Dialer::stats() const {
    return connection_ ? connection_->stats() : ConnectionStats{};
}

} // namespace mazewars::net
