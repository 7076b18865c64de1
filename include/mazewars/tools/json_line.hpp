#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace mazewars::tools {

/// One line of ASCII, so that no player's text acts on a terminal or breaks a line of a log.
[[nodiscard]] inline std::string json_line(const nlohmann::ordered_json& json) {
    return json.dump(-1, ' ', true, nlohmann::ordered_json::error_handler_t::replace);
}

} // namespace mazewars::tools
