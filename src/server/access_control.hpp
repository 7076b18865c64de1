// Who may come in: the host's token, the admins' keys, the bans and the password.
#pragma once

#include "mazewars/base/rate_limiter.hpp"
#include "mazewars/protocol/messages.hpp"
#include "mazewars/server/config.hpp"

#include <map>

namespace mazewars::server {

struct Refusal {
    protocol::DisconnectReason reason{};
    std::string text;
};

/// What someone who is banned is told.
[[nodiscard]] Refusal refusal_for(const Ban& ban);

class AccessControl {
public:
    /// Rate limits on wrong passwords. A key costs nothing to change, so the limit that counts is
    /// the source prefix's, which leaves room for the typing mistakes of a classroom behind one
    /// NAT. The key's stops one person from using it all up.
    static constexpr RateLimiter guesses_per_key{5, 15s};
    static constexpr RateLimiter guesses_per_prefix{40, 5s};
    /// The most keys, and the most prefixes, that are tracked. While so many buckets are still
    /// refilling, nobody new may guess.
    static constexpr std::size_t max_guessers = 4096;

    explicit AccessControl(const Config& config)
        : host_token_(config.host_token), password_(config.password), admins_(config.admins),
          bans_(config.bans) {}

    [[nodiscard]] bool is_host(const protocol::Hello& hello) const;
    [[nodiscard]] bool is_admin(const net::PublicKey& key) const;
    void set_admins(std::vector<std::string> fingerprints) { admins_ = std::move(fingerprints); }
    [[nodiscard]] const std::vector<std::string>& admins() const { return admins_; }
    /// Forgets the bans that have ended, too.
    [[nodiscard]] std::optional<Refusal> check_bans(const net::PublicKey& key,
                                                    const net::Address& address);
    [[nodiscard]] std::optional<Refusal> check_password(std::string_view guess,
                                                        const net::PublicKey& key,
                                                        const net::Address& address, Instant now);

    void set_password(std::string password) { password_ = std::move(password); }
    [[nodiscard]] const std::string& password() const { return password_; }
    [[nodiscard]] bool has_password() const { return !password_.empty(); }

    Status ban(Ban ban);
    Status unban(std::string_view who);
    [[nodiscard]] const std::vector<Ban>& bans() const { return bans_; }
    /// Whether the bans have changed since the last call.
    [[nodiscard]] bool take_change() { return std::exchange(bans_changed_, false); }
    [[nodiscard]] bool has_change() const { return bans_changed_; }

private:
    Bytes host_token_;
    std::string password_;
    std::vector<std::string> admins_;
    std::vector<Ban> bans_;
    bool bans_changed_ = false;
    std::map<net::PublicKey, RateLimiter> key_guesses_;
    std::map<net::Address, RateLimiter> prefix_guesses_;
};

} // namespace mazewars::server
