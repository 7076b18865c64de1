#include "mazewars/profile/history.hpp"

#include "mazewars/base/text.hpp"

#include <algorithm>

namespace mazewars::profile {
namespace {

constexpr std::size_t key_digits = 64;

/// One spelling for each server, so that it has one entry and one key. An address with no port can
/// only have been typed into the file.
std::string canonical_address(std::string_view address) {
    std::string text(trimmed(address));
    const auto zone = std::find(text.begin(), text.end(), '%'); // An interface's name has a case.
    std::transform(text.begin(), zone, text.begin(), [](char c) {
        return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    });
    const bool has_port = text.find(':') != std::string::npos && !text.ends_with(']');
    return has_port ? text : fmt::format("{}:{}", text, usual_port);
}

Status check_alias(std::string_view alias) {
    if (alias.size() > History::max_alias_bytes) {
        return fail("that alias is too long: the limit is {} bytes", History::max_alias_bytes);
    }
    if (printable(alias) != alias) {
        return fail("an alias cannot hold control characters");
    }
    return {};
}

} // namespace

bool same_server(std::string_view a, std::string_view b) {
    return canonical_address(a) == canonical_address(b);
}

std::optional<std::string> History::address_called(std::string_view text) const {
    const std::string wanted = fold_case(trimmed(text));
    for (const SavedServer& server : servers_) {
        if (!server.alias.empty() && fold_case(server.alias) == wanted) {
            return server.address;
        }
    }
    return std::nullopt;
}

std::optional<std::string> History::key_of(std::string_view address) const {
    const auto found = keys_.find(canonical_address(address));
    return found == keys_.end() ? std::nullopt : std::optional(found->second);
}

void History::note_join(std::string_view address, std::chrono::sys_seconds when) {
    entry_for(address).last_joined = when;
    sort_and_trim(address);
}

Status History::set_alias(std::string_view address, std::string_view alias) {
    alias = trimmed(alias);
    if (Status checked = check_alias(alias); !checked) {
        return checked;
    }
    if (const auto other = address_called(alias); other && !same_server(*other, address)) {
        return fail("\"{}\" is already the alias of {}; choose another", alias, printable(*other));
    }
    const std::string canonical = canonical_address(address);
    const auto named = std::count_if(servers_.begin(), servers_.end(), [&](const SavedServer& s) {
        return !s.alias.empty() && s.address != canonical;
    });
    if (!alias.empty() && static_cast<std::size_t>(named) >= max_servers) {
        return fail("{} servers have an alias, which is the limit; delete one first", max_servers);
    }
    entry_for(address).alias = alias;
    sort_and_trim(address);
    return {};
}

Status History::trust(std::string_view address, std::string_view hex_key) {
    if (hex_key.size() != key_digits ||
        hex_key.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
        return fail("a server's key is {} hexadecimal digits", key_digits);
    }
    // Dropping a key unasked would let anyone pose as that server.
    if (keys_.size() >= max_keys && !key_of(address)) {
        return fail("{} server keys are remembered, which is the limit; delete some from the file",
                    max_keys);
    }
    keys_[canonical_address(address)] = fold_case(hex_key);
    return {};
}

void History::forget(std::string_view address) {
    const std::string canonical = canonical_address(address);
    std::erase_if(servers_, [&](const SavedServer& server) { return server.address == canonical; });
    keys_.erase(canonical);
}

SavedServer& History::entry_for(std::string_view address) {
    std::string canonical = canonical_address(address);
    for (SavedServer& server : servers_) {
        if (server.address == canonical) {
            return server;
        }
    }
    return servers_.emplace_back(SavedServer{std::move(canonical)});
}

void History::sort_and_trim(std::string_view changed) {
    std::erase_if(servers_, [](const SavedServer& s) { return s.alias.empty() && !s.last_joined; });
    std::sort(servers_.begin(), servers_.end(), [](const SavedServer& a, const SavedServer& b) {
        return std::tie(b.last_joined, a.address) < std::tie(a.last_joined, b.address);
    });
    if (servers_.size() > max_servers) {
        const auto oldest = std::find_if(servers_.rbegin(), servers_.rend(), [&](const auto& s) {
            return s.alias.empty() && !same_server(s.address, changed);
        });
        if (oldest != servers_.rend()) {
            servers_.erase(std::prev(oldest.base()));
        }
    }
}

} // namespace mazewars::profile
