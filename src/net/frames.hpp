// The frames that make up a sealed packet's payload. Each is a type byte (its index in `Frame`),
// fixed fields and, for some, a variable-length `tail`. The tail has a 16-bit length prefix, unless
// the type's top bit is set: then it runs to the end of the packet.
#pragma once

#include "net/packets.hpp"

#include <vector>

namespace mazewars::net {

/// The largest payload of one `ReliableSegment` or `Fragment`. One fits the smallest datagram and
/// three fill the largest, so a segment need never be cut again when the path MTU falls.
inline constexpr std::size_t segment_bytes = 384;

/// What the application sent, whole again.
struct Message {
    Bytes bytes;
    Delivery delivery = Delivery::Reliable;

    bool operator==(const Message&) const = default;
};

/// The heartbeat. The `Pong` that echoes its number gives an RTT sample.
struct Ping {
    std::uint8_t number = 0;
    auto fields() { return std::tie(number); }
};

struct Pong {
    std::uint8_t number = 0;
    AckDelay ack_delay = 0;
    /// The low bits of how many packets had arrived with the ping's. It tells the loss.
    std::uint8_t packets_received = 0;
    auto fields() { return std::tie(number, ack_delay, packets_received); }
};

/// An unreliable message that fits in one packet.
struct UnreliableMessage {
    ByteView tail;
    static auto fields() { return std::tuple(); }
};

/// Fragment `index` of `count` of a larger unreliable message, which `group` identifies.
struct Fragment {
    std::uint32_t group = 0;
    std::uint8_t index = 0;
    std::uint8_t count = 0;
    ByteView tail;
    auto fields() { return std::tie(group, index, count); }
};

/// A part of the stream of reliable messages.
struct ReliableSegment {
    std::uint32_t number = 0;
    ByteView tail;
    auto fields() { return std::tie(number); }
};

/// A cumulative ack of every segment before `next`, and a selective ack of `next + 1 + n` for each
/// bit n that is set in the tail.
struct Ack {
    std::uint32_t next = 0;
    ByteView tail;
    auto fields() { return std::tie(next); }
};

/// Path validation: a random token sent to a client's new address, to be echoed in `PathResponse`.
struct PathChallenge {
    std::uint64_t token = 0;
    auto fields() { return std::tie(token); }
};

struct PathResponse {
    std::uint64_t token = 0;
    auto fields() { return std::tie(token); }
};

struct Close {
    /// A `CloseCause`.
    std::uint8_t cause = 0;
    std::uint8_t code = 0;
    /// One past the last reliable segment queued before the close. The receiver waits for those.
    std::uint32_t end = 0;
    ByteView tail;
    auto fields() { return std::tie(cause, code, end); }
};

struct CloseAck {
    static auto fields() { return std::tuple(); }
};

/// Path MTU discovery: alone in a packet, which its tail pads to `size` bytes.
struct MtuProbe {
    std::uint16_t size = 0;
    ByteView tail;
    auto fields() { return std::tie(size); }
};

struct MtuProbeAck {
    std::uint16_t size = 0;
    auto fields() { return std::tie(size); }
};

using Frame = std::variant<Ping, Pong, UnreliableMessage, Fragment, ReliableSegment, Ack,
                           PathChallenge, PathResponse, Close, CloseAck, MtuProbe, MtuProbeAck>;

/// Replaces `frames` with those in `plain`, into which their tails point. False if malformed.
[[nodiscard]] bool decode_frames(ByteView plain, std::vector<Frame>& frames);

/// Coalesces frames, in order, into packets of at most `mtu` bytes.
class PacketWriter {
public:
    /// Each packet starts with `header_bytes` of zeros, and leaves room for the AEAD tag.
    explicit PacketWriter(std::size_t header_bytes, std::size_t mtu = max_datagram_bytes)
        : header_bytes_(header_bytes), mtu_(mtu) {}

    /// Whether a packet can hold `frame` by itself.
    [[nodiscard]] bool fits(const Frame& frame) const;
    void add(const Frame& frame);
    [[nodiscard]] bool empty() const { return packets_.empty(); }
    [[nodiscard]] std::size_t packet_count() const { return packets_.size(); }
    [[nodiscard]] std::vector<Bytes> finish();

private:
    void drop_last_length();

    std::size_t header_bytes_;
    std::size_t mtu_;
    std::vector<Bytes> packets_;
    /// Offsets in the current packet: of its last frame, and of that frame's length prefix, if any.
    std::size_t last_frame_ = 0;
    std::optional<std::size_t> last_length_;
};

} // namespace mazewars::net
