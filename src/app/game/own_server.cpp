#include "app/game/own_server.hpp"

#include "mazewars/dedicated/serve.hpp"
#include "mazewars/gateway/gateway.hpp"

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
        lobby.admits_browsers = [this] { return hosting_.admits_browsers(); };
        lobby.online_status = [this] { return hosting_.online_status(); };
        for (const net::Address& address : hosting_.shareable_addresses()) {
            lobby.addresses.push_back(net::to_string(address));
        }
        lobby.addresses.push_back(net::to_string(hosting_.own_address()));
        lobby.addresses.erase(std::unique(lobby.addresses.begin(), lobby.addresses.end()),
                              lobby.addresses.end());
    }

    Status admit_browsers(bool admitted) override {
        if (admitted) {
            return hosting_.admit_browsers(gateway::shipped_page_folder());
        }
        hosting_.shut_out_browsers();
        return {};
    }

    void go_online(const online::OnlineOptions& options) override { hosting_.go_online(options); }
    void go_offline() override { hosting_.go_offline(); }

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
