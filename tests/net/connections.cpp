// The handshake, heartbeats, timeouts, connection migration and closing.

#include "net/network.hpp"
#include "support/catch.hpp"

#include <set>

using namespace mazewars;
using namespace mazewars::net;
using namespace mazewars::test;

TEST_CASE("the handshake authenticates both ends") {
    Network network;
    auto& client = network.connect();
    REQUIRE(network.opened.size() == 1);
    CHECK(network.opened[0].key == identity_number(1).public_key());
    CHECK(network.opened[0].address == client.address);
    CHECK((client.dialer.connection() != nullptr && !client.dialer.close_reason()));
    CHECK(client.dialer.server_key() == identity_number(0).public_key());
}

TEST_CASE("128 clients behind one NAT connect at the same moment, once each") {
    Network network;
    const LinkConditions link = GENERATE(LinkConditions{}, bad_link);
    for (int count = 0; count < 128; ++count) {
        network.dial(link);
    }
    network.run_for(link.loss > 0 ? 10s : 1s);
    std::set<PublicKey> keys;
    for (const Opened& opened : network.opened) {
        keys.insert(opened.key);
    }
    CHECK(keys.size() == 128);
    CHECK(network.opened.size() == 128);
    CHECK(network.closed.empty());
}

TEST_CASE("each address of a name is tried") {
    Network network;
    const auto dead = *parse_ip("2001:db8::1");
    auto& client = network.dial({}, {{dead, dead.with_port(9), server_address}});
    CHECK(network.run_until([&] { return !network.opened.empty(); }, 1s));
    CHECK(client.dialer.server_address() == server_address);
}

TEST_CASE("a failed connection attempt reports its cause") {
    Network network({test_protocol, 1});
    const auto close_reason_of = [&](Network::SimulatedClient& client) {
        REQUIRE(network.run_until([&] { return client.dialer.finished(); }));
        return *client.dialer.close_reason();
    };
    SECTION("no answer") {
        const Instant start = network.now;
        CHECK(close_reason_of(network.dial(outage)).cause == CloseCause::NoAnswer);
        CHECK(network.now - start < connect_timeout + 100ms);
    }
    SECTION("another version") {
        const CloseReason reason =
            close_reason_of(network.dial({}, {{server_address}}, test_protocol + 1));
        CHECK(reason.cause == CloseCause::VersionMismatch);
        CHECK_THAT(reason.text, mentions("version"));
    }
    SECTION("a full server") {
        network.connect();
        CHECK(close_reason_of(network.dial()).cause == CloseCause::Full);
        CHECK(network.opened.size() == 1);
    }
    SECTION("a key other than the pinned one: the server receives only plaintext requests") {
        auto& client =
            network.dial({}, {{server_address}, pinned_to(identity_number(9).public_key())});
        client.dialer.send(Delivery::Reliable, bytes_of("password"));
        network.tap_up = [&](const Datagram& datagram) {
            CHECK(network.listener.packet_filter().classify(datagram.bytes) ==
                  PacketClass::Unconnected);
        };
        CHECK(close_reason_of(client).cause == CloseCause::KeyChanged);
        CHECK(client.dialer.server_key() == identity_number(0).public_key());
        CHECK(network.run_until([&] { return network.listener.idle(); }));
        CHECK(network.opened.empty());
    }
}

TEST_CASE("a close reason survives packet loss and arrives after earlier reliable messages") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Network network;
        network.seed = seed * 100;
        auto& client = network.connect({20ms, 10ms, 0.25, 0.25});
        network.run_for(1s);
        network.listener.send(network.last_id(), Delivery::Reliable, bytes_of("last words"));
        network.listener.close(network.last_id(), 42, "Kicked\x1b[2J");
        CHECK_FALSE(network.listener.stats(network.last_id()));
        REQUIRE(network.run_until([&] { return network.listener.idle(); }, 4s));
        CHECK(client.dialer.close_reason() == CloseReason{CloseCause::Peer, 42, "Kicked\uFFFD[2J"});
        CHECK(client.inbox.size() == 1);
        CHECK(network.closed.empty());
    }
}

TEST_CASE("a close does not wait for a bulk transfer to finish") {
    Network network;
    auto& client = network.connect({.bytes_per_second = 20'000});
    network.listener.send(network.last_id(), Delivery::Reliable, noise(max_reliable_bytes));
    network.listener.close(network.last_id(), 1, "bye");
    REQUIRE(network.run_until([&] { return client.dialer.finished(); }, 3s));
    CHECK(client.dialer.close_reason()->text == "bye");
}

TEST_CASE("one flush delivers a client's close") {
    Network network;
    auto& client = network.connect();
    client.dialer.close(3, "");
    network.step();
    client.stalled = true;
    REQUIRE(network.run_until([&] { return network.listener.idle(); }, 200ms));
    REQUIRE(network.closed.size() == 1);
    CHECK(network.closed[0].reason == CloseReason{CloseCause::Peer, 3, ""});
}

TEST_CASE("a listener that shuts down closes every connection and accepts no more") {
    Network network;
    auto& client = network.connect();
    network.listener.shut_down(1, "closing time");
    auto& latecomer = network.dial();
    CHECK(network.run_until([&] { return network.listener.idle(); }, 200ms));
    network.run_for(10s);
    CHECK(client.dialer.close_reason()->text == "closing time");
    CHECK(latecomer.dialer.close_reason()->cause == CloseCause::NoAnswer);
}

TEST_CASE("heartbeats keep an idle connection open, and its RTT excludes ack delay") {
    Network network;
    auto& client = network.connect({.delay = 40ms});
    network.run_for(60s);
    CHECK((client.dialer.connection() != nullptr && !client.dialer.close_reason()));
    for (const auto& stats : {client.dialer.stats(), *network.listener.stats(network.last_id())}) {
        CHECK(stats.round_trip / 1.0ms == Approx(80).margin(0.5));
        CHECK(stats.loss == 0);
        CHECK(stats.silence < 300ms);
    }
}

TEST_CASE("loss is measured") {
    Network network;
    auto& client = network.connect({20ms, 10ms, 0.2, 0.2});
    network.run_for(60s);
    CHECK(client.dialer.stats().loss == Approx(0.2).margin(0.08));
    CHECK(client.dialer.stats().packets_rejected > 0);
}

TEST_CASE("a 10 s outage or client stall loses no connection and no reliable message") {
    Network network;
    auto& client = network.connect({.delay = 150ms});
    network.run_for(1s);
    client.stalled = GENERATE(true, false);
    if (!client.stalled) {
        client.set_link(outage);
    }
    network.listener.send(network.last_id(), Delivery::Reliable, noise(30'000));
    client.dialer.send(Delivery::Reliable, bytes_of("still there?"));
    network.run_for(10s);
    CHECK(network.listener.stats(network.last_id())->silence > 9s);
    client.stalled = false;
    client.set_link({.delay = 150ms});
    network.run_for(5s);
    CHECK(network.closed.empty());
    CHECK(client.inbox.size() == 1);
    CHECK(network.received.size() == 1);
}

TEST_CASE("the idle timeout closes both ends") {
    Network network;
    auto& client = network.connect();
    client.set_link(outage);
    network.run_for(idle_timeout + 100ms);
    REQUIRE(network.closed.size() == 1);
    CHECK(network.closed[0].reason.cause == CloseCause::TimedOut);
    CHECK(client.dialer.close_reason()->cause == CloseCause::TimedOut);
    CHECK(network.listener.idle());
}

TEST_CASE("a connection migrates when the client's port or IP address changes") {
    Network network;
    auto& client = network.connect({20ms, 10ms, 0.1, 0.1});
    for (const Address& moved : {client.address.with_port(1234), *parse_ip("2001:db8::7")}) {
        client.address = moved;
        network.listener.send(network.last_id(), Delivery::Reliable, bytes_of("found you"));
        network.run_for(2s);
        CHECK(network.listener.address(network.last_id()) == moved);
    }
    CHECK(client.inbox.size() == 2);
    CHECK(network.closed.empty());
}

TEST_CASE("replies are sent from the address that was dialed") {
    Network network;
    int replies = 0;
    network.tap_down = [&](const Datagram& datagram) {
        CHECK(datagram.local == server_address);
        ++replies;
    };
    network.connect();
    CHECK(replies >= 3);
}

TEST_CASE("a connection opens and runs after years of uptime") {
    Network network;
    // Start just before a 32-bit count of milliseconds, or of seconds, would wrap.
    network.now = Instant(GENERATE(Duration(1ms), Duration(1s)) * (std::int64_t{1} << 32) - 50ms);
    auto& client = network.connect({.delay = 10ms});
    network.run_for(2s);
    CHECK(client.dialer.stats().round_trip / 1.0ms == Approx(20).margin(0.5));
}
