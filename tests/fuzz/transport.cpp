// Datagrams before and after decryption, in both directions.

#include "fuzz/peer.hpp"
#include "mazewars/net/packet_filter.hpp"
#include "mazewars/net/status.hpp"
#include "mazewars/protocol/status.hpp"
#include "net/dialer.hpp"
#include "net/packets.hpp"
#include "support/typed_messages.hpp"

namespace mazewars::fuzz {
namespace {

using net::Delivery;

net::Endpoint advertising_listener() {
    net::Endpoint listener(identity(), {});
    listener.set_status({Bytes(300, 1), Bytes(3000, 2)});
    return listener;
}

/// Each message has only one encoding.
bool read_typed(ByteView input) {
    const auto message = test::Post::decode(input);
    const auto encode = [](const auto& any) { return test::Post::encode(any); };
    insist(!message || std::ranges::equal(std::visit(encode, *message), input));
    return message.has_value();
}

bool plain_to_server(ByteView input) {
    net::Endpoint listener = advertising_listener();
    Instant now = start;
    std::size_t sent = 0;
    std::size_t answered = 0;
    for (const Piece& piece : pieces_of(input)) {
        std::ignore = listener.packet_filter().classify(piece.bytes);
        listener.receive({peer, piece.bytes}, now);
        sent += piece.bytes.size();
        for (const net::Datagram& answer : listener.flush(now += wait_after(piece))) {
            answered += answer.bytes.size();
        }
        insist(answered <= sent);
    }
    return answered > 0;
}

/// What a stranger sends to connect and to ask for a status, and what the server answers.
std::pair<std::vector<Piece>, std::vector<Piece>> plain_conversation() {
    net::Endpoint listener = advertising_listener();
    net::Dialer dialer(identity(), 0, {{peer}});
    net::DetailsQuery details({peer});
    std::pair<std::vector<Piece>, std::vector<Piece>> said;
    for (int round = 0; round < 3; ++round) {
        std::vector<net::Datagram> questions = details.flush(start + round * 1s);
        questions.push_back({peer, net::SummaryQuery().ask({}, start)});
        std::ranges::move(dialer.flush(start + round * 1s), std::back_inserter(questions));
        deliver(questions, listener, start + round * 1s);
        const std::vector<net::Datagram> answers = listener.flush(start + round * 1s);
        deliver(answers, dialer, start + round * 1s);
        for (const net::Datagram& question : questions) {
            said.first.push_back({0, question.bytes});
        }
        for (const net::Datagram& answer : answers) {
            said.second.push_back({0, answer.bytes});
        }
    }
    return said;
}

/// The random number that a question carries and its answer must echo.
std::uint64_t& echo_in(net::PlaintextPacket& packet) {
    return std::visit(
        [](auto& kind) -> std::uint64_t& {
            if constexpr (requires { kind.attempt; }) {
                return kind.attempt;
            } else if constexpr (requires { kind.cookie; }) {
                return kind.cookie.attempt;
            } else if constexpr (requires { kind.header; }) {
                return kind.header.token;
            } else {
                return kind.token;
            }
        },
        packet);
}

/// `piece` with the right echo, as a hostile server would give it, if it is a packet at all.
net::Datagram in_answer(const Bytes& question, const Piece& piece) {
    auto asked = net::decode_plain(question);
    auto answer = net::decode_plain(piece.bytes);
    if (!asked || !answer) {
        return {peer, piece.bytes};
    }
    echo_in(*answer) = echo_in(*asked);
    return {peer, net::encode(*answer)};
}

template <typename Asker>
void answer_with(const std::vector<Piece>& pieces, Asker& asker) {
    Instant now = start;
    Bytes question;
    for (const Piece& piece : pieces) {
        for (const net::Datagram& datagram : asker.flush(now += wait_after(piece))) {
            question = datagram.bytes;
        }
        asker.receive(in_answer(question, piece), now);
    }
}

bool plain_to_client(ByteView input) {
    const std::vector<Piece> pieces = pieces_of(input);
    net::Dialer dialer(identity(), 0, {{peer}});
    answer_with(pieces, dialer);
    net::DetailsQuery details({peer});
    answer_with(pieces, details);
    std::ignore = details.answer();
    const net::SummaryQuery summaries;
    return std::ranges::count_if(pieces, [&](const Piece& piece) {
               return summaries.read(in_answer(summaries.ask({}, start), piece), start).has_value();
           }) > 0;
}

bool read_status(ByteView input) {
    const bool summary = protocol::decode_summary(input).has_value();
    return protocol::decode_details(input) || summary;
}

/// Seals each piece as a peer with the keys would, so that the frames inside are read.
bool sealed_to(net::Perspective side, ByteView input) {
    const net::Perspective sender =
        side == net::Perspective::Server ? net::Perspective::Client : net::Perspective::Server;
    const std::size_t header = net::sealed_header_bytes(sender);
    net::start_sodium();
    net::Connection connection(side, {}, 0, start);
    connection.send(Delivery::Reliable, Bytes(5000));
    Instant now = start;
    std::uint8_t counter = 0;
    for (const Piece& piece : pieces_of(input)) {
        Bytes packet(header + piece.bytes.size());
        packet[0] = net::sealed_flag >> 8;
        packet[1] = counter;
        std::ranges::copy(piece.bytes, packet.data() + header);
        net::seal(packet, header, counter++, {});
        connection.receive(packet, now);
        std::ignore = connection.take_messages();
        for (const Bytes& reply : connection.flush(now += wait_after(piece))) {
            insist(reply.size() <= net::max_datagram_bytes);
        }
    }
    return connection.stats().packets_received > 0;
}

std::vector<Bytes> sealed_seeds() {
    net::start_sodium();
    net::Connection connection(net::Perspective::Server, {}, 0, start);
    connection.send(Delivery::Reliable, Bytes(1500));
    connection.send(Delivery::Unreliable, Bytes(1500));
    connection.send(Delivery::Unreliable, Bytes(5));
    std::vector<Bytes> packets = connection.flush(start);
    packets.push_back(connection.challenge(1));
    connection.close({.text = "Bye"});
    std::ranges::move(connection.flush(start + 1s), std::back_inserter(packets));
    std::vector<Piece> pieces(packets.size());
    for (std::size_t counter = 0; counter < packets.size(); ++counter) {
        insist(net::unseal(packets[counter], net::sealed_header_bytes(net::Perspective::Server),
                           counter, {}, pieces[counter].bytes));
    }
    return {series(pieces)};
}

} // namespace

std::vector<Target> transport_targets() {
    const auto statuses = [] {
        const auto details = protocol::details_of({.members = {{.name = "Ada"}}});
        return std::vector{encode(details), encode(details.summary)};
    };
    return {
        {"plain-to-server", plain_to_server,
         [] { return std::vector<Bytes>{series(plain_conversation().first)}; }},
        {"plain-to-client", plain_to_client,
         [] { return std::vector<Bytes>{series(plain_conversation().second)}; }},
        {"status", read_status, statuses},
        {"sealed-to-server",
         [](ByteView input) { return sealed_to(net::Perspective::Server, input); }, sealed_seeds},
        {"sealed-to-client",
         [](ByteView input) { return sealed_to(net::Perspective::Client, input); }, sealed_seeds},
        {"typed", read_typed,
         [] { return std::vector<Bytes>{test::Post::encode(test::full_parcel())}; }},
    };
}

} // namespace mazewars::fuzz
