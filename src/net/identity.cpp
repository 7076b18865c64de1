#include "mazewars/net/identity.hpp"

#include "mazewars/base/files.hpp"
#include "mazewars/base/text.hpp"
#include "net/crypto.hpp"

#include <sodium.h>

namespace mazewars::net {
namespace {

constexpr std::string_view key_file_magic = "mazewars-key ";
constexpr std::string_view key_file_version = "1";
constexpr std::size_t max_key_file_bytes = 4096;

static_assert(sizeof(Identity::Seed) == crypto_sign_SEEDBYTES);
static_assert(sizeof(PublicKey) == crypto_sign_PUBLICKEYBYTES);
static_assert(sizeof(Signature) == crypto_sign_BYTES);

std::string hex_of(const CryptoKey& bytes) {
    start_sodium();
    std::array<char, 2 * sizeof(CryptoKey) + 1> digits{};
    return sodium_bin2hex(digits.data(), digits.size(), bytes.data(), bytes.size());
}

std::optional<CryptoKey> bytes_from_hex(std::string_view hex) {
    start_sodium();
    CryptoKey bytes{};
    const bool read = hex.size() == 2 * bytes.size() &&
                      sodium_hex2bin(bytes.data(), bytes.size(), hex.data(), hex.size(), nullptr,
                                     nullptr, nullptr) == 0;
    return read ? std::optional(bytes) : std::nullopt;
}

Result<Identity> load_identity(const Path& file) {
    const auto contents = read_file(file, max_key_file_bytes);
    if (!contents) {
        return contents.error();
    }
    const std::string_view text = text_of(*contents);
    const std::size_t line_end = std::min(text.find('\n'), text.size());
    const std::string_view header = trimmed(text.substr(0, line_end));
    const bool has_magic = header.starts_with(key_file_magic);
    if (has_magic && header.substr(key_file_magic.size()) != key_file_version) {
        return fail(
            "the key in {} is from a newer version: update, or move it to get a new identity",
            to_utf8(file));
    }
    const auto seed = bytes_from_hex(trimmed(text.substr(line_end)));
    if (!has_magic || !seed) {
        return fail("the key in {} is damaged: restore it, or delete it to get a new identity",
                    to_utf8(file));
    }
    return Identity(*seed);
}

} // namespace

std::string to_hex(const PublicKey& key) {
    return hex_of(key.bytes);
}

std::optional<PublicKey> parse_key(std::string_view hex) {
    const auto bytes = bytes_from_hex(hex);
    return bytes ? std::optional(PublicKey{*bytes}) : std::nullopt;
}

std::string fingerprint(const PublicKey& key) {
    const std::string hex = to_hex(key);
    std::string groups = hex.substr(0, 4);
    for (std::size_t start = 4; start < 24; start += 4) {
        groups += '-' + hex.substr(start, 4);
    }
    return groups;
}

Identity::Identity(const Seed& seed) {
    static_assert(sizeof secret_key_ == crypto_sign_SECRETKEYBYTES);
    start_sodium();
    crypto_sign_seed_keypair(public_key_.bytes.data(), secret_key_.data(), seed.data());
}

Identity Identity::generate() {
    Seed seed{};
    fill_random(seed);
    return Identity(seed);
}

Result<Identity> Identity::load_or_create(const Path& file) {
    std::error_code unknown;
    if (std::filesystem::exists(file, unknown) || unknown) {
        return load_identity(file);
    }
    Seed seed{};
    fill_random(seed);
    const std::string text =
        fmt::format("{}{}\n{}\n", key_file_magic, key_file_version, hex_of(seed));
    if (const Status written = create_file(file, bytes_of(text), Readers::OwnerOnly); !written) {
        return written.error();
    }
    // Read the file back, since another process may have created it first.
    return load_identity(file);
}

Signature Identity::sign(ByteView message) const {
    Signature signature{};
    crypto_sign_detached(signature.data(), nullptr, message.data(), message.size(),
                         secret_key_.data());
    return signature;
}

bool is_signed_by(const PublicKey& key, ByteView message, const Signature& signature) {
    start_sodium();
    return crypto_sign_verify_detached(signature.data(), message.data(), message.size(),
                                       key.bytes.data()) == 0;
}

} // namespace mazewars::net
