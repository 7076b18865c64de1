#include "mazewars/tools/remote_console.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/net/dialer.hpp"
#include "mazewars/net/udp_socket.hpp"
#include "mazewars/protocol/messages.hpp"

#include <sstream>

namespace mazewars::tools {
namespace {

Result<std::string> as_shown(const protocol::ConsoleReply& reply) {
    std::istringstream lines(reply.text);
    std::string text;
    for (std::string line; std::getline(lines, line);) {
        text += (text.empty() ? "" : "\n") + printable(line);
    }
    return reply.done ? Result(text) : Error{text};
}

Result<std::string> after_closing(const std::optional<net::CloseReason>& reason, bool quitting) {
    if (reason && reason->cause == net::CloseCause::KeyChanged) {
        return fail("the server's key is not the one that it had. If it was set up afresh, join it "
                    "once in the game");
    }
    if (!reason || reason->cause != net::CloseCause::Peer) {
        return fail("no answer: check the address, and with `mazewars query` that the server is of "
                    "this version");
    }
    const bool stopped =
        reason->code == static_cast<std::uint8_t>(protocol::DisconnectReason::ServerStopped);
    return as_shown({stopped && quitting, reason->text});
}

} // namespace

Result<std::string> run_remotely(const net::HostPort& server,
                                 std::optional<net::PublicKey> expected_key,
                                 const net::Identity& identity, const std::string& line,
                                 const std::function<bool()>& give_up) {
    if (line.size() > protocol::ConsoleLine::max_bytes) {
        return fail("a command has at most {} bytes", protocol::ConsoleLine::max_bytes);
    }
    const auto addresses = net::resolve(server, give_up);
    auto socket = addresses ? net::UdpSocket::open() : addresses.error();
    if (!socket) {
        return socket.error();
    }
    net::Dialer dialer(identity, {protocol::protocol_id, *addresses, expected_key});
    dialer.send(net::Delivery::Reliable,
                protocol::encode(protocol::ClientMessage(protocol::ConsoleLine{line})));
    while (!give_up() && !dialer.close_reason()) {
        socket->send(dialer.flush(read_clock()));
        socket->wait(20ms);
        for (const auto& [datagram, arrived] : socket->receive()) {
            dialer.receive(datagram, arrived);
        }
        for (const net::Message& received : dialer.poll_messages()) {
            const auto message = protocol::decode_server_message(received.bytes);
            if (const auto* reply =
                    message ? std::get_if<protocol::ConsoleReply>(&*message) : nullptr) {
                dialer.close(static_cast<std::uint8_t>(protocol::DisconnectReason::Left), "");
                socket->send(dialer.flush(read_clock()));
                return as_shown(*reply);
            }
        }
    }
    return after_closing(dialer.close_reason(), first_word_and_rest(line).first == "quit");
}

} // namespace mazewars::tools
