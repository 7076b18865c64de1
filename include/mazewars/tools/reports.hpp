// Servers and matches as scripts and people read them. No report ends in a line break.
#pragma once

#include "mazewars/client/public_games.hpp"
#include "mazewars/client/query.hpp"
#include "mazewars/client/server_list.hpp"
#include "mazewars/protocol/room.hpp"
#include "mazewars/server/hosting.hpp"

#include <string>

namespace mazewars::tools {

/// One line of JSON: a line of `--results`, and all of `replay --json`.
[[nodiscard]] std::string outcome_json(const protocol::Outcome& outcome,
                                       const server::MatchFacts& facts);

[[nodiscard]] std::string server_json(const client::ServerReport& report);
[[nodiscard]] std::string server_text(const protocol::Details& details);

[[nodiscard]] std::string nearby_json(const std::vector<client::LiveServer>& servers);
[[nodiscard]] std::string nearby_text(const std::vector<client::LiveServer>& servers);

/// The games of a rendezvous service, each with its invite as its address.
[[nodiscard]] std::string listed_json(const std::vector<client::PublicGame>& games);
[[nodiscard]] std::string listed_text(const std::vector<client::PublicGame>& games);

/// A row for each, under a heading.
[[nodiscard]] std::string standings_text(const std::vector<protocol::Standing>& players);

} // namespace mazewars::tools
