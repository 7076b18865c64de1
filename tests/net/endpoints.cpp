// Endpoints that both open and accept, races between addresses, and leaving a fallback path.

#include "net/network.hpp"
#include "support/catch.hpp"

#include <map>

using namespace mazewars;
using namespace mazewars::net;
using namespace mazewars::test;

namespace {

constexpr Address node_address(int number) {
    return Address::v4({192, 0, 2, static_cast<std::uint8_t>(number)}, 1000);
}

constexpr Address detour = node_address(200);

/// Endpoints at `node_address(0)` and on. What is sent to `detour` reaches the first.
struct Mesh {
    struct Node {
        Endpoint endpoint;
        std::vector<Event> events;

        template <typename Kind>
        [[nodiscard]] std::vector<Kind> all() const {
            std::vector<Kind> found;
            for (const Event& event : events) {
                if (const Kind* const kind = std::get_if<Kind>(&event)) {
                    found.push_back(*kind);
                }
            }
            return found;
        }
    };

    Node& add(const EndpointConfig& config = {test_protocol}) {
        return nodes.emplace_back(Node{{identity_number(static_cast<int>(nodes.size())), config}});
    }

    void run_for(Duration time) {
        for (const Instant end = now + time; now < end; now += 10ms) {
            for (int sender = 0; sender < std::ssize(nodes); ++sender) {
                for (const Datagram& datagram : nodes[sender].endpoint.flush(now)) {
                    deliver(node_address(sender), datagram);
                }
                std::ranges::move(nodes[sender].endpoint.poll_events(),
                                  std::back_inserter(nodes[sender].events));
            }
        }
    }

    void deliver(const Address& from, const Datagram& datagram) {
        const std::size_t to = datagram.address.ip.back();
        const bool detoured = datagram.address == detour || datagram.local == detour;
        ++(detoured ? by_detour : direct);
        if (detoured && detour_blocked) {
            return;
        }
        if (datagram.address == detour) {
            nodes[0].endpoint.receive({from, datagram.bytes, detour}, now);
        } else if (to < nodes.size() && (detoured || !direct_blocked)) {
            nodes[to].endpoint.receive({detoured ? detour : from, datagram.bytes}, now);
        }
    }

    std::deque<Node> nodes;
    Instant now{1h};
    bool direct_blocked = false;
    bool detour_blocked = false;
    int direct = 0;
    int by_detour = 0;
};

} // namespace

TEST_CASE("endpoints open connections to each other, and accept them, at the same time") {
    Mesh mesh;
    for (int count = 0; count < 3; ++count) {
        mesh.add();
    }
    for (int from = 0; from < 3; ++from) {
        for (const int to : {(from + 1) % 3, (from + 2) % 3, (from + 2) % 3}) {
            Endpoint& endpoint = mesh.nodes[from].endpoint;
            endpoint.send(endpoint.connect({{node_address(to)}}), Delivery::Reliable,
                          noise(5000, from));
        }
    }
    mesh.run_for(20s);
    for (const Mesh::Node& node : mesh.nodes) {
        std::map<ConnectionHandle, int> peers;
        for (const Opened& opened : node.all<Opened>()) {
            peers[opened.id] = opened.address.ip.back();
            CHECK(opened.key == identity_number(peers[opened.id]).public_key());
        }
        CHECK(peers.size() == 6);
        CHECK(node.all<Received>().size() == 3);
        for (const Received& received : node.all<Received>()) {
            CHECK(received.bytes == noise(5000, peers.at(received.id)));
        }
        CHECK(node.all<Closed>().empty());
        CHECK(node.endpoint.dropped() == 0);
    }
    mesh.nodes[0].endpoint.shut_down(5, "bye");
    mesh.run_for(1s);
    CHECK(mesh.nodes[0].endpoint.idle());
    CHECK(mesh.nodes[0].all<Closed>().empty());
    REQUIRE(mesh.nodes[1].all<Closed>().size() == 3);
    CHECK(mesh.nodes[1].all<Closed>()[2].reason == CloseReason{CloseCause::Peer, 5, "bye"});
}

TEST_CASE("an endpoint connects to itself, on a clock that starts at zero or before") {
    Mesh mesh;
    mesh.now = Instant{GENERATE(0s, -100s)};
    Mesh::Node& node = mesh.add();
    const ConnectionHandle id = node.endpoint.connect({{node_address(0)}});
    node.endpoint.send(id, Delivery::Reliable, noise(100'000));
    node.endpoint.send(id, Delivery::Reliable, {});
    mesh.run_for(3s);
    REQUIRE(node.all<Received>().size() == 2);
    CHECK(node.all<Received>()[0].bytes == noise(100'000));
    CHECK(node.all<Received>()[1].bytes.empty());
}

TEST_CASE("a handle that is unknown or closed is ignored, and no address gets no answer") {
    Mesh mesh;
    Mesh::Node& node = mesh.add();
    const ConnectionHandle closed = node.endpoint.connect({{node_address(0)}});
    node.endpoint.close(closed, 0, {});
    const ConnectionHandle nowhere = node.endpoint.connect({});
    for (const ConnectionHandle id : {ConnectionHandle{}, ConnectionHandle{7}, closed}) {
        node.endpoint.send(id, Delivery::Reliable, noise(1));
        node.endpoint.add_address(id, node_address(0));
        node.endpoint.close(id, 0, {});
        CHECK_FALSE(node.endpoint.can_send(id, 0));
        CHECK_FALSE(node.endpoint.stats(id));
        CHECK_FALSE(node.endpoint.address(id));
    }
    mesh.run_for(connect_timeout + 1s);
    REQUIRE(node.events.size() == 1);
    CHECK(node.all<Closed>().at(0).id == nowhere);
    CHECK(node.all<Closed>().at(0).reason.cause == CloseCause::NoAnswer);
    CHECK(node.endpoint.idle());
}

TEST_CASE("an endpoint that accepts no connections is silent to strangers") {
    Mesh mesh;
    mesh.add({test_protocol, 0});
    Mesh::Node& caller = mesh.add();
    std::ignore = caller.endpoint.connect({{node_address(0)}});
    mesh.run_for(connect_timeout + 1s);
    CHECK(caller.all<Closed>().at(0).reason.cause == CloseCause::NoAnswer);
    CHECK(caller.endpoint.idle());
}

TEST_CASE("the wrong server at one address does not end the race") {
    Mesh mesh;
    mesh.add();
    mesh.add();
    mesh.add({test_protocol + 1});
    Mesh::Node& caller = mesh.add();
    const int last = GENERATE(0, 99);
    std::ignore = caller.endpoint.connect({{node_address(1), node_address(2), node_address(last)},
                                           pinned_to(identity_number(0).public_key())});
    mesh.run_for(last == 0 ? 300ms : 5s);
    CHECK(mesh.nodes[1].events.empty());
    REQUIRE(caller.events.size() == 1);
    if (last == 0) {
        CHECK(caller.all<Opened>().at(0).address == node_address(0));
    } else {
        CHECK(caller.all<Closed>().at(0).reason.cause == CloseCause::KeyChanged);
        CHECK(caller.all<Closed>().at(0).key == identity_number(1).public_key());
    }
}

TEST_CASE("a connection opens on its fallback, and moves to a direct path once one works") {
    Mesh mesh;
    Mesh::Node& server = mesh.add();
    Endpoint& caller = mesh.add().endpoint;
    mesh.direct_blocked = true;
    const ConnectionHandle id = caller.connect({{node_address(99)}, {}, detour});
    mesh.run_for(1s);
    REQUIRE(caller.address(id) == detour);
    mesh.run_for(31s);
    const int probes = mesh.direct;
    mesh.run_for(5s);
    CHECK(mesh.direct == probes);

    caller.add_address(id, node_address(0));
    mesh.run_for(1s);
    CHECK(caller.address(id) == detour);
    mesh.direct_blocked = false;
    caller.send(id, Delivery::Reliable, noise(200'000));
    mesh.run_for(500ms);
    CHECK(caller.address(id) == node_address(0));
    const int detoured = mesh.by_detour;
    mesh.run_for(20s);
    CHECK(mesh.by_detour == detoured);
    CHECK(server.all<Opened>().size() == 1);
    CHECK(server.all<Received>().at(0).bytes == noise(200'000));
    CHECK(server.all<Closed>().empty());
}

TEST_CASE("a connection whose direct path fails goes to its fallback, and later returns") {
    Mesh mesh;
    Mesh::Node& server = mesh.add();
    Endpoint& caller = mesh.add().endpoint;
    mesh.detour_blocked = GENERATE(false, true);
    const ConnectionHandle id = caller.connect({{node_address(0)}, {}, detour});
    mesh.run_for(40s);
    REQUIRE(caller.address(id) == node_address(0));
    mesh.direct_blocked = true;
    caller.send(id, Delivery::Reliable, bytes_of("still here"));
    mesh.run_for(3s);
    CHECK(server.all<Received>().empty() == mesh.detour_blocked);
    mesh.direct_blocked = false;
    mesh.run_for(20s);
    CHECK(caller.address(id) == node_address(0));
    CHECK(server.all<Received>().size() == 1);
    CHECK(server.all<Closed>().empty());
}
