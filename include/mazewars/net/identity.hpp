// Long-term identity keys and their signatures.
#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/base/result.hpp"

#include <array>
#include <compare>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace mazewars::net {

/// The identity of one end of a connection: an Ed25519 public key.
struct PublicKey {
    std::array<std::uint8_t, 32> bytes{};

    auto operator<=>(const PublicKey&) const = default;
};

/// 64 hexadecimal digits, for storing.
[[nodiscard]] std::string to_hex(const PublicKey& key);
[[nodiscard]] std::optional<PublicKey> parse_key(std::string_view hex);
/// The first 96 bits, for people to compare: `3f2a-91c0-77de-0b15-c4e8-5a60`.
[[nodiscard]] std::string fingerprint(const PublicKey& key);

using Signature = std::array<std::uint8_t, 64>;

/// A long-term Ed25519 key pair.
class Identity {
public:
    using Seed = std::array<std::uint8_t, 32>;

    explicit Identity(const Seed& seed);
    [[nodiscard]] static Identity generate();

    /// Loads `file`, first creating it with owner-only permissions if it does not exist. A file
    /// that cannot be read is reported and left untouched.
    static Result<Identity> load_or_create(const std::filesystem::path& file);

    [[nodiscard]] const PublicKey& public_key() const { return public_key_; }
    [[nodiscard]] Signature sign(ByteView message) const;

private:
    PublicKey public_key_;
    std::array<std::uint8_t, 64> secret_key_{};
};

[[nodiscard]] bool is_signed_by(const PublicKey& key, ByteView message, const Signature& signature);

} // namespace mazewars::net
