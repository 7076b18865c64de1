#include "mazewars/client/query.hpp"

#include "mazewars/net/status.hpp"
#include "mazewars/online/guest_socket.hpp"
#include "mazewars/protocol/messages.hpp"

namespace mazewars::client {
namespace {

Error other_version(const net::StatusReply& answer) {
    return fail("{} runs another version of Maze Wars: both sides need the same one",
                to_string(answer.address));
}

Result<ServerReport> report_in(const net::StatusReply& answer, std::string address) {
    if (answer.protocol != protocol::protocol_id) {
        return other_version(answer);
    }
    auto details = protocol::decode_details(answer.bytes);
    if (!details) {
        return fail("the answer from {} is malformed", to_string(answer.address));
    }
    return ServerReport{std::move(address), answer.round_trip, std::move(*details)};
}

} // namespace

Result<ServerReport> query_server(const online::ServerAddress& server,
                                  const std::function<bool()>& give_up) {
    auto socket = online::GuestSocket::open(server);
    const auto path = socket ? find_path(*socket, protocol::protocol_id, give_up) : socket.error();
    if (!path) {
        return path.error();
    }
    net::DetailsQuery query(path->addresses);
    // Another version may ignore a request for details, but every version gives its summary.
    const net::SummaryQuery summaries;
    Instant next_summary = read_clock() + 500ms;
    while (!give_up()) {
        socket->send(query.flush(read_clock()));
        if (const Instant now = read_clock(); now >= next_summary) {
            next_summary = now + 500ms;
            for (const net::Address& address : path->addresses) {
                socket->send(
                    {net::Datagram{address, summaries.ask(net::SummaryQuery::Reach::Direct, now)}});
            }
        }
        socket->wait(50ms);
        for (const auto& [datagram, arrived] : socket->receive()) {
            query.receive(datagram, arrived);
            if (const auto summary = summaries.read(datagram, arrived);
                summary && summary->protocol != protocol::protocol_id) {
                return other_version(*summary);
            }
        }
        if (const auto answer = query.answer()) {
            return report_in(*answer,
                             path->direct ? to_string(answer->address) : online::to_string(server));
        }
    }
    return fail("no answer from {}: check the address and port, and that no firewall blocks UDP",
                online::to_string(server));
}

} // namespace mazewars::client
