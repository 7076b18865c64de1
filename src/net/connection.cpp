#include "net/connection.hpp"

#include "mazewars/base/text.hpp"

#include <fmt/format.h>

namespace mazewars::net {
namespace {

constexpr Duration heartbeat_interval = 250ms;
/// A bulk transfer pings four times an RTT, to detect queuing and lost tails, but no faster.
constexpr Duration least_transfer_ping_interval = 2ms;
/// For a sender that is congested, or whose pings have gone unanswered for `ping_overdue`.
constexpr Duration troubled_ping_interval = 100ms;
constexpr Duration ping_overdue = 400ms;
/// Pongs and new acks go at the next flush. Heartbeats and repeated acks piggyback on messages, and
/// get a packet of their own only when nothing has been sent for this long.
constexpr Duration max_piggyback_delay = 25ms;
/// On a congested path they all wait, and longer, or they would take the place of each message that
/// is skipped.
constexpr Duration congested_piggyback_delay = 75ms;
/// Each ack is sent in two packets, since losing it would retransmit everything that it covers.
constexpr int ack_copies = 2;

constexpr int first_close_copies = 3;
constexpr Duration close_interval = 100ms;
constexpr Duration close_linger = 3s;
constexpr Duration close_drain_timeout = 1s;

/// How many messages may await the application. A server has many peers, and trusts them less.
constexpr std::size_t max_unpolled_messages(Perspective side) {
    return side == Perspective::Server ? 1024 : 4096;
}

std::string close_text(std::string_view text) {
    return std::string(truncated(printable(text), max_close_text_bytes));
}

/// The reason to report for a received `Close`. Any cause not listed here becomes `Peer`.
CloseReason peer_close_reason(const Close& frame) {
    const auto cause = static_cast<CloseCause>(frame.cause);
    if (cause == CloseCause::Overflow || cause == CloseCause::Violation ||
        cause == CloseCause::Full) {
        return reason_for(cause);
    }
    return {CloseCause::Peer, frame.code, close_text(text_of(frame.tail))};
}

std::string text_for_cause(CloseCause cause) {
    switch (cause) {
    case CloseCause::Local:
    case CloseCause::Peer: break;
    case CloseCause::TimedOut:
        return fmt::format("The connection was lost: nothing arrived for {} seconds.",
                           idle_timeout / 1s);
    case CloseCause::Overflow: return "The connection could not keep up with what was sent.";
    case CloseCause::Violation: return "The other end broke the rules of the connection.";
    case CloseCause::NoAnswer:
        return "No answer. Check the address and port, and that no firewall blocks UDP.";
    case CloseCause::VersionMismatch:
        return "The server runs another version of the program. Both sides need the same one.";
    case CloseCause::Full: return "The server is full. Try again later.";
    case CloseCause::KeyChanged:
        return "The server's key has changed: it was reinstalled, or someone is posing as it.";
    }
    return {};
}

} // namespace

CloseReason reason_for(CloseCause cause) {
    return {cause, 0, text_for_cause(cause)};
}

Connection::Connection(Perspective side, const SessionKeys& keys, std::uint32_t connection_id,
                       Instant now, std::uint64_t first_number)
    : side_(side), keys_(keys), connection_id_(connection_id), next_counter_(first_number),
      replay_window_(first_number), reliable_out_(first_number), reliable_in_(first_number),
      unreliable_out_(static_cast<std::uint32_t>(first_number)),
      heartbeat_(static_cast<std::uint8_t>(first_number)), last_received_(now) {}

Connection::Accepted Connection::receive(ByteView packet, Instant now) {
    const Perspective sender =
        side_ == Perspective::Client ? Perspective::Server : Perspective::Client;
    const std::uint64_t counter = expand_sequence(WireReader(packet).number<std::uint16_t>(),
                                                  counter_bits, replay_window_.next());
    if (!is_sealed(packet, sender) || !replay_window_.is_fresh(counter) ||
        !unseal(packet, sealed_header_bytes(sender), counter, keys_.receiving, plain_) ||
        !decode_frames(plain_, frames_)) {
        ++totals_.packets_rejected;
        return Accepted::Rejected;
    }
    const Accepted accepted = counter >= replay_window_.next() ? Accepted::Newest : Accepted::Late;
    replay_window_.mark(counter);
    last_received_ = std::max(last_received_, now);
    ++totals_.packets_received;
    totals_.bytes_received += packet.size();

    for (const Frame& frame : frames_) {
        std::visit([&](const auto& record) { handle(record, now); }, frame);
    }
    run_timers(now);
    return accepted;
}

std::size_t Connection::room_for_messages() const {
    const std::size_t most = max_unpolled_messages(side_);
    return phase_ == Phase::Open ? most - std::min(most, unpolled_ + messages_.size()) : 0;
}

void Connection::read_reliable() {
    const std::size_t room = room_for_messages();
    if (room > 0 && reliable_in_.readable()) {
        pending_acks_ = ack_copies;
        if (!reliable_in_.read(room, messages_)) {
            close(reason_for(CloseCause::Overflow));
        }
    }
}

std::vector<Message> Connection::take_messages() {
    unpolled_ += messages_.size();
    return std::exchange(messages_, {});
}

std::vector<Message> Connection::poll_messages() {
    unpolled_ = 0;
    read_reliable();
    return std::exchange(messages_, {});
}

void Connection::handle(const Ping& ping, Instant now) {
    heartbeat_.on_ping(ping, totals_.packets_received, now);
}

void Connection::handle(const Pong& pong, Instant now) {
    if (const std::optional<PathFeedback> feedback = heartbeat_.on_pong(pong, now)) {
        rtt_.add(feedback->rtt);
        rtt_.add_ack_delay(pong.ack_delay * 100us);
        reliable_out_.on_rtt_sample(feedback->rtt);
        rate_.on_feedback(*feedback);
        mtu_.on_feedback(*feedback, rtt_.rto(), now);
    }
}

void Connection::handle(const UnreliableMessage& message, Instant /*now*/) {
    if (room_for_messages() > 0) {
        messages_.push_back({{message.tail.begin(), message.tail.end()}, Delivery::Unreliable});
    }
}

void Connection::handle(const Fragment& fragment, Instant now) {
    if (room_for_messages() > 0 && !reassembler_.accept(fragment, now, messages_)) {
        close(reason_for(CloseCause::Violation));
    }
}

void Connection::handle(const ReliableSegment& segment, Instant /*now*/) {
    if (phase_ != Phase::Open) {
        return;
    }
    pending_acks_ = ack_copies;
    if (!reliable_in_.accept(segment)) {
        close(reason_for(CloseCause::Violation));
    }
    read_reliable();
}

void Connection::handle(const Ack& ack, Instant now) {
    if (!reliable_out_.acknowledge(ack, now, rtt_)) {
        close(reason_for(CloseCause::Violation));
    }
}

void Connection::handle(const PathChallenge& challenge, Instant /*now*/) {
    pending_response_ = challenge.token;
    ++path_frames_;
}

void Connection::handle(const PathResponse& response, Instant /*now*/) {
    response_ = response.token;
    ++path_frames_;
}

void Connection::handle(const Close& frame, Instant now) {
    if (phase_ != Phase::Open) {
        phase_ = Phase::AckingClose;
    } else if (!peer_close_) {
        peer_close_ = {peer_close_reason(frame), frame.end, now};
    }
}

void Connection::handle(const CloseAck& /*ack*/, Instant /*now*/) {
    if (phase_ == Phase::Closing) {
        phase_ = Phase::Finished;
    }
}

void Connection::handle(const MtuProbe& probe, Instant /*now*/) {
    pending_probe_ack_ = {probe.size};
}

void Connection::handle(const MtuProbeAck& ack, Instant now) {
    mtu_.on_probe_acked(ack.size, now);
}

void Connection::send(Delivery delivery, ByteView message) {
    if (phase_ != Phase::Open) {
        return;
    }
    const bool queued = delivery == Delivery::Reliable ? reliable_out_.queue(message)
                                                       : unreliable_out_.queue(message);
    if (!queued) {
        close(reason_for(CloseCause::Overflow));
    }
}

void Connection::close(CloseReason reason) {
    if (phase_ == Phase::Open) {
        phase_ = Phase::Closing;
        reason.text = close_text(reason.text);
        reason_ = std::move(reason);
    }
}

void Connection::run_timers(Instant now) {
    if (phase_ == Phase::Open && peer_close_ &&
        (reliable_in_.has_reached(peer_close_->end) ||
         now - peer_close_->received >= close_drain_timeout)) {
        phase_ = Phase::AckingClose;
        reason_ = peer_close_->reason;
    } else if (phase_ == Phase::Open && now - last_received_ >= idle_timeout) {
        phase_ = Phase::Finished;
        reason_ = reason_for(CloseCause::TimedOut);
    } else if (phase_ == Phase::Closing && first_close_sent_ &&
               now - *first_close_sent_ >= close_linger) {
        phase_ = Phase::Finished;
    }
}

std::vector<Bytes> Connection::flush(Instant now) {
    run_timers(now);
    totals_.silence = std::max(now - last_received_, Duration::zero());
    if (phase_ == Phase::Finished) {
        return {};
    }
    if (phase_ == Phase::AckingClose) {
        phase_ = Phase::Finished;
        return {packet_of(CloseAck{}), packet_of(CloseAck{})};
    }
    totals_.unanswered = heartbeat_.unanswered(now);
    // The rate covers what the application can skip. Reliable segments have their own window.
    std::size_t rated_bytes = unreliable_out_.queued_bytes();
    std::vector<Bytes> packets = write_packets(now);
    if (rated_bytes > 0) {
        rated_bytes += (rated_bytes / mtu_.size() + 1) *
                       (ip_udp_header_bytes + sealed_header_bytes(side_) + tag_bytes);
    }
    rate_.on_flush(rated_bytes, totals_.unanswered, now);

    std::size_t largest = 0;
    std::size_t total = 0;
    for (Bytes& packet : packets) {
        seal_next(packet);
        last_sent_ = now;
        largest = std::max(largest, packet.size());
        total += packet.size();
    }
    mtu_.on_flush(largest, total, totals_.unanswered, now);
    if (phase_ == Phase::Closing) {
        write_close(packets, now);
    } else if (const std::optional<std::size_t> size = mtu_.take_probe(now)) {
        packets.push_back(mtu_probe(*size));
    }
    return packets;
}

std::vector<Bytes> Connection::write_packets(Instant now) {
    PacketWriter writer(sealed_header_bytes(side_), mtu_.size());
    reliable_out_.write(writer, now, rtt_, heartbeat_.answered_up_to());
    if (const auto token = std::exchange(pending_response_, std::nullopt)) {
        writer.add(PathResponse{*token});
    }
    if (const auto ack = std::exchange(pending_probe_ack_, std::nullopt)) {
        writer.add(*ack);
    }
    if (!writer.empty() || !unreliable_out_.empty() || control_is_due(now)) {
        write_control_frames(writer, now);
    }
    // Written last because a packet's final frame omits its length, which saves two bytes on the
    // usual packet of one unreliable message.
    unreliable_out_.write(writer);
    return writer.finish();
}

bool Connection::control_is_due(Instant now) const {
    if (!last_sent_) {
        return true;
    }
    if (rate_.limiting(now)) {
        return now - *last_sent_ >= congested_piggyback_delay;
    }
    return pending_acks_ == ack_copies || heartbeat_.owes_pong() ||
           now >= next_transfer_ping(now) || now - *last_sent_ >= max_piggyback_delay;
}

Instant Connection::next_transfer_ping(Instant now) const {
    return reliable_out_.needs_pings() && !rate_.limiting(now)
               ? heartbeat_.next_ping(ping_interval(now))
               : Instant::max();
}

Instant Connection::next_flush(Instant last_flush) const {
    return std::min(reliable_out_.next_write(), next_transfer_ping(last_flush));
}

void Connection::write_control_frames(PacketWriter& writer, Instant now) {
    if (pending_acks_ > 0) {
        --pending_acks_;
        reliable_in_.write_ack(writer);
    }
    heartbeat_.write(writer, now, ping_interval(now), totals_.packets_sent, rate_.bytes_sent());
}

Duration Connection::ping_interval(Instant now) const {
    if (heartbeat_.unanswered(now) >= ping_overdue) {
        return troubled_ping_interval;
    }
    if (reliable_out_.needs_pings()) {
        return std::clamp(rtt_.smoothed().value_or(200ms) / 4, least_transfer_ping_interval,
                          heartbeat_interval);
    }
    return rate_.limiting(now) ? troubled_ping_interval : heartbeat_interval;
}

Bytes Connection::mtu_probe(std::size_t size) {
    constexpr std::size_t frame_header_bytes = 1 + sizeof(MtuProbe::size);
    const Bytes padding(size - sealed_header_bytes(side_) - frame_header_bytes - tag_bytes);
    return packet_of(MtuProbe{static_cast<std::uint16_t>(size), padding});
}

void Connection::write_close(std::vector<Bytes>& packets, Instant now) {
    if (first_close_sent_ && now - last_close_sent_ < close_interval) {
        return;
    }
    const Close frame{static_cast<std::uint8_t>(reason_->cause), reason_->code,
                      static_cast<std::uint32_t>(reliable_out_.end()), bytes_of(reason_->text)};
    for (int copies = first_close_sent_ ? 1 : first_close_copies; copies > 0; --copies) {
        packets.push_back(packet_of(frame));
    }
    first_close_sent_ = first_close_sent_.value_or(now);
    last_close_sent_ = now;
}

Bytes Connection::challenge(std::uint64_t token) {
    return packet_of(PathChallenge{token});
}

Bytes Connection::packet_of(const Frame& frame) {
    PacketWriter writer(sealed_header_bytes(side_));
    writer.add(frame);
    Bytes packet = std::move(writer.finish().front());
    seal_next(packet);
    return packet;
}

void Connection::seal_next(Bytes& packet) {
    const std::uint64_t counter = next_counter_++;
    const std::size_t header_bytes = sealed_header_bytes(side_);
    // The header is the mark and counter, then the connection id. A server's ends before the id.
    const std::uint64_t header = (sealed_flag | counter % sealed_flag) << 24 | connection_id_;
    for (std::size_t place = 0; place < header_bytes; ++place) {
        packet[place] = static_cast<std::uint8_t>(header >> (32 - 8 * place));
    }
    seal(packet, header_bytes, counter, keys_.sending);
    ++totals_.packets_sent;
    totals_.bytes_sent += packet.size();
}

bool Connection::can_send(std::size_t bytes) const {
    return phase_ == Phase::Open && reliable_out_.has_room(bytes);
}

ConnectionStats Connection::stats() const {
    ConnectionStats stats = totals_;
    stats.round_trip = rtt_.smoothed().value_or(Duration::zero());
    stats.jitter = rtt_.deviation();
    stats.loss = replay_window_.loss();
    stats.congested = rate_.congested();
    stats.path_mtu = mtu_.size();
    stats.backlog_bytes = reliable_out_.backlog_bytes();
    stats.acknowledged_bytes = reliable_out_.acknowledged_bytes();
    stats.incoming_bytes = reliable_in_.incoming_bytes();
    return stats;
}

} // namespace mazewars::net
