#include "mazewars/client/query.hpp"

#include "mazewars/net/resolution.hpp"
#include "mazewars/net/status.hpp"
#include "mazewars/net/udp_socket.hpp"
#include "mazewars/protocol/messages.hpp"

namespace mazewars::client {
namespace {

Result<ServerReport> report_in(const net::StatusReply& answer) {
    if (answer.protocol != protocol::protocol_id) {
        return fail("{} runs another version of Maze Wars: both sides need the same one",
                    to_string(answer.address));
    }
    auto details = protocol::decode_details(answer.bytes);
    if (!details) {
        return fail("the answer from {} is malformed", to_string(answer.address));
    }
    return ServerReport{answer.address, answer.round_trip, std::move(*details)};
}

} // namespace

Result<ServerReport> query_server(const net::Endpoint& server,
                                  const std::function<bool()>& give_up) {
    const auto addresses = net::resolve(server, give_up);
    auto socket = addresses ? net::UdpSocket::open() : addresses.error();
    if (!socket) {
        return socket.error();
    }
    net::DetailsQuery query(*addresses);
    while (!give_up()) {
        socket->send(query.flush(read_clock()));
        socket->wait(50ms);
        for (const auto& [datagram, arrived] : socket->receive()) {
            query.receive(datagram, arrived);
        }
        if (const auto answer = query.answer()) {
            return report_in(*answer);
        }
    }
    return fail("no answer from {}: check the address and port, and that no firewall blocks UDP",
                to_string(server));
}

} // namespace mazewars::client
