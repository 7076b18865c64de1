// Opening, keeping and closing connections.

#include "net/network.hpp"
#include "support/catch.hpp"

#include <set>

using namespace mazewars;
using namespace mazewars::net;
using namespace mazewars::test;

TEST_CASE("a handshake proves each end's key to the other") {
    Network network;
    auto& guest = network.connect();
    REQUIRE(network.opened.size() == 1);
    CHECK(network.opened[0].key == identity_number(1).public_key());
    CHECK(network.opened[0].address == guest.address);
    CHECK(guest.dialer.state() == DialerState::Open);
    CHECK(guest.dialer.server_key() == identity_number(0).public_key());
}

TEST_CASE("a classroom behind one address all joins at the same moment, once each") {
    Network network;
    const LinkConditions link = GENERATE(LinkConditions{}, dreadful_link);
    for (int pupil = 0; pupil < 128; ++pupil) {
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
    auto& guest = network.dial({}, {test_protocol, {dead, dead.with_port(9), server_address}});
    CHECK(network.run_until([&] { return !network.opened.empty(); }, 1s));
    CHECK(guest.dialer.server_address() == server_address);
}

TEST_CASE("an attempt that fails says why") {
    Network network({test_protocol, 1});
    const auto ending_of = [&](Network::SimulatedClient& guest) {
        REQUIRE(network.run_until([&] { return guest.dialer.finished(); }));
        return *guest.dialer.close_reason();
    };
    SECTION("no answer") {
        const Instant start = network.now;
        CHECK(ending_of(network.dial(outage)).cause == CloseCause::NoAnswer);
        CHECK(network.now - start < connect_timeout + 100ms);
    }
    SECTION("another version") {
        const CloseReason reason =
            ending_of(network.dial({}, {test_protocol + 1, {server_address}}));
        CHECK(reason.cause == CloseCause::OtherVersion);
        CHECK_THAT(reason.text, mentions("version"));
    }
    SECTION("no room") {
        network.connect();
        CHECK(ending_of(network.dial()).cause == CloseCause::Full);
        CHECK(network.opened.size() == 1);
    }
    SECTION("another key, whose holder gets nothing but the handshake") {
        auto& guest =
            network.dial({}, {test_protocol, {server_address}, identity_number(9).public_key()});
        guest.dialer.send(Delivery::Reliable, bytes_of("password"));
        network.tap_up = [&](const Datagram& datagram) {
            CHECK(network.listener.packet_filter().classify(datagram.bytes) ==
                  PacketClass::Stranger);
        };
        CHECK(ending_of(guest).cause == CloseCause::KeyChanged);
        CHECK(guest.dialer.server_key() == identity_number(0).public_key());
        CHECK(network.run_until([&] { return network.listener.idle(); }));
        CHECK(network.opened.empty());
    }
}

TEST_CASE("the reason for a close arrives through loss, after what was sent before it") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Network network;
        network.seed = seed * 100;
        auto& guest = network.connect({20ms, 10ms, 0.25, 0.25});
        network.run_for(1s);
        network.listener.send(network.last_id(), Delivery::Reliable, bytes_of("last words"));
        network.listener.close(network.last_id(), 42, "Kicked\x1b[2J");
        CHECK_FALSE(network.listener.stats(network.last_id()));
        REQUIRE(network.run_until([&] { return network.listener.idle(); }, 4s));
        CHECK(guest.dialer.close_reason() == CloseReason{CloseCause::Peer, 42, "Kicked\uFFFD[2J"});
        CHECK(guest.inbox.size() == 1);
        CHECK(network.closed.empty());
    }
}

TEST_CASE("a close does not wait long for a maze") {
    Network network;
    auto& guest = network.connect({.bytes_per_second = 20'000});
    network.listener.send(network.last_id(), Delivery::Reliable, noise(max_reliable_bytes));
    network.listener.close(network.last_id(), 1, "bye");
    REQUIRE(network.run_until([&] { return guest.dialer.finished(); }, 3s));
    CHECK(guest.dialer.close_reason()->text == "bye");
}

TEST_CASE("a client that flushes once and exits is seen to leave at once") {
    Network network;
    auto& guest = network.connect();
    guest.dialer.close(3, "");
    network.step();
    guest.stalled = true;
    REQUIRE(network.run_until([&] { return network.listener.idle(); }, 200ms));
    REQUIRE(network.closed.size() == 1);
    CHECK(network.closed[0].reason == CloseReason{CloseCause::Peer, 3, ""});
}

TEST_CASE("a listener that shuts down tells everyone and lets nobody in") {
    Network network;
    auto& guest = network.connect();
    network.listener.shut_down(1, "closing time");
    auto& latecomer = network.dial();
    CHECK(network.run_until([&] { return network.listener.idle(); }, 200ms));
    network.run_for(10s);
    CHECK(guest.dialer.close_reason()->text == "closing time");
    CHECK(latecomer.dialer.close_reason()->cause == CloseCause::NoAnswer);
}

TEST_CASE("heartbeats keep a quiet connection, and measure its round trip without the ticks") {
    Network network;
    auto& guest = network.connect({.delay = 40ms});
    network.run_for(60s);
    CHECK(guest.dialer.state() == DialerState::Open);
    for (const auto& stats : {guest.dialer.stats(), *network.listener.stats(network.last_id())}) {
        CHECK(stats.round_trip / 1.0ms == Approx(80).margin(0.5));
        CHECK(stats.loss == 0);
        CHECK(stats.silence < 300ms);
    }
}

TEST_CASE("loss is measured") {
    Network network;
    auto& guest = network.connect({20ms, 10ms, 0.2, 0.2});
    network.run_for(60s);
    CHECK(guest.dialer.stats().loss == Approx(0.2).margin(0.08));
    CHECK(guest.dialer.stats().packets_rejected > 0);
}

TEST_CASE("ten seconds without a link, or with a client busy loading, heal and lose nothing") {
    Network network;
    auto& guest = network.connect({.delay = 150ms});
    network.run_for(1s);
    guest.stalled = GENERATE(true, false);
    if (!guest.stalled) {
        guest.set_link(outage);
    }
    network.listener.send(network.last_id(), Delivery::Reliable, noise(30'000));
    guest.dialer.send(Delivery::Reliable, bytes_of("still there?"));
    network.run_for(10s);
    CHECK(network.listener.stats(network.last_id())->silence > 9s);
    guest.stalled = false;
    guest.set_link({.delay = 150ms});
    network.run_for(5s);
    CHECK(network.closed.empty());
    CHECK(guest.inbox.size() == 1);
    CHECK(network.received.size() == 1);
}

TEST_CASE("longer silence times out at both ends") {
    Network network;
    auto& guest = network.connect();
    guest.set_link(outage);
    network.run_for(silence_timeout + 100ms);
    REQUIRE(network.closed.size() == 1);
    CHECK(network.closed[0].reason.cause == CloseCause::TimedOut);
    CHECK(guest.dialer.close_reason()->cause == CloseCause::TimedOut);
    CHECK(network.listener.idle());
}

TEST_CASE("a client plays on when its port or its whole address changes") {
    Network network;
    auto& guest = network.connect({20ms, 10ms, 0.1, 0.1});
    for (const Address& moved : {guest.address.with_port(1234), *parse_ip("2001:db8::7")}) {
        guest.address = moved;
        network.listener.send(network.last_id(), Delivery::Reliable, bytes_of("found you"));
        network.run_for(2s);
        CHECK(network.listener.address(network.last_id()) == moved);
    }
    CHECK(guest.inbox.size() == 2);
    CHECK(network.closed.empty());
}

TEST_CASE("replies leave from the address that was called") {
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
    // Across the moments at which 32 bits of milliseconds, and of seconds, run out.
    network.now = Instant(GENERATE(Duration(1ms), Duration(1s)) * (std::int64_t{1} << 32) - 50ms);
    auto& guest = network.connect({.delay = 10ms});
    network.run_for(2s);
    CHECK(guest.dialer.stats().round_trip / 1.0ms == Approx(20).margin(0.5));
}
