// Lines of chat that begin with a slash.
#pragma once

#include "server/call_votes.hpp"

namespace mazewars::server {

/// Carries out one that any player may give; `line` is without its slash. Nothing if it is not one
/// of those, and the asker is in charge: then it is for the console.
[[nodiscard]] std::optional<Status> obey_player(std::string_view line, const Session& asker,
                                                bool in_charge, Sessions& sessions,
                                                CallVotes& votes, Instant now);

} // namespace mazewars::server
