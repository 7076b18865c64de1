#include "net/reliable.hpp"

namespace mazewars::net {
namespace {

constexpr int segment_number_bits = 32;
/// The size of a segment's frame header.
constexpr std::size_t segment_overhead = 7;
/// Up to this size a segment is resent on its RTO alone. A larger one also waits until something
/// later has come through: it may only be in a long queue, which a copy would make longer.
constexpr std::size_t small_segment_bytes = 128;
constexpr std::uint8_t length_goes_on = 0x80;

static_assert(max_reliable_bytes < std::size_t{1} << 7 * max_length_bytes);

/// Linear backoff: each retransmission adds a quarter of the RTO, which eases the load on a dead
/// link. The cap of 1 s (or the RTO, if longer) keeps recovery quick when the link returns.
Duration backed_off_rto(int transmissions, Duration rto) {
    return std::min(rto * (3 + transmissions) / 4, std::max<Duration>(rto, 1s));
}

} // namespace

std::size_t ReliableSender::Outgoing::cost() const {
    return bytes.size() + segment_overhead;
}

bool ReliableSender::has_room(std::size_t bytes) const {
    return bytes <= max_reliable_bytes &&
           backlog_bytes_ + max_length_bytes + bytes <= max_backlog_bytes;
}

bool ReliableSender::queue(ByteView message) {
    if (!has_room(message.size())) {
        return false;
    }
    std::array<std::uint8_t, max_length_bytes> length{};
    std::size_t used = 0;
    std::size_t rest = message.size();
    for (; rest >= length_goes_on; rest >>= 7) {
        length.at(used++) = static_cast<std::uint8_t>(rest | length_goes_on);
    }
    length.at(used++) = static_cast<std::uint8_t>(rest);
    append(ByteView(length).first(used));
    append(message);
    return true;
}

/// Fills up the last segment, if that has never been sent.
void ReliableSender::append(ByteView bytes) {
    backlog_bytes_ += bytes.size();
    while (!bytes.empty()) {
        if (segments_.empty() || segments_.back().transmissions > 0 ||
            segments_.back().bytes.size() == segment_bytes) {
            segments_.emplace_back().bytes.reserve(segment_bytes);
        }
        Bytes& last = segments_.back().bytes;
        const ByteView part = bytes.first(std::min(bytes.size(), segment_bytes - last.size()));
        last.insert(last.end(), part.begin(), part.end());
        bytes = bytes.subspan(part.size());
    }
}

bool ReliableSender::acknowledge(const Ack& ack, Instant now, const RttEstimator& rtt) {
    const std::uint64_t next = expand_sequence(ack.next, segment_number_bits, oldest_);
    for (std::uint64_t number = oldest_; number < next; ++number) {
        if (!mark_acked(number, now, rtt)) {
            return false;
        }
    }
    for (std::size_t bit = 0; bit < 8 * ack.tail.size(); ++bit) {
        if ((ack.tail[bit / 8] >> (bit % 8) & 1) != 0 && !mark_acked(next + 1 + bit, now, rtt)) {
            return false;
        }
    }
    for (; oldest_ < next; ++oldest_) {
        backlog_bytes_ -= segments_.front().bytes.size();
        acknowledged_bytes_ += segments_.front().bytes.size();
        segments_.pop_front();
    }
    // The peer has this one but has not read it. A copy will ask whether the window has moved.
    if (!segments_.empty() && segments_.front().stage == Stage::Acked) {
        segments_.front().stage = Stage::InFlight;
        segments_.front().sent = now;
        in_flight_bytes_ += segments_.front().cost();
    }
    return true;
}

bool ReliableSender::mark_acked(std::uint64_t number, Instant now, const RttEstimator& rtt) {
    if (number < oldest_) {
        return true;
    }
    if (number >= end() || segments_[number - oldest_].transmissions == 0) {
        return false;
    }
    Outgoing& segment = segments_[number - oldest_];
    const Stage was = std::exchange(segment.stage, Stage::Acked);
    if (was == Stage::InFlight) {
        in_flight_bytes_ -= segment.cost();
    }
    if (was != Stage::Acked) {
        pacer_.on_acked(segment.cost());
        // An ack that comes too soon after a retransmission is for an earlier copy.
        const Duration took = now - segment.sent;
        const bool of_last_copy = segment.transmissions == 1 || took >= rtt.smoothed();
        if (of_last_copy && segment.order > delivered_.order) {
            delivered_ = {segment.order, took};
        }
    }
    return true;
}

bool ReliableSender::needs_pings() const {
    return backlog_bytes_ > segment_bytes ||
           std::ranges::any_of(segments_, [](const Outgoing& segment) {
               return segment.bytes.size() > small_segment_bytes;
           });
}

/// Fast retransmit is RACK's (RFC 8985): a segment is lost once a later one has been acknowledged,
/// and it has had as long as that one took, and time to have been overtaken.
Instant ReliableSender::lost_at(const Outgoing& segment, const RttEstimator& rtt,
                                Instant answered_up_to) const {
    Instant moment = Instant::max();
    if (segment.order < delivered_.order) {
        moment = segment.sent + delivered_.took + rtt.reordering_window();
    }
    if (segment.bytes.size() <= small_segment_bytes || segment.sent <= answered_up_to) {
        moment = std::min(moment, segment.sent + backed_off_rto(segment.transmissions, rtt.rto()));
    }
    return moment;
}

void ReliableSender::detect_losses(Instant now, const RttEstimator& rtt, Instant answered_up_to) {
    for (Outgoing& segment : segments_) {
        if (segment.transmissions == 0) {
            return;
        }
        if (segment.stage != Stage::InFlight) {
            continue;
        }
        if (const Instant lost = lost_at(segment, rtt, answered_up_to); lost > now) {
            next_write_ = std::min(next_write_, lost);
        } else {
            segment.stage = Stage::Waiting;
            in_flight_bytes_ -= segment.cost();
            pacer_.on_lost(segment.cost());
        }
    }
}

void ReliableSender::write(PacketWriter& writer, Instant now, const RttEstimator& rtt,
                           Instant answered_up_to) {
    next_write_ = Instant::max();
    pacer_.advance(now, rtt);
    detect_losses(now, rtt, answered_up_to);
    std::uint64_t number = oldest_;
    for (auto segment = segments_.begin();
         segment != segments_.end() && number < oldest_ + segment_window; ++segment, ++number) {
        if (segment->stage != Stage::Waiting) {
            continue;
        }
        if (!pacer_.admit(segment->cost(), in_flight_bytes_)) {
            next_write_ = std::min(next_write_, pacer_.next_tokens());
            return;
        }
        segment->stage = Stage::InFlight;
        segment->sent = now;
        segment->order = ++transmissions_;
        ++segment->transmissions;
        in_flight_bytes_ += segment->cost();
        next_write_ = std::min(next_write_, lost_at(*segment, rtt, answered_up_to));
        writer.add(ReliableSegment{static_cast<std::uint32_t>(number), segment->bytes});
    }
}

bool ReliableReceiver::accept(const ReliableSegment& segment) {
    const std::uint64_t number = expand_sequence(segment.number, segment_number_bits, next_);
    if (number >= next_ + segment_window || segment.tail.size() > segment_bytes) {
        return false;
    }
    if (number >= next_) {
        unread_.try_emplace(number, segment.tail.begin(), segment.tail.end());
    }
    return true;
}

bool ReliableReceiver::readable() const {
    return !unread_.empty() && unread_.begin()->first == next_;
}

bool ReliableReceiver::read(std::size_t room, std::vector<Message>& messages) {
    for (const std::size_t full = messages.size() + room; messages.size() < full && readable();) {
        ++next_;
        if (!read_segment(unread_.extract(unread_.begin()).mapped(), messages)) {
            return false;
        }
    }
    return true;
}

bool ReliableReceiver::read_segment(ByteView rest, std::vector<Message>& messages) {
    while (!rest.empty()) {
        if (has_length_) {
            const ByteView part = rest.first(std::min(rest.size(), length_ - message_.size()));
            message_.insert(message_.end(), part.begin(), part.end());
            rest = rest.subspan(part.size());
        } else {
            length_ |= static_cast<std::size_t>(rest[0] % length_goes_on) << 7 * length_bytes_++;
            has_length_ = rest[0] < length_goes_on;
            rest = rest.subspan(1);
            if (has_length_ ? length_ > max_reliable_bytes : length_bytes_ == max_length_bytes) {
                return false;
            }
            // The length is only the peer's word, so it buys little memory by itself.
            message_.reserve(has_length_ ? std::min(length_, max_unreliable_bytes) : 0);
        }
        if (has_length_ && message_.size() == length_) {
            messages.push_back({std::exchange(message_, {}), Delivery::Reliable});
            length_ = length_bytes_ = 0;
            has_length_ = false;
        }
    }
    return true;
}

void ReliableReceiver::write_ack(PacketWriter& writer) const {
    std::array<std::uint8_t, segment_window / 8> bits{};
    std::size_t used = 0;
    for (auto held = unread_.upper_bound(next_); held != unread_.end(); ++held) {
        const std::size_t bit = held->first - next_ - 1;
        bits.at(bit / 8) |= static_cast<std::uint8_t>(1U << (bit % 8));
        used = bit / 8 + 1;
    }
    writer.add(Ack{static_cast<std::uint32_t>(next_), ByteView(bits).first(used)});
}

bool ReliableReceiver::has_reached(std::uint32_t end) const {
    return expand_sequence(end, segment_number_bits, next_) <= next_;
}

} // namespace mazewars::net
