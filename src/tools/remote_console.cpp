#include "mazewars/tools/remote_console.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/online/guest_socket.hpp"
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

std::optional<protocol::ConsoleReply> reply_in(const net::Event& event) {
    const auto* const received = std::get_if<net::Received>(&event);
    const auto message =
        received != nullptr ? protocol::decode_server_message(received->bytes) : std::nullopt;
    const auto* const reply = message ? std::get_if<protocol::ConsoleReply>(&*message) : nullptr;
    return reply != nullptr ? std::optional(*reply) : std::nullopt;
}

Result<std::string> after_closing(const net::CloseReason& reason, bool quitting) {
    if (reason.cause == net::CloseCause::KeyChanged) {
        return fail("the server's key is not the one that it had. If it was set up afresh, join it "
                    "once in the game");
    }
    const bool stopped =
        reason.cause == net::CloseCause::Peer &&
        reason.code == static_cast<std::uint8_t>(protocol::DisconnectReason::ServerStopped);
    return as_shown({stopped && quitting, reason.text});
}

} // namespace

Result<std::string> run_remotely(const online::ServerAddress& server,
                                 std::optional<net::PublicKey> expected_key,
                                 const net::Identity& identity, const std::string& line,
                                 const std::function<bool()>& give_up) {
    if (line.size() > protocol::ConsoleLine::max_bytes) {
        return fail("a command has at most {} bytes", protocol::ConsoleLine::max_bytes);
    }
    auto socket = online::GuestSocket::open(server);
    const auto options = socket ? socket->await_options(give_up, expected_key) : socket.error();
    if (!options) {
        return options.error();
    }
    net::Endpoint endpoint(identity, {protocol::protocol_id, 0});
    const net::ConnectionHandle id = endpoint.connect(*options);
    endpoint.send(id, net::Delivery::Reliable,
                  protocol::encode(protocol::ClientMessage(protocol::ConsoleLine{line})));
    std::optional<net::CloseReason> closed;
    while (!give_up() && !closed) {
        for (const net::Event& event : exchange(*socket, endpoint)) {
            if (const auto* ending = std::get_if<net::Closed>(&event)) {
                closed = ending->reason;
            } else if (const std::optional<protocol::ConsoleReply> reply = reply_in(event)) {
                endpoint.close(id, static_cast<std::uint8_t>(protocol::DisconnectReason::Left), "");
                socket->send(endpoint.flush(read_clock()));
                return as_shown(*reply);
            }
        }
    }
    if (!closed) {
        return fail("the server gave no reply in time");
    }
    if (const auto why = socket->explain_silence(); why && online::went_unanswered(closed->cause)) {
        return Error{*why};
    }
    return after_closing(*closed, first_word_and_rest(line).first == "quit");
}

} // namespace mazewars::tools
