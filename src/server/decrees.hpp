// What only the host and the console may ask.
#pragma once

#include "server/sessions.hpp"

namespace mazewars::server {

Status carry_out(const protocol::Decree& decree, Game& game, Gate& gate, Sessions& sessions);

} // namespace mazewars::server
