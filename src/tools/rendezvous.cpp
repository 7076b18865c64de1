#include "mazewars/tools/rendezvous.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/net/udp_socket.hpp"
#include "mazewars/online/rendezvous_service.hpp"
#include "mazewars/tools/interruption.hpp"

#include <thread>

namespace mazewars::tools {
namespace {

/// An update visits every connection, so under load datagrams are gathered for this long first.
constexpr Duration least_update_interval = 2ms;
constexpr Duration load_log_interval = 1min;

void log_load(const online::RendezvousService::Load& load) {
    log::info("{} games, {} guests; {} datagrams relayed so far, and {} dropped as over the limit",
              load.games, load.guests, load.relayed, load.over_rate);
}

} // namespace

Status run_rendezvous(const net::Address& listen) {
    catch_interruptions();
    auto socket = net::UdpSocket::open(listen);
    if (!socket) {
        return socket.error();
    }
    // Nobody has to trust the service, so its key is not kept.
    online::RendezvousService service(net::Identity::generate());
    log::info("Listening on UDP port {}", socket->local_address().port);
    Instant logged_at = read_clock();
    while (!interrupted()) {
        socket->wait(service.idle() ? 200ms : 25ms);
        const Instant now = read_clock();
        for (const auto& [datagram, arrived] : socket->receive()) {
            service.receive(datagram, arrived);
        }
        socket->send(service.update(read_clock()));
        if (now - logged_at >= load_log_interval && !service.idle()) {
            logged_at = now;
            log_load(service.load());
        }
        std::this_thread::sleep_until(now + least_update_interval);
    }
    log_load(service.load());
    service.shut_down();
    socket->send(service.update(read_clock()));
    return {};
}

} // namespace mazewars::tools
