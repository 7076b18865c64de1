#include "net/crypto.hpp"

#include "mazewars/net/wire.hpp"

#include <sodium.h>

#include <stdexcept>

namespace mazewars::net {
namespace {

using Nonce = std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

static_assert(sizeof(CryptoKey) == crypto_kx_PUBLICKEYBYTES);
static_assert(sizeof(CryptoKey) == crypto_kx_SECRETKEYBYTES);
static_assert(sizeof(CryptoKey) == crypto_kx_SESSIONKEYBYTES);
static_assert(sizeof(CryptoKey) == crypto_aead_chacha20poly1305_ietf_KEYBYTES);
static_assert(sizeof(Tag) == crypto_aead_chacha20poly1305_ietf_ABYTES);
static_assert(sizeof(Tag) >= crypto_generichash_BYTES_MIN);
static_assert(sizeof(CryptoKey) == crypto_generichash_KEYBYTES);
static_assert(crypto_shorthash_KEYBYTES == 16);

Nonce nonce_of(std::uint64_t counter) {
    Nonce nonce{};
    for (std::size_t place = 0; place < sizeof counter; ++place) {
        nonce[nonce.size() - 1 - place] = static_cast<std::uint8_t>(counter >> (8 * place));
    }
    return nonce;
}

} // namespace

void start_sodium() {
    static const bool started = sodium_init() >= 0;
    if (!started) {
        throw std::runtime_error("cannot start libsodium");
    }
}

std::uint64_t random_number() {
    std::array<std::uint8_t, 8> bytes{};
    fill_random(bytes);
    return WireReader(bytes).number<std::uint64_t>();
}

SessionKeys::~SessionKeys() {
    sodium_memzero(sending.data(), sending.size());
    sodium_memzero(receiving.data(), receiving.size());
}

KeyExchange::KeyExchange() {
    start_sodium();
    crypto_kx_keypair(public_.data(), secret_.data());
}

KeyExchange::~KeyExchange() {
    sodium_memzero(secret_.data(), secret_.size());
}

std::optional<SessionKeys> KeyExchange::agree(Perspective own, const CryptoKey& peer_key) const {
    const auto derive =
        own == Perspective::Client ? crypto_kx_client_session_keys : crypto_kx_server_session_keys;
    SessionKeys keys;
    if (derive(keys.receiving.data(), keys.sending.data(), public_.data(), secret_.data(),
               peer_key.data()) != 0) {
        return std::nullopt;
    }
    return keys;
}

void seal(Bytes& packet, std::size_t header_bytes, std::uint64_t counter, const CryptoKey& key) {
    const std::size_t plain_bytes = packet.size() - header_bytes;
    packet.resize(packet.size() + tag_bytes);
    std::uint8_t* const body = packet.data() + header_bytes;
    crypto_aead_chacha20poly1305_ietf_encrypt(body, nullptr, body, plain_bytes, packet.data(),
                                              header_bytes, nullptr, nonce_of(counter).data(),
                                              key.data());
}

bool unseal(ByteView packet, std::size_t header_bytes, std::uint64_t counter, const CryptoKey& key,
            Bytes& plain) {
    if (packet.size() <= header_bytes + tag_bytes) {
        return false;
    }
    const ByteView body = packet.subspan(header_bytes);
    plain.resize(body.size() - tag_bytes);
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, body.data(),
                                                     body.size(), packet.data(), header_bytes,
                                                     nonce_of(counter).data(), key.data()) == 0;
}

Tag authenticate(ByteView message, const CryptoKey& key) {
    Tag tag{};
    crypto_generichash(tag.data(), tag.size(), message.data(), message.size(), key.data(),
                       key.size());
    return tag;
}

bool same_tag(const Tag& a, const Tag& b) {
    return crypto_verify_16(a.data(), b.data()) == 0;
}

std::uint64_t short_hash(ByteView message, const std::array<std::uint8_t, 16>& key) {
    std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), message.data(), message.size(), key.data());
    return WireReader(hash).number<std::uint64_t>();
}

void fill_random(std::span<std::uint8_t> bytes) {
    start_sodium();
    if (!bytes.empty()) {
        randombytes_buf(bytes.data(), bytes.size());
    }
}

Bytes random_bytes(std::size_t count) {
    Bytes bytes(count);
    fill_random(bytes);
    return bytes;
}

bool same_secret(ByteView a, ByteView b) {
    // Comparing keyed hashes hides the lengths as well.
    CryptoKey key{};
    fill_random(key);
    return same_tag(authenticate(a, key), authenticate(b, key));
}

} // namespace mazewars::net
