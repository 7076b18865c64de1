// Encryption, authentication, replay protection, anti-amplification and status queries.

#include "net/connection.hpp"
#include "net/cookies.hpp"
#include "net/network.hpp"
#include "support/catch.hpp"

#include <set>

using namespace mazewars;
using namespace mazewars::net;
using namespace mazewars::test;

namespace {

constexpr Address unknown_address = Address::v4({203, 0, 113, 5}, 5555);

std::vector<Datagram> answers_to(Endpoint& listener, const Bytes& bytes, Instant now,
                                 const Address& from = unknown_address) {
    listener.receive({from, bytes}, now);
    return listener.flush(now);
}

template <typename Answer>
Answer answer_to(Endpoint& listener, const PlaintextPacket& request, Instant now) {
    return std::get<Answer>(*decode_plain(answers_to(listener, encode(request), now).at(0).bytes));
}

bool contains_bytes(const Bytes& bytes, ByteView part) {
    return std::search(bytes.begin(), bytes.end(), part.begin(), part.end()) != bytes.end();
}

/// A server's sealed packet with the payload `plain`, under an all-zero key.
Bytes sealed_by_server(const Bytes& plain, std::uint8_t counter = 0) {
    Bytes packet{0x80, counter};
    WireWriter(packet).put(plain);
    seal(packet, 2, counter, CryptoKey{});
    return packet;
}

} // namespace

TEST_CASE("an eavesdropper sees neither messages nor the client's identity key") {
    Network network;
    const ByteView secret = bytes_of("open sesame");
    network.tap_up = network.tap_down = [&](const Datagram& datagram) {
        CHECK_FALSE(contains_bytes(datagram.bytes, secret));
        CHECK_FALSE(contains_bytes(datagram.bytes, identity_number(1).public_key().bytes));
    };
    network.dial().dialer.send(Delivery::Reliable, secret);
    CHECK(network.run_until([&] { return !network.received.empty(); }));
}

TEST_CASE("a packet that is altered, truncated or replayed is dropped and counted") {
    Network network;
    auto& client = network.connect();
    client.dialer.send(Delivery::Unreliable, bytes_of("fire"));
    const Bytes packet = client.dialer.flush(network.now).at(0).bytes;
    const auto deliver = [&](const Bytes& bytes) {
        network.listener.receive({client.address, bytes}, network.now);
        return network.listener.poll_events().size();
    };
    for (std::size_t bit = 0; bit < 8 * packet.size(); ++bit) {
        Bytes altered = packet;
        altered[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
        REQUIRE(deliver(altered) == 0);
        altered = packet;
        altered.resize(bit / 8);
        REQUIRE(deliver(altered) == 0);
    }
    CHECK(deliver(packet) == 1);
    CHECK(deliver(packet) == 0);
    CHECK(network.listener.dropped() == 16 * packet.size() + 1);
}

TEST_CASE("the replay window accepts each counter once, and none that is too old") {
    ReplayWindow window;
    window.mark(5000);
    CHECK_FALSE(window.is_fresh(5000));
    CHECK(window.is_fresh(5001 - ReplayWindow::size));
    CHECK_FALSE(window.is_fresh(5000 - ReplayWindow::size));
    window.mark(4999);
    CHECK_FALSE(window.is_fresh(4999));
    window.mark(5000 + ReplayWindow::size);
    CHECK(window.is_fresh(4999 + ReplayWindow::size));
}

TEST_CASE("a restarted server uses new keys and rejects packets recorded earlier") {
    std::vector<Datagram> recorded;
    std::set<Bytes> sealed_bodies;
    for (int run = 0; run < 2; ++run) {
        Network network;
        for (const Datagram& datagram : std::exchange(recorded, {})) {
            network.listener.receive(datagram, network.now);
            network.run_for(40ms);
        }
        CHECK(network.listener.idle());
        CHECK(network.opened.empty());
        network.tap_up = [&](const Datagram& datagram) { recorded.push_back(datagram); };
        network.tap_down = [&](const Datagram& datagram) {
            CHECK(sealed_bodies.insert(datagram.bytes).second);
        };
        network.connect();
    }
}

TEST_CASE("an unvalidated address creates no state and gets no more bytes than it sent") {
    Endpoint listener(identity_number(0), {test_protocol});
    listener.set_status({noise(max_summary_bytes), noise(max_details_bytes)});
    const Instant now{1h};
    for (const PlaintextPacket& request :
         std::vector<PlaintextPacket>{Initial{wire_version, test_protocol}, Initial{},
                                      SummaryRequest{}, PageRequest{}, PageRequest{0, 1, 255}}) {
        Bytes bytes = encode(request);
        const auto answers = answers_to(listener, bytes, now);
        REQUIRE(answers.size() == 1);
        CHECK(answers[0].bytes.size() <= bytes.size());
        CHECK(listener.idle());
        // A reply is never answered, so spoofing cannot start a loop between two servers.
        CHECK(answers_to(listener, answers[0].bytes, now).empty());
        bytes.pop_back();
        CHECK(answers_to(listener, bytes, now).empty());
    }
    CHECK(encode(Accept{}).size() <= encode(ConnectRequest{}).size());
}

TEST_CASE("a cookie is valid only on its own path, for ten seconds") {
    Endpoint listener(identity_number(0), {test_protocol});
    const Instant now{1h};
    const KeyExchange exchange;
    const auto cookie = answer_to<Cookie>(listener, Initial{wire_version, test_protocol}, now);
    const Bytes request = encode(ConnectRequest{cookie, exchange.public_key()});
    CHECK(answers_to(listener, request, now, unknown_address.with_port(1)).empty());
    CHECK(
        answers_to(listener, request, now, server_address.with_port(unknown_address.port)).empty());
    listener.receive({unknown_address, request, server_address}, now);
    CHECK(listener.flush(now).empty());
    CHECK(answers_to(listener, request, now + 11s).empty());
    CHECK(answers_to(listener, encode(ConnectRequest{cookie, CryptoKey{}}), now).empty());
    CHECK(listener.idle());
    CHECK(answers_to(listener, request, now + 10s).size() == 1);
}

TEST_CASE("a client cannot claim a key that it does not hold") {
    Endpoint listener(identity_number(0), {test_protocol});
    const Instant now{1h};
    const KeyExchange exchange;
    const auto cookie = answer_to<Cookie>(listener, Initial{wire_version, test_protocol}, now);
    const auto accept =
        answer_to<Accept>(listener, ConnectRequest{cookie, exchange.public_key()}, now);
    Connection client(Perspective::Client,
                      *exchange.agree(Perspective::Client, accept.ephemeral_key),
                      accept.connection_id, now, initial_sequence);
    const auto signed_by = [&](int signer) {
        return identity_number(signer).sign(
            transcript(Perspective::Client, test_protocol, exchange.public_key(), accept));
    };
    const auto [proof, opens] =
        GENERATE(std::pair(0, true), std::pair(1, false), std::pair(2, false));
    const std::array proofs{ClientAuth{identity_number(1).public_key(), signed_by(1)},
                            ClientAuth{identity_number(1).public_key(), signed_by(2)},
                            ClientAuth{accept.server, accept.signature}};
    client.send(Delivery::Reliable, encode_client_auth(proofs.at(proof)));
    client.send(Delivery::Reliable, encode_client_auth(proofs[0]));
    listener.receive({unknown_address, client.flush(now).at(0)}, now);
    CHECK(listener.poll_events().empty() != opens);
}

TEST_CASE("an Accept whose ephemeral key was replaced in transit is ignored") {
    Endpoint listener(identity_number(0), {test_protocol});
    Dialer dialer(identity_number(1), test_protocol, {{server_address}});
    const Instant now{1h};
    dialer.receive(answers_to(listener, dialer.flush(now).at(0).bytes, now).at(0), now);
    const Datagram genuine = answers_to(listener, dialer.flush(now).at(0).bytes, now).at(0);
    auto swapped = std::get<Accept>(*decode_plain(genuine.bytes));
    swapped.ephemeral_key = KeyExchange().public_key();
    dialer.receive({server_address, encode(swapped)}, now);
    CHECK((dialer.connection() == nullptr && !dialer.close_reason()));
    dialer.receive(genuine, now);
    CHECK((dialer.connection() != nullptr && !dialer.close_reason()));
}

TEST_CASE("half-open connections from one address do not lock out another") {
    Network network;
    network.dial({.delay = 400ms});
    network.run_for(1500ms);
    std::size_t accepted = 0;
    for (std::uint64_t attempt = 0; attempt < 300; ++attempt) {
        const auto cookie = answer_to<Cookie>(
            network.listener, Initial{wire_version, test_protocol, attempt}, network.now);
        const Bytes request = encode(ConnectRequest{cookie, KeyExchange().public_key()});
        accepted += answers_to(network.listener, request, network.now).size();
    }
    CHECK(accepted == 255);
    network.dial();
    CHECK(network.run_until([&] { return network.opened.size() == 2; }, 1s));
}

TEST_CASE("clients beyond the half-open limit connect by retrying") {
    Network network({test_protocol, 300});
    for (int count = 0; count < 300; ++count) {
        network.dial({.delay = 50ms});
    }
    CHECK(network.run_until([&] { return network.opened.size() == 300; }, 2s));
}

TEST_CASE("a connection does not migrate to an address that fails path validation") {
    Network network;
    auto& client = network.connect();
    const Address original = client.address;
    client.up.set_conditions(outage);
    std::size_t bytes_from_new_path = 0;
    std::size_t bytes_to_new_path = 0;
    network.tap_up = [&](const Datagram& datagram) {
        bytes_from_new_path += datagram.bytes.size();
        network.listener.receive({unknown_address, datagram.bytes}, network.now);
    };
    network.tap_down = [&](const Datagram& datagram) {
        bytes_to_new_path += datagram.address == unknown_address ? datagram.bytes.size() : 0;
        REQUIRE(bytes_to_new_path <= bytes_from_new_path);
    };
    network.listener.send(network.last_id(), Delivery::Reliable, noise(100'000));
    network.run_for(5s);
    CHECK(bytes_to_new_path > 0);
    CHECK(network.listener.address(network.last_id()) == original);
}

TEST_CASE("the packet filter tells apart sealed packets, plaintext requests and random bytes") {
    Network network;
    const PacketFilter packet_filter = network.listener.packet_filter();
    std::vector<PacketClass> senders;
    network.tap_up = [&](const Datagram& sent) {
        senders.push_back(packet_filter.classify(sent.bytes));
    };
    network.connect();
    senders.resize(3);
    CHECK(senders ==
          std::vector{PacketClass::Unconnected, PacketClass::Unconnected, PacketClass::Connected});
    int passed = 0;
    for (int count = 0; count < 20'000; ++count) {
        const Bytes junk = noise(count % 64, count);
        passed += packet_filter.classify(junk) == PacketClass::Invalid ? 0 : 1;
        network.listener.receive({unknown_address, junk}, network.now);
    }
    CHECK(passed < 20);
    CHECK(network.listener.dropped() == 20'000);
}

TEST_CASE("an authentic frame that violates the protocol closes the connection") {
    const Bytes wide(segment_bytes + 1);
    const std::vector<Frame> frames{Ack{1},
                                    Ack{0, bytes_of("\1")},
                                    ReliableSegment{segment_window},
                                    ReliableSegment{0, wide},
                                    Fragment{0, 2, 2},
                                    Fragment{0, 0, 200},
                                    Fragment{0, 0, 2, wide}};
    for (const Frame& frame : frames) {
        Connection client(Perspective::Client, {}, 0, Instant{});
        PacketWriter writer(0);
        writer.add(frame);
        client.receive(sealed_by_server(writer.finish().at(0)), Instant{});
        REQUIRE(client.close_reason());
        CHECK(client.close_reason()->cause == CloseCause::Violation);
    }
}

TEST_CASE("a reliable message over the limit is refused as soon as its length arrives") {
    const auto [length, allowed] = GENERATE(std::pair(Bytes{0x80, 0x80, 0x20}, true),
                                            std::pair(Bytes{0x81, 0x80, 0x20}, false),
                                            std::pair(Bytes{0x80, 0x80, 0x80}, false));
    ReliableReceiver receiver;
    std::vector<Message> messages;
    REQUIRE(receiver.accept({0, length}));
    CHECK(receiver.read(1, messages) == allowed);
}

TEST_CASE("random authentic payloads are accepted or rejected, and replies fit a datagram") {
    Random random(8);
    std::uint64_t taken = 0;
    for (int run = 0; run < 300; ++run) {
        Connection client(Perspective::Client, {}, 0, Instant{});
        client.send(Delivery::Reliable, noise(5000));
        for (std::uint8_t counter = 0; counter < 30; ++counter) {
            Bytes plain(random.between(1, 24));
            for (std::uint8_t& byte : plain) {
                byte = static_cast<std::uint8_t>(random.chance(1, 2) ? 0 : random.below(11));
            }
            plain[0] |= static_cast<std::uint8_t>(random.below(2) << 7);
            const Instant now(counter * 50ms);
            client.receive(sealed_by_server(plain, counter), now);
            for (const Bytes& packet : client.flush(now)) {
                REQUIRE(packet.size() <= max_datagram_bytes);
            }
        }
        REQUIRE(client.stats().packets_received + client.stats().packets_rejected == 30);
        taken += client.stats().packets_received;
    }
    CHECK(taken > 1000);
}

TEST_CASE("a summary's RTT excludes ack delay, and only its own query accepts it") {
    Endpoint listener(identity_number(0), {test_protocol});
    const bool listed = GENERATE(true, false);
    listener.set_status({noise(50), {}, listed});
    const SummaryQuery query;
    const Instant now{1h};
    CHECK(answers_to(listener, query.ask(SummaryQuery::Reach::Discovery, now), now).empty() !=
          listed);

    listener.receive({unknown_address, query.ask(SummaryQuery::Reach::Direct, now)}, now + 5ms);
    const Datagram reply = listener.flush(now + 30ms).at(0);
    const auto answer = query.read(reply, now + 35ms);
    REQUIRE(answer);
    CHECK(answer->round_trip == 10ms);
    CHECK(answer->protocol == test_protocol);
    CHECK(answer->bytes == noise(50));
    CHECK_FALSE(query.read(reply, now + 1min));
    CHECK_FALSE(SummaryQuery().read(reply, now + 35ms));
}

TEST_CASE("details that change every tick are fetched as one revision, on a lossy, narrow path") {
    const std::size_t size = GENERATE(std::size_t{0}, StatusPage::capacity, max_details_bytes);
    Endpoint listener(identity_number(0), {test_protocol});
    DetailsQuery query({server_address});
    LinkConditions link{50ms, 20ms, 0.15, 0.25};
    link.largest_datagram = base_datagram_bytes;
    SimulatedLink up(link, 1);
    SimulatedLink down(link, 2);
    std::uint8_t tick = 0;
    for (Instant now; !query.answer() && now < Instant(8s); now += 33ms) {
        listener.set_status({{}, Bytes(size, ++tick)});
        for (const Datagram& request : query.flush(now)) {
            up.send(request, now);
        }
        for (const auto& [request, at] : up.take(now)) {
            listener.receive(request, at);
        }
        for (const Datagram& page : listener.flush(now)) {
            down.send(page, now);
        }
        for (const auto& [page, at] : down.take(now)) {
            query.receive(page, at);
        }
    }
    REQUIRE(query.answer());
    const Bytes details = query.answer()->bytes;
    CHECK((details == Bytes(size, size > 0 ? details[0] : 0)));
}

TEST_CASE("a cookie keeps its lifetime when the server's clock wraps") {
    const CookieIssuer issuer;
    const std::uint32_t at_start = issuer.issue(unknown_address, {}, 1, {}).issued;
    const Instant last_second{std::chrono::seconds(UINT32_MAX - at_start)};
    const Cookie cookie = issuer.issue(unknown_address, {}, 1, last_second);
    REQUIRE(cookie.issued == UINT32_MAX);
    CHECK(issuer.is_valid(cookie, unknown_address, {}, last_second + CookieIssuer::lifetime));
    CHECK_FALSE(
        issuer.is_valid(cookie, unknown_address, {}, last_second + CookieIssuer::lifetime + 1s));
}
