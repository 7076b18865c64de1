// The list of servers in Join Game.

#include "mazewars/client/server_list.hpp"
#include "mazewars/net/endpoint.hpp"
#include "mazewars/net/host_port.hpp"
#include "mazewars/protocol/messages.hpp"
#include "support/catch.hpp"

using namespace mazewars;

namespace {

using Saved = client::SavedStatus::State;

/// Servers that hear every question of a ServerList, on a virtual clock.
struct Neighbourhood {
    struct Neighbour {
        net::Endpoint endpoint;
        std::vector<net::Address> addresses;
    };

    static constexpr net::Address everyone = net::Address::v4({192, 0, 2, 255}, 1);

    Neighbourhood() { list.search_at({everyone}); }

    void add(const std::string& name, std::vector<net::Address> addresses, bool listed = true,
             net::ProtocolId protocol = protocol::protocol_id) {
        neighbours.push_back({net::Endpoint(net::Identity({}), {protocol}), std::move(addresses)});
        neighbours.back().endpoint.set_status({encode(protocol::Summary{name}), {}, listed});
    }

    client::Listing after(Duration time) {
        for (const Instant end = now + time; now < end; now += 100ms) {
            for (const net::Datagram& question : list.flush(now)) {
                for (Neighbour& neighbour : neighbours) {
                    answer(question, neighbour);
                }
            }
        }
        return list.listing();
    }

    void answer(const net::Datagram& question, Neighbour& neighbour) {
        for (const net::Address& address : neighbour.addresses) {
            if (question.address == everyone || question.address == address) {
                neighbour.endpoint.receive(question, now + 4ms);
            }
            for (const net::Datagram& reply : neighbour.endpoint.flush(now + 20ms)) {
                list.receive({address, reply.bytes}, now + 24ms);
            }
        }
    }

    client::ServerList list;
    std::vector<Neighbour> neighbours;
    Instant now{1h};
};

net::Address neighbour_at(std::uint8_t number) {
    return net::Address::v4({192, 0, 2, number}, net::default_port);
}

} // namespace

TEST_CASE("nearby servers are listed by name, once each, at their best address") {
    Neighbourhood street;
    street.add("zebra", {net::Address::loopback(1), neighbour_at(1), *net::parse_ip("fe80::1%1")});
    street.add("Aardvark", {neighbour_at(2)}, true, protocol::protocol_id + 1);
    street.add("Unlisted", {neighbour_at(3)}, false);
    const auto nearby = street.after(10s).nearby;
    REQUIRE(nearby.size() == 2);
    CHECK(nearby[0].summary.name == "Aardvark");
    CHECK_FALSE(nearby[0].compatible);
    CHECK(nearby[1].address == neighbour_at(1));
    CHECK(nearby[1].compatible);
    CHECK(nearby[1].ping == 8ms);
}

TEST_CASE("a server stays listed through two lost answers, moves with its address, and then goes") {
    Neighbourhood street;
    street.add("Den", {neighbour_at(1)});
    street.after(100ms);
    street.neighbours[0].addresses = {};
    CHECK(street.after(2900ms).nearby.size() == 1);
    street.neighbours[0].addresses = {neighbour_at(9)};
    CHECK(street.after(100ms).nearby.at(0).address == neighbour_at(9));
    street.neighbours.clear();
    CHECK(street.after(4s).nearby.empty());
}

TEST_CASE("a list holds no more than its limit") {
    Neighbourhood street;
    for (std::size_t count = 0; count <= client::ServerList::max_servers; ++count) {
        street.add("Den", {neighbour_at(1)});
    }
    CHECK(street.after(100ms).nearby.size() == client::ServerList::max_servers);
}

TEST_CASE("saved servers show whether they answer, listed or not") {
    Neighbourhood street;
    street.add("Unlisted", {neighbour_at(1)}, false);
    street.list.watch({"up"}, {neighbour_at(7), neighbour_at(1)}, street.now);
    street.list.watch({"down"}, {neighbour_at(2)}, street.now);
    street.list.watch({"misspelt"}, {}, street.now);
    CHECK(street.after(1s).saved.at({"down"}).state == Saved::Asking);
    const client::Listing listing = street.after(3s);
    CHECK(listing.nearby.empty());
    CHECK(listing.saved.at({"up"}).server->summary.name == "Unlisted");
    CHECK(listing.saved.at({"down"}).state == Saved::NoAnswer);
    CHECK(listing.saved.at({"misspelt"}).state == Saved::UnknownHost);
    street.neighbours.clear();
    CHECK(street.after(4s).saved.at({"up"}).state == Saved::NoAnswer);
}
