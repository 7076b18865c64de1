// What only the host and the console may ask.
#pragma once

#include "server/sessions.hpp"

namespace mazewars::server {

Status carry_out(const protocol::AdminCommand& command, Game& game, AccessControl& access,
                 Sessions& sessions);

} // namespace mazewars::server
