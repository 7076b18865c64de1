// Unreliable messages: sent once, in fragments if they are too large for a packet.
#pragma once

#include "net/frames.hpp"

#include <deque>

namespace mazewars::net {

class UnreliableSender {
public:
    explicit UnreliableSender(std::uint32_t first_group = 0) : next_group_(first_group) {}

    /// False if the message is over its limit. Of more than a flush should carry, the oldest go.
    [[nodiscard]] bool queue(ByteView message);
    void write(PacketWriter& writer);
    [[nodiscard]] bool empty() const { return queued_.empty(); }

private:
    std::deque<Bytes> queued_;
    std::size_t queued_bytes_ = 0;
    /// Only ever compared for equality, so it may wrap.
    std::uint32_t next_group_;
};

class Reassembler {
public:
    /// Adds the message that `fragment` completes. False if the fragment breaks a rule.
    [[nodiscard]] bool accept(const Fragment& fragment, Instant now,
                              std::vector<Message>& messages);

private:
    struct Partial {
        std::uint32_t group = 0;
        Instant started;
        std::vector<std::optional<Bytes>> fragments;
    };

    /// The oldest first.
    std::vector<Partial> partials_;
};

} // namespace mazewars::net
