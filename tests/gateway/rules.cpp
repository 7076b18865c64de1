// The gateway's decisions, with no socket.

#include "gateway/headers.hpp"
#include "gateway/outbox.hpp"
#include "support/catch.hpp"

using namespace mazewars;

TEST_CASE("only a page from the host that is called may open a WebSocket") {
    CHECK(gateway::same_origin("http://192.0.2.1:34254", "192.0.2.1:34254"));
    CHECK(gateway::same_origin("https://maze.example", "Maze.Example"));
    CHECK(gateway::same_origin("", "192.0.2.1:34254"));
    for (const char* origin :
         {"null", "http://192.0.2.1", "http://192.0.2.1:342540", "ftp://192.0.2.1:34254",
          "http://192.0.2.1:34254.example", "192.0.2.1:34254"}) {
        CAPTURE(origin);
        CHECK_FALSE(gateway::same_origin(origin, "192.0.2.1:34254"));
    }
    CHECK_FALSE(gateway::same_origin("http://", ""));
}

TEST_CASE("a forwarded address is believed only from loopback, and only the proxy's own entry") {
    const net::Address proxy = net::Address::loopback(5000);
    const net::Address stranger = net::Address::v4({203, 0, 113, 9}, 5000);
    CHECK(gateway::guest_address(proxy, "") == proxy);
    CHECK(gateway::guest_address(proxy, "203.0.113.9") == stranger);
    CHECK(gateway::guest_address(proxy, "192.0.2.1, 203.0.113.9") == stranger);
    CHECK(gateway::guest_address(stranger, "192.0.2.1") == stranger);
    CHECK_FALSE(gateway::guest_address(proxy, "203.0.113.9, unknown"));
}

TEST_CASE("after a stall a guest is sent the fresh snapshots, and not those that waited") {
    gateway::Outbox outbox;
    Instant now;
    for (std::uint8_t tick = 0; tick < 90; ++tick) {
        now += 33ms;
        outbox.push({tick}, now);
    }
    CHECK(outbox.pop() == Bytes{88});
    CHECK(outbox.pop() == Bytes{89});
    CHECK_FALSE(outbox.pop());
}

TEST_CASE("an outbox holds no more than its capacity") {
    gateway::Outbox outbox;
    for (int count = 0; count < 1000; ++count) {
        outbox.push({}, {});
    }
    std::size_t held = 0;
    while (outbox.pop()) {
        ++held;
    }
    CHECK(held == gateway::Outbox::capacity);
}
