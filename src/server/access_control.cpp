#include "server/access_control.hpp"

#include "mazewars/base/iso_time.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/net/secrets.hpp"

#include <algorithm>

namespace mazewars::server {
namespace {

/// Null if `who` has no guess left, or cannot be kept track of.
template <typename Key>
RateLimiter* guesses_of(std::map<Key, RateLimiter>& guessers, const Key& who,
                        const RateLimiter& fresh, Instant now) {
    std::erase_if(guessers, [&](const auto& entry) { return entry.second.is_full(now); });
    if (guessers.size() >= AccessControl::max_guessers && !guessers.contains(who)) {
        return nullptr;
    }
    RateLimiter& limiter = guessers.emplace(who, fresh).first->second;
    return limiter.has_some(now) ? &limiter : nullptr;
}

} // namespace

bool AccessControl::is_host(const protocol::Hello& hello) const {
    return !host_token_.empty() && net::same_secret(hello.host_token, host_token_);
}

bool AccessControl::is_admin(const net::PublicKey& key) const {
    return std::ranges::count(admins_, net::fingerprint(key)) > 0;
}

Refusal refusal_for(const Ban& ban) {
    return {protocol::DisconnectReason::Banned,
            fmt::format("You are banned from this server{}.", ban.terms_clause())};
}

std::optional<Refusal> AccessControl::check_bans(const net::PublicKey& key,
                                                 const net::Address& address) {
    bans_changed_ |= std::erase_if(bans_, [now = calendar_now()](const Ban& ban) {
                         return ban.has_ended(now);
                     }) > 0;
    const net::Address prefix = net::source_prefix_of(address);
    const auto ban = std::ranges::find_if(
        bans_, [&](const Ban& one) { return one.key == key || one.source_prefix == prefix; });
    return ban != bans_.end() ? std::optional(refusal_for(*ban)) : std::nullopt;
}

std::optional<Refusal> AccessControl::check_password(std::string_view guess,
                                                     const net::PublicKey& key,
                                                     const net::Address& address, Instant now) {
    using protocol::DisconnectReason;
    if (password_.empty()) {
        return std::nullopt;
    }
    if (guess.empty()) {
        return Refusal{DisconnectReason::PasswordNeeded,
                       "This server needs a password. Ask its host."};
    }
    RateLimiter* own = guesses_of(key_guesses_, key, guesses_per_key, now);
    RateLimiter* shared =
        guesses_of(prefix_guesses_, net::source_prefix_of(address), guesses_per_prefix, now);
    if (own == nullptr || shared == nullptr) {
        return Refusal{DisconnectReason::TooManyGuesses,
                       "Too many wrong passwords. Wait half a minute and try again."};
    }
    if (net::same_secret(bytes_of(guess), bytes_of(password_))) {
        return std::nullopt;
    }
    own->spend(now);
    shared->spend(now);
    return Refusal{DisconnectReason::WrongPassword,
                   "That password is wrong. Check it with the host."};
}

Status AccessControl::ban(Ban ban) {
    if (bans_.size() >= max_bans) {
        return fail("There are already {} bans, the most there can be. Lift some first.", max_bans);
    }
    bans_.push_back(std::move(ban));
    bans_changed_ = true;
    return {};
}

Status AccessControl::unban(std::string_view who) {
    const std::string folded = fold_case(who);
    const auto lifted = std::erase_if(bans_, [&](const Ban& ban) {
        return fold_case(ban.name) == folded || net::fingerprint(ban.key) == folded;
    });
    if (lifted == 0) {
        return fail("No ban has the name or fingerprint \"{}\".", printable(who));
    }
    bans_changed_ = true;
    return {};
}

} // namespace mazewars::server
