#pragma once

#include "mazewars/online/directory.hpp"
#include "mazewars/protocol/status.hpp"

namespace mazewars::client {

/// A game that a rendezvous service lists.
struct PublicGame {
    online::Invite invite;
    protocol::Summary summary;
    /// Whether it speaks this version's protocol.
    bool compatible = true;
};

/// Those that can be joined come first, and then the fullest. One that is malformed is left out.
[[nodiscard]] std::vector<PublicGame> public_games(const std::vector<online::ListedGame>& listed);

} // namespace mazewars::client
