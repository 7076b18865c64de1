// The parts of libsodium that the transport is built from.
#pragma once

#include "mazewars/base/bytes.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace mazewars::net {

enum class Perspective : std::uint8_t { Client, Server };

using CryptoKey = std::array<std::uint8_t, 32>;
using Tag = std::array<std::uint8_t, 16>;

inline constexpr std::size_t tag_bytes = sizeof(Tag);

/// Call before any other part of libsodium.
void start_sodium();

[[nodiscard]] std::uint64_t random_number();

/// One for each direction, and new for each connection, so that a counter is a safe nonce.
/// They are wiped with the object.
struct SessionKeys {
    CryptoKey sending{};
    CryptoKey receiving{};

    SessionKeys() = default;
    SessionKeys(const SessionKeys&) = default;
    SessionKeys& operator=(const SessionKeys&) = default;
    ~SessionKeys();
};

/// One end of an X25519 exchange. The secret half is wiped with the object.
class KeyExchange {
public:
    KeyExchange();
    ~KeyExchange();
    KeyExchange(const KeyExchange&) = delete;
    KeyExchange& operator=(const KeyExchange&) = delete;

    [[nodiscard]] const CryptoKey& offer() const { return public_; }
    /// Nothing if the peer's offer is a weak point of the curve.
    [[nodiscard]] std::optional<SessionKeys> agree(Perspective own,
                                                   const CryptoKey& peer_offer) const;

private:
    CryptoKey public_{};
    CryptoKey secret_{};
};

/// ChaCha20-Poly1305. Encrypts what follows the header in place and appends a tag over both.
void seal(Bytes& packet, std::size_t header_bytes, std::uint64_t counter, const CryptoKey& key);
/// Puts what follows the header into `plain`. False if the packet is not authentic.
[[nodiscard]] bool unseal(ByteView packet, std::size_t header_bytes, std::uint64_t counter,
                          const CryptoKey& key, Bytes& plain);

/// Keyed BLAKE2b.
[[nodiscard]] Tag authenticate(ByteView message, const CryptoKey& key);
/// In constant time.
[[nodiscard]] bool same_tag(const Tag& a, const Tag& b);
/// SipHash: fast, and unpredictable without the key.
[[nodiscard]] std::uint64_t short_hash(ByteView message, const std::array<std::uint8_t, 16>& key);

} // namespace mazewars::net
