// Unreliable delivery: each message is sent once, with fragmentation if it does not fit a packet.
#pragma once

#include "net/frames.hpp"

#include <deque>

namespace mazewars::net {

class UnreliableSender {
public:
    explicit UnreliableSender(std::uint32_t first_group = 0) : next_group_(first_group) {}

    /// False if the message is too large. A full queue drops its oldest messages.
    [[nodiscard]] bool queue(ByteView message);
    void write(PacketWriter& writer);
    [[nodiscard]] bool empty() const { return queued_.empty(); }
    [[nodiscard]] std::size_t queued_bytes() const { return queued_bytes_; }

private:
    std::deque<Bytes> queued_;
    std::size_t queued_bytes_ = 0;
    /// Only ever compared for equality, so it may wrap.
    std::uint32_t next_group_;
};

class Reassembler {
public:
    /// Appends the message that `fragment` completes, if any. False if the fragment's index, count
    /// or size is invalid.
    [[nodiscard]] bool accept(const Fragment& fragment, Instant now,
                              std::vector<Message>& messages);

private:
    struct Partial {
        std::uint32_t group = 0;
        Instant started;
        std::vector<std::optional<Bytes>> fragments;
    };

    /// Incomplete messages, oldest first.
    std::vector<Partial> partials_;
};

} // namespace mazewars::net
