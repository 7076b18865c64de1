// What only the host and the console may ask.
#pragma once

#include "mazewars/server/server.hpp"
#include "server/sessions.hpp"

namespace mazewars::server {

Status carry_out(const protocol::AdminCommand& command, Game& game, AccessControl& access,
                 Sessions& sessions);

Result<Ban> ban_player(const BanOrder& order, const Game& game, AccessControl& access,
                       Sessions& sessions);

/// For the log, much as the console would be told it.
[[nodiscard]] std::string describe(const protocol::AdminCommand& command,
                                   const protocol::Room& room);

} // namespace mazewars::server
