#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/dedicated/server_options.hpp"

#include <optional>

namespace mazewars::app {

struct JoinOptions {
    /// An address or an alias.
    std::string server;
    std::string password;
    bool spectate = false;
    /// False in a browser until the guest has given a name.
    bool at_once = true;
};

/// What the command line opens over the main menu: at most one of these.
struct Opening {
    std::optional<dedicated::ServerOptions> host;
    std::optional<JoinOptions> join;
    /// One that was clicked, to be asked about.
    std::optional<std::string> link;
    bool editor = false;
    std::optional<Path> level_to_edit;
    std::optional<Path> replay;
};

} // namespace mazewars::app
