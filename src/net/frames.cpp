#include "net/frames.hpp"

namespace mazewars::net {
namespace {

constexpr std::uint8_t runs_to_end = 0x80;
constexpr std::size_t length_bytes = sizeof(std::uint16_t);
/// Enough for an ordinary snapshot, so that most packets are allocated once.
constexpr std::size_t usual_packet_bytes = 160;

template <typename Record>
std::size_t size_of(Record record) {
    const std::size_t fixed =
        std::apply([](const auto&... field) { return (std::size_t{1} + ... + sizeof field); },
                   record.fields());
    if constexpr (HasTail<Record>) {
        return fixed + length_bytes + record.tail.size();
    }
    return fixed;
}

std::size_t frame_bytes(const Frame& frame) {
    return std::visit([](const auto& record) { return size_of(record); }, frame);
}

} // namespace

bool decode_frames(ByteView plain, std::vector<Frame>& frames) {
    frames.clear();
    for (WireReader reader(plain); reader.left() > 0;) {
        const auto kind = reader.number<std::uint8_t>();
        const auto frame = reader.record<Frame>(kind % runs_to_end, [&] {
            return reader.take(kind >= runs_to_end ? reader.left()
                                                   : reader.number<std::uint16_t>());
        });
        if (!frame) {
            return false;
        }
        frames.push_back(*frame);
    }
    return true;
}

bool PacketWriter::fits(const Frame& frame) const {
    return header_bytes_ + frame_bytes(frame) + tag_bytes <= mtu_;
}

void PacketWriter::add(const Frame& frame) {
    if (packets_.empty() || packets_.back().size() + frame_bytes(frame) + tag_bytes > mtu_) {
        drop_last_length();
        const bool small = header_bytes_ + frame_bytes(frame) + tag_bytes <= usual_packet_bytes;
        packets_.emplace_back().reserve(small ? usual_packet_bytes : mtu_);
        packets_.back().resize(header_bytes_);
    }
    Bytes& packet = packets_.back();
    last_frame_ = packet.size();
    last_length_.reset();
    WireWriter writer(packet);
    writer.put(static_cast<std::uint8_t>(frame.index()));
    std::visit(
        [&]<typename Record>(const Record& record) {
            writer.put_fields(record);
            if constexpr (HasTail<Record>) {
                last_length_ = packet.size();
                writer.put(static_cast<std::uint16_t>(record.tail.size()));
                writer.put(record.tail);
            }
        },
        frame);
}

std::vector<Bytes> PacketWriter::finish() {
    drop_last_length();
    return std::exchange(packets_, {});
}

void PacketWriter::drop_last_length() {
    if (const auto place = std::exchange(last_length_, std::nullopt)) {
        Bytes& packet = packets_.back();
        packet[last_frame_] |= runs_to_end;
        const auto length = packet.begin() + static_cast<std::ptrdiff_t>(*place);
        packet.erase(length, length + length_bytes);
    }
}

} // namespace mazewars::net
