// What anyone in the room may ask.
#pragma once

#include "server/sessions.hpp"

namespace mazewars::server {

/// `asker` has been admitted. A failure is for them alone to read.
Status grant(const protocol::Request& request, Session& asker, Game& game, Sessions& sessions,
             ReplaySender& replays, Instant now);

} // namespace mazewars::server
