// The socket wrapper, on loopback.

#include "mazewars/net/udp_endpoint.hpp"
#include "support/catch.hpp"

using namespace mazewars;
using namespace mazewars::net;

namespace {

/// Services both until `listening` has an event.
Event next_event_of(UdpEndpoint& listening, UdpEndpoint* other = nullptr) {
    for (const Instant end = read_clock() + 60s; read_clock() < end;) {
        if (other != nullptr) {
            std::ignore = other->service(0s);
        }
        if (std::vector<Event> events = listening.service(1ms); !events.empty()) {
            return std::move(events.front());
        }
    }
    throw std::runtime_error("no event came");
}

} // namespace

TEST_CASE("two sockets connect by name and exchange a message, and one that ends says so") {
    const Identity identity = Identity::generate();
    UdpEndpoint server = *UdpEndpoint::open(Address::loopback(0), {}, identity);
    {
        UdpEndpoint client = *UdpEndpoint::open(Address::loopback(0), {.max_incoming = 0});
        const ConnectionHandle id =
            *client.connect(to_string(server.local_address()), pinned_to(identity.public_key()));
        CHECK_FALSE(client.can_send(id, 0));
        CHECK(std::get<Opened>(next_event_of(server, &client)).address == client.local_address());
        CHECK(client.can_send(id, max_reliable_bytes));
        CHECK_FALSE(client.can_send(id, max_reliable_bytes + 1));
        client.send(id, Delivery::Reliable, bytes_of("hello"));
        CHECK(text_of(std::get<Received>(next_event_of(server, &client)).bytes) == "hello");
    }
    CHECK(std::get<Closed>(next_event_of(server)).reason.cause == CloseCause::Peer);
}

TEST_CASE("an address to connect to needs a port") {
    UdpEndpoint client = *UdpEndpoint::open(Address::loopback(0), {});
    CHECK(client.connect("127.0.0.1").error().message.starts_with("the port is missing"));
    CHECK(client.idle());
    CHECK(client.service(1ms).empty());
}

TEST_CASE("an endpoint that is assigned to closes its connections, and takes the other's socket") {
    UdpEndpoint server = *UdpEndpoint::open(Address::loopback(0), {});
    UdpEndpoint client = *UdpEndpoint::open(Address::loopback(0), {});
    std::ignore = client.connect({{server.local_address()}});
    REQUIRE(std::holds_alternative<Opened>(next_event_of(server, &client)));

    UdpEndpoint other = *UdpEndpoint::open(Address::loopback(0), {});
    const Address others = other.local_address();
    client = std::move(other);
    CHECK(client.local_address() == others);
    CHECK(client.idle());
    CHECK(std::get<Closed>(next_event_of(server)).reason.cause == CloseCause::Peer);
}
