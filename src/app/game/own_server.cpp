#include "app/game/own_server.hpp"

#include "mazewars/dedicated/serve.hpp"

#include <algorithm>

namespace mazewars::app {
namespace {

class HostedServer : public OwnServer {
public:
    explicit HostedServer(server::Hosting hosting) : hosting_(std::move(hosting)) {}

    void describe(screens::LobbyContext& lobby) const override {
        if (hosting_.listen_address().is_loopback()) {
            return;
        }
        lobby.port = hosting_.listen_address().port;
        for (const net::Address& address : hosting_.shareable_addresses()) {
            lobby.addresses.push_back(net::to_string(address));
        }
        lobby.addresses.push_back(net::to_string(hosting_.own_address()));
        lobby.addresses.erase(std::unique(lobby.addresses.begin(), lobby.addresses.end()),
                              lobby.addresses.end());
    }

    void answer_admins(const Path& data_folder) override {
        dedicated::answer_admins(hosting_, data_folder);
    }

    std::vector<Error> take_failures() override { return hosting_.take_failures(); }

private:
    server::Hosting hosting_;
};

} // namespace

std::unique_ptr<OwnServer> make_own_server(server::Hosting hosting) {
    return std::make_unique<HostedServer>(std::move(hosting));
}

} // namespace mazewars::app
