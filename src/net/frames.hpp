// What a sealed packet holds: frames, each its index in `Frame` and then its fields. A tail comes
// after its 16-bit length, unless the index has its top bit set: then it runs to the packet's end.
#pragma once

#include "net/packets.hpp"

#include <vector>

namespace mazewars::net {

/// The most of a message that one `ReliableSegment` or `Fragment` carries.
inline constexpr std::size_t segment_bytes = 1150;

struct Ping {
    std::uint8_t number = 0;
    auto fields() { return std::tie(number); }
};

struct Pong {
    std::uint8_t number = 0;
    AckDelay ack_delay = 0;
    auto fields() { return std::tie(number, ack_delay); }
};

/// An unreliable message.
struct UnreliableMessage {
    ByteView tail;
    static auto fields() { return std::tuple(); }
};

/// Part of an unreliable message.
struct Fragment {
    std::uint32_t group = 0;
    std::uint8_t index = 0;
    std::uint8_t count = 0;
    ByteView tail;
    auto fields() { return std::tie(group, index, count); }
};

/// A reliable message, or part of one.
struct ReliableSegment {
    std::uint32_t number = 0;
    std::uint8_t ends_message = 0;
    ByteView tail;
    auto fields() { return std::tie(number, ends_message); }
};

/// Every segment before `next` has arrived, and so has `next + n` if bit n of the tail is set.
struct Ack {
    std::uint32_t next = 0;
    ByteView tail;
    auto fields() { return std::tie(next); }
};

/// Sent to a client's new address. Only one who receives there can echo it.
struct Challenge {
    std::uint64_t token = 0;
    auto fields() { return std::tie(token); }
};

struct Response {
    std::uint64_t token = 0;
    auto fields() { return std::tie(token); }
};

struct Close {
    /// A `CloseCause`.
    std::uint8_t cause = 0;
    std::uint8_t code = 0;
    /// The segments before this one were sent before the close.
    std::uint32_t end = 0;
    ByteView tail;
    auto fields() { return std::tie(cause, code, end); }
};

struct CloseAck {
    static auto fields() { return std::tuple(); }
};

using Frame = std::variant<Ping, Pong, UnreliableMessage, Fragment, ReliableSegment, Ack, Challenge,
                           Response, Close, CloseAck>;

/// Replaces `frames`, whose tails point into `plain`. False if any is malformed.
[[nodiscard]] bool decode_frames(ByteView plain, std::vector<Frame>& frames);

/// Packs frames, in order, into as few packets as it can.
class PacketWriter {
public:
    /// Each packet begins with `header_bytes` of zeros, and has room left for a tag.
    explicit PacketWriter(std::size_t header_bytes) : header_bytes_(header_bytes) {}

    void add(const Frame& frame);
    [[nodiscard]] bool empty() const { return packets_.empty(); }
    [[nodiscard]] std::vector<Bytes> finish();

private:
    void drop_last_length();

    std::size_t header_bytes_;
    std::vector<Bytes> packets_;
    /// Where the newest frame begins, and its length if it has one.
    std::size_t last_frame_ = 0;
    std::optional<std::size_t> last_length_;
};

} // namespace mazewars::net
