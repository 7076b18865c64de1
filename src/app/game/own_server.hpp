#pragma once

#include "mazewars/screens/lobby_screen.hpp"
#include "mazewars/server/hosting.hpp"

namespace mazewars::app {

/// What a session needs of a server that runs in this process. It is abstract so that a build with
/// no server, as the browser's is, links none.
class OwnServer {
public:
    virtual ~OwnServer() = default;

    /// Tells a lobby how others can reach the server.
    virtual void describe(screens::LobbyContext& lobby) const = 0;
    virtual Status admit_browsers(bool admitted) = 0;
    virtual void go_online(const online::OnlineOptions& options) = 0;
    virtual void go_offline() = 0;
    /// Carries out what has been typed after a slash.
    virtual void answer_admins(const Path& data_folder) = 0;
    [[nodiscard]] virtual std::vector<Error> take_failures() = 0;
};

[[nodiscard]] std::unique_ptr<OwnServer> make_own_server(server::Hosting hosting);

} // namespace mazewars::app
