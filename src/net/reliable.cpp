#include "net/reliable.hpp"

namespace mazewars::net {
namespace {

constexpr int segment_number_bits = 32;
/// The frame around a segment. Counting it bounds a backlog of empty messages too.
constexpr std::size_t segment_overhead = 8;

/// A quarter longer at each try, so that a dead link is not hammered, yet soon tried again.
Duration patience_at(int tries, Duration patience) {
    return std::min(patience * (3 + tries) / 4, std::max<Duration>(patience, 1s));
}

} // namespace

std::size_t ReliableSender::Outgoing::cost() const {
    return bytes.size() + segment_overhead;
}

bool ReliableSender::queue(ByteView message) {
    if (message.size() > max_reliable_bytes ||
        backlog_bytes_ + message.size() > max_backlog_bytes) {
        return false;
    }
    do {
        const ByteView part = message.first(std::min(message.size(), segment_bytes));
        message = message.subspan(part.size());
        segments_.push_back({.bytes = {part.begin(), part.end()}, .ends_message = message.empty()});
        backlog_bytes_ += segments_.back().cost();
    } while (!message.empty());
    return true;
}

bool ReliableSender::acknowledge(const Ack& ack) {
    const std::uint64_t next = widen(ack.next, segment_number_bits, oldest_);
    for (std::uint64_t number = oldest_; number < next; ++number) {
        if (!deliver(number)) {
            return false;
        }
    }
    for (std::size_t bit = 0; bit < 8 * ack.tail.size(); ++bit) {
        if ((ack.tail[bit / 8] >> (bit % 8) & 1) != 0 && !deliver(next + bit)) {
            return false;
        }
    }
    for (; !segments_.empty() && segments_.front().stage == Stage::Delivered; ++oldest_) {
        backlog_bytes_ -= segments_.front().cost();
        segments_.pop_front();
    }
    return true;
}

bool ReliableSender::deliver(std::uint64_t number) {
    if (number < oldest_) {
        return true;
    }
    if (number >= end() || segments_[number - oldest_].tries == 0) {
        return false;
    }
    Outgoing& segment = segments_[number - oldest_];
    if (segment.stage == Stage::InFlight) {
        in_flight_bytes_ -= segment.cost();
    }
    if (segment.stage != Stage::Delivered) {
        pacer_.on_delivered(segment.cost());
    }
    segment.stage = Stage::Delivered;
    return true;
}

void ReliableSender::write(PacketWriter& writer, Instant now, const RoundTrip& round_trip) {
    pacer_.advance(now, round_trip);
    const std::size_t count = std::min(segments_.size(), segment_window);
    for (std::size_t place = 0; place < count; ++place) {
        Outgoing& segment = segments_[place];
        if (segment.stage == Stage::InFlight &&
            now - segment.sent >= patience_at(segment.tries, round_trip.patience())) {
            segment.stage = Stage::Waiting;
            in_flight_bytes_ -= segment.cost();
            pacer_.on_lost(segment.cost());
        }
    }
    for (std::size_t place = 0; place < count; ++place) {
        Outgoing& segment = segments_[place];
        if (segment.stage != Stage::Waiting) {
            continue;
        }
        if (!pacer_.admit(segment.cost(), in_flight_bytes_)) {
            return;
        }
        segment.stage = Stage::InFlight;
        segment.sent = now;
        ++segment.tries;
        in_flight_bytes_ += segment.cost();
        writer.add(ReliableSegment{static_cast<std::uint32_t>(oldest_ + place),
                                   segment.ends_message, segment.bytes});
    }
}

std::optional<CloseCause> ReliableReceiver::accept(const ReliableSegment& segment,
                                                   std::vector<Message>& messages) {
    const std::uint64_t number = widen(segment.number, segment_number_bits, next_);
    if (number >= next_ + segment_window) {
        return CloseCause::Violation;
    }
    if (number >= next_) {
        early_.try_emplace(number, Incoming{{segment.tail.begin(), segment.tail.end()},
                                            segment.ends_message != 0});
    }
    for (; !early_.empty() && early_.begin()->first == next_; ++next_) {
        const Incoming part = std::move(early_.extract(early_.begin()).mapped());
        if (message_.size() + part.bytes.size() > max_reliable_bytes) {
            return CloseCause::Overflow;
        }
        message_.insert(message_.end(), part.bytes.begin(), part.bytes.end());
        if (part.ends_message) {
            messages.push_back({std::exchange(message_, {}), Delivery::Reliable});
        }
    }
    return std::nullopt;
}

void ReliableReceiver::write_ack(PacketWriter& writer) const {
    std::array<std::uint8_t, segment_window / 8> bits{};
    std::size_t used = 0;
    for (const auto& [number, segment] : early_) {
        const std::size_t bit = number - next_;
        bits.at(bit / 8) |= static_cast<std::uint8_t>(1U << (bit % 8));
        used = bit / 8 + 1;
    }
    writer.add(Ack{static_cast<std::uint32_t>(next_), ByteView(bits).first(used)});
}

bool ReliableReceiver::has_reached(std::uint32_t end) const {
    return widen(end, segment_number_bits, next_) <= next_;
}

} // namespace mazewars::net
