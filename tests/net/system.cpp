// Addresses, key files and real sockets. Every datagram stays on loopback.

#include "mazewars/base/files.hpp"
#include "mazewars/net/identity.hpp"
#include "mazewars/net/interfaces.hpp"
#include "mazewars/net/resolution.hpp"
#include "mazewars/net/secrets.hpp"
#include "mazewars/net/transport.hpp"
#include "net/datagram_io.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

#include <thread>

using namespace mazewars;
using namespace mazewars::net;

namespace {

std::vector<Arrival> await_datagrams(UdpSocket& socket) {
    socket.wait(5s);
    return socket.receive();
}

} // namespace

TEST_CASE("addresses are read as people type them") {
    const auto [typed, meant] = GENERATE(table<std::string, std::string>({
        {"maze.example", "maze.example:34254"},
        {"  maze.example : 4000\n", "maze.example:4000"},
        {"192.0.2.1:65535", "192.0.2.1:65535"},
        {"::1", "[::1]:34254"},
        {"2001:db8::1:4000", "[2001:db8::1:4000]:34254"},
        {"[2001:db8::1]", "[2001:db8::1]:34254"},
        {" [ ::1 ] : 1 ", "[::1]:1"},
        {"[fe80::1%3]:9", "[fe80::1%3]:9"},
    }));
    const auto endpoint = parse_host_port(typed);
    REQUIRE(endpoint);
    CHECK(to_string(*endpoint) == meant);
    CHECK(*parse_host_port(meant) == *endpoint);
}

TEST_CASE("a mistyped address is explained") {
    const auto [typed, words] = GENERATE(table<std::string, std::string>({
        {" ", "missing"},
        {":4000", "missing"},
        {"[]", "missing"},
        {"host:", "not a port"},
        {"host:0", "1 to 65535"},
        {"host:65536", "1 to 65535"},
        {"host:-1", "not a port"},
        {"192.168.1", "four numbers"},
        {"192.168.1.256", "four numbers"},
        {"192,168,1,2", "not a host name"},
        {"my server", "not a host name"},
        {"a..b", "not a host name"},
        {std::string("127.0.0.1\0x", 11), "not a host name"},
        {std::string(300, 'a'), "not a host name"},
        {"[", "[2001:db8::1]"},
        {"[::1]4000", "[2001:db8::1]"},
        {"1:2:3", "not an IPv6"},
        {"udp://host:1", "web address"},
    }));
    const auto endpoint = parse_host_port(typed);
    REQUIRE_FALSE(endpoint);
    CHECK_THAT(endpoint.error().message, mentions(words));
}

TEST_CASE("an IPv4-mapped address equals its IPv4 form, and a source prefix has no port") {
    CHECK(parse_ip("::ffff:192.0.2.1") == Address::v4({192, 0, 2, 1}, 0));
    CHECK(to_string(parse_ip("::ffff:192.0.2.1")->with_port(7)) == "192.0.2.1:7");
    CHECK_FALSE(parse_ip("::ffff:192.0.2.1%1"));
    CHECK(source_prefix_of(Address::loopback(5)) == Address::loopback(0));
    CHECK(ip_text(source_prefix_of(*parse_ip("2001:db8:1:2:3:4:5:6"))) == "2001:db8:1:2::");
    CHECK(source_prefix_of(*parse_ip("fe80::1")) != source_prefix_of(*parse_ip("fe80::2")));
}

TEST_CASE("a stored key gives the public key that RFC 8032 does for its seed") {
    const auto identity = Identity::load_or_create("tests/fixtures/identity-1.key");
    REQUIRE(identity);
    const PublicKey& key = identity->public_key();
    CHECK(to_hex(key) == "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
    CHECK(fingerprint(key) == "d75a-9801-82b1-0ab7-d54b-fed3");
    CHECK(parse_key(to_hex(key)) == key);
    CHECK_FALSE(parse_key(to_hex(key).substr(2)));
    CHECK_FALSE(parse_key(to_hex(key).substr(2) + "zz"));
}

TEST_CASE("a key file is created once, with owner-only permissions") {
    const test::ScratchFolder folder;
    const Path file = folder / "new" / "server.key";
    const auto made = Identity::load_or_create(file);
    REQUIRE(made);
    CHECK(Identity::load_or_create(file)->public_key() == made->public_key());
#ifndef _WIN32
    using std::filesystem::perms;
    CHECK(status(file).permissions() == (perms::owner_read | perms::owner_write));
#endif
}

TEST_CASE("a damaged or newer key file is reported and left as it is") {
    const auto [contents, words] = GENERATE(table<std::string, std::string>({
        {"", "damaged"},
        {"mazewars-key 1\nabc\n", "damaged"},
        {"mazewars-key 2\n" + std::string(64, 'a'), "newer"},
    }));
    const test::ScratchFolder folder;
    REQUIRE(write_file(folder / "key", bytes_of(contents)));
    const auto identity = Identity::load_or_create(folder / "key");
    REQUIRE_FALSE(identity);
    CHECK_THAT(identity.error().message, mentions(words));
    CHECK(text_of(*read_file(folder / "key", 100)) == contents);
}

TEST_CASE("secrets are the same only if every byte is") {
    CHECK(same_secret(bytes_of("sesame"), bytes_of("sesame")));
    CHECK(same_secret({}, {}));
    CHECK_FALSE(same_secret(bytes_of("sesame"), bytes_of("sesamE")));
    CHECK_FALSE(same_secret(bytes_of("sesame"), bytes_of("sesam")));
    CHECK(random_bytes(16) != random_bytes(16));
}

TEST_CASE("a wildcard socket receives IPv4; oversized and unsendable datagrams are skipped") {
    UdpSocket server = *UdpSocket::open();
    UdpSocket client = *UdpSocket::open(Address::loopback(0));
    const Address target = Address::loopback(server.local_address().port);
    const std::vector<Datagram> datagrams{{target, Bytes(max_datagram_bytes + 1)},
                                          {parse_ip("::1")->with_port(target.port), Bytes(1)},
                                          {target, Bytes(max_datagram_bytes, 7)}};
    CHECK(client.send(datagrams) == 2);
    auto arrivals = await_datagrams(server);
    if (arrivals.empty()) {
        arrivals = await_datagrams(server);
    }
    REQUIRE(arrivals.size() == 1);
    CHECK(arrivals[0].datagram.address == client.local_address());
    CHECK((arrivals[0].datagram.bytes == datagrams[2].bytes));
}

TEST_CASE("runs of equal datagrams arrive one by one, in order among the rest") {
    UdpSocket server = *UdpSocket::open();
    UdpSocket client = *UdpSocket::open();
    const Address target = Address::loopback(server.local_address().port);
    const Address source = GENERATE(Address{}, Address::loopback(0));
    std::vector<Datagram> datagrams;
    for (const auto& [count, size] : {std::pair(2, 9), {35, 700}, {1, 30}, {5, 20}, {1, 8}}) {
        for (int made = 0; made < count; ++made) {
            datagrams.push_back({target, Bytes(size, static_cast<std::uint8_t>(made)), source});
        }
    }
    REQUIRE(client.send(datagrams) == datagrams.size());
    for (std::size_t next = 0; next < datagrams.size();) {
        const std::vector<Arrival> arrivals = await_datagrams(server);
        REQUIRE_FALSE(arrivals.empty());
        for (const Arrival& arrival : arrivals) {
            CHECK((arrival.datagram.bytes == datagrams.at(next++).bytes));
        }
    }
}

#ifdef __linux__
TEST_CASE("a reply is sent from the local address that received the request") {
    UdpSocket server = *UdpSocket::open(GENERATE(Address{}, Address::v4({}, 0)));
    UdpSocket client = *UdpSocket::open(Address::loopback(0));
    const Address second = Address::v4({127, 0, 0, 2}, server.local_address().port);
    client.send(std::array{Datagram{second, Bytes(1)}});
    server.send(std::array{await_datagrams(server).at(0).datagram});
    CHECK(await_datagrams(client).at(0).datagram.address == second);
}
#endif

TEST_CASE("a port that cannot be bound is explained") {
    const UdpSocket first = *UdpSocket::open(Address::loopback(0));
    CHECK_THAT(UdpSocket::open(first.local_address()).error().message, mentions("is in use"));
#ifdef _WIN32
    const Address foreign = *parse_ip("2001:db8::1"); // Wine binds to any IPv4 address at all.
#else
    const Address foreign = *parse_ip("192.0.2.1");
#endif
    CHECK_THAT(UdpSocket::open(foreign).error().message,
               mentions("not an address of this machine"));
}

TEST_CASE("a read error, such as Windows reports for a closed port, does not stop draining") {
    std::vector script{ReadStatus::Failed, ReadStatus::MaybeMore, ReadStatus::Failed,
                       ReadStatus::MaybeMore, ReadStatus::Drained};
    auto next = script.begin();
    const auto read = [&](std::size_t /*room*/, std::vector<Arrival>& arrivals) {
        arrivals.resize(arrivals.size() + (*next == ReadStatus::MaybeMore ? 1 : 0));
        return *next++;
    };
    CHECK(drain(10, read).size() == 2);
    CHECK(drain(10, [](std::size_t, auto&) { return ReadStatus::Failed; }).empty());
}

TEST_CASE("another thread can wake one that waits on a socket", "[threads]") {
    UdpSocket socket = *UdpSocket::open(Address::loopback(0));
    std::vector<bool> ready;
    std::thread waiter([&] { ready = UdpSocket::wait_for_any(std::array{&socket}, {}); });
    socket.wake();
    waiter.join();
    CHECK(ready == std::vector{false});
}

TEST_CASE("a numeric address resolves at once, and a name on a detached thread", "[threads]") {
    CHECK(**AsyncResolver({"192.0.2.1", 7}).poll() == std::vector{Address::v4({192, 0, 2, 1}, 7)});
    static_cast<void>(AsyncResolver({"localhost", 7}));
    const auto addresses = resolve({"localhost", 7}, [] { return false; });
    REQUIRE(addresses);
    CHECK(addresses->front().is_loopback());
    CHECK(addresses->front().port == 7);
}

TEST_CASE("the machine's interfaces end with loopback") {
    const std::vector<Interface> interfaces = list_interfaces();
    REQUIRE_FALSE(interfaces.empty());
    CHECK(interfaces.back().address.is_loopback());
}
