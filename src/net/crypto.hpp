// Thin wrappers over the libsodium primitives that the transport uses.
#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/net/secrets.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace mazewars::net {

enum class Perspective : std::uint8_t { Client, Server };

using CryptoKey = std::array<std::uint8_t, 32>;
using Tag = std::array<std::uint8_t, 16>;

inline constexpr std::size_t tag_bytes = sizeof(Tag);

/// Call before any other use of libsodium. Further calls do nothing.
void start_sodium();

[[nodiscard]] std::uint64_t random_number();

/// AEAD keys. Each direction of each connection has its own, so the packet counter never repeats as
/// a nonce. The destructor wipes them.
struct SessionKeys {
    CryptoKey sending{};
    CryptoKey receiving{};

    SessionKeys() = default;
    SessionKeys(const SessionKeys&) = default;
    SessionKeys& operator=(const SessionKeys&) = default;
    ~SessionKeys();
};

/// An ephemeral X25519 key pair, for forward secrecy. The destructor wipes the secret key.
class KeyExchange {
public:
    KeyExchange();
    ~KeyExchange();
    KeyExchange(const KeyExchange&) = delete;
    KeyExchange& operator=(const KeyExchange&) = delete;

    [[nodiscard]] const CryptoKey& public_key() const { return public_; }
    /// Derives the session keys. Nothing if `peer_key` is a low-order point.
    [[nodiscard]] std::optional<SessionKeys> agree(Perspective own,
                                                   const CryptoKey& peer_key) const;

private:
    CryptoKey public_{};
    CryptoKey secret_{};
};

/// AEAD encryption (ChaCha20-Poly1305) in place, with `counter` as the nonce and the header as
/// associated data. Appends the tag.
void seal(Bytes& packet, std::size_t header_bytes, std::uint64_t counter, const CryptoKey& key);
/// Decrypts the payload into `plain`. False if the packet fails authentication.
[[nodiscard]] bool unseal(ByteView packet, std::size_t header_bytes, std::uint64_t counter,
                          const CryptoKey& key, Bytes& plain);

/// A MAC: keyed BLAKE2b.
[[nodiscard]] Tag authenticate(ByteView message, const CryptoKey& key);
/// Compares in constant time.
[[nodiscard]] bool same_tag(const Tag& a, const Tag& b);
/// SipHash: fast, and unpredictable without the key.
[[nodiscard]] std::uint64_t short_hash(ByteView message, const std::array<std::uint8_t, 16>& key);

} // namespace mazewars::net
