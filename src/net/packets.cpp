#include "net/packets.hpp"

namespace mazewars::net {
namespace {

constexpr std::string_view plain_magic = "MZW";

/// The minimum size of a request, or 0 for a reply.
std::size_t padded_size(const PlaintextPacket& packet) {
    return std::visit(
        []<typename Record>(const Record&) -> std::size_t {
            if constexpr (requires { Record::padded_bytes; }) {
                return Record::padded_bytes;
            }
            return 0;
        },
        packet);
}

} // namespace

Bytes encode(const PlaintextPacket& packet) {
    Bytes bytes(plain_magic.begin(), plain_magic.end());
    WireWriter(bytes).put_record(packet);
    bytes.resize(std::max(bytes.size(), padded_size(packet)));
    return bytes;
}

std::optional<PlaintextPacket> decode_plain(ByteView datagram) {
    WireReader reader(datagram);
    if (datagram.size() > max_datagram_bytes ||
        text_of(reader.take(plain_magic.size())) != plain_magic) {
        return std::nullopt;
    }
    const auto kind = reader.number<std::uint8_t>();
    const auto packet =
        reader.record<PlaintextPacket>(kind, [&] { return reader.take(reader.left()); });
    return packet && datagram.size() >= padded_size(*packet) ? packet : std::nullopt;
}

bool is_request(const PlaintextPacket& packet) {
    return padded_size(packet) > 0;
}

Bytes transcript(Perspective signer, ProtocolId protocol, const CryptoKey& client_ephemeral_key,
                 const Accept& accept) {
    const std::string_view role =
        signer == Perspective::Server ? "mazewars server" : "mazewars client";
    Bytes bytes(role.begin(), role.end());
    WireWriter writer(bytes);
    writer.put(wire_version);
    writer.put(protocol);
    writer.put(accept.connection_id);
    writer.put(client_ephemeral_key);
    writer.put(accept.ephemeral_key);
    writer.put(accept.server.bytes);
    return bytes;
}

Bytes encode_client_auth(const ClientAuth& proof) {
    Bytes bytes;
    WireWriter(bytes).put_fields(proof);
    return bytes;
}

std::optional<ClientAuth> decode_client_auth(ByteView message) {
    WireReader reader(message);
    ClientAuth proof;
    reader.get_fields(proof);
    return reader.ok() && reader.left() == 0 ? std::optional(proof) : std::nullopt;
}

} // namespace mazewars::net
