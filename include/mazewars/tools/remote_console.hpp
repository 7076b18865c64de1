// What `mazewars admin` does.
#pragma once

#include "mazewars/net/identity.hpp"
#include "mazewars/net/resolution.hpp"
#include "mazewars/online/invite.hpp"

#include <functional>

namespace mazewars::tools {

/// Has a server's console carry out one line, and gives its reply. It takes no place in the game.
Result<std::string> run_remotely(const online::ServerAddress& server,
                                 std::optional<net::PublicKey> expected_key,
                                 const net::Identity& identity, const std::string& line,
                                 const std::function<bool()>& give_up);

} // namespace mazewars::tools
