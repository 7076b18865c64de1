// Reliable and unreliable delivery, fragmentation, overhead and congestion control.

#include "net/network.hpp"
#include "net/reliable.hpp"
#include "net/unreliable.hpp"
#include "support/catch.hpp"

#include <cmath>
#include <set>

using namespace mazewars;
using namespace mazewars::net;
using namespace mazewars::test;

namespace {

struct Transfer {
    Duration took{};
    /// Bytes sent for each byte of the message.
    double cost = 0;
    Duration worst_round_trip{};
};

Transfer send_largest_message(const LinkConditions& link) {
    Network network;
    auto& client = network.connect(link);
    const Bytes message = noise(max_reliable_bytes);
    const Instant start = network.now;
    Transfer transfer;
    network.on_tick = [&] {
        transfer.worst_round_trip =
            std::max(transfer.worst_round_trip, client.dialer.stats().round_trip);
    };
    network.listener.send(network.last_id(), Delivery::Reliable, message);
    REQUIRE(network.run_until([&] { return !client.inbox.empty(); }, 120s));
    REQUIRE((client.inbox[0].bytes == message));
    transfer.took = network.now - start;
    transfer.cost = static_cast<double>(network.listener.stats(network.last_id())->bytes_sent) /
                    max_reliable_bytes;
    return transfer;
}

/// Encodes the frames that `write` adds, decodes them and passes each to `read`.
template <typename Record>
void pass_frames(const std::function<void(PacketWriter&)>& write,
                 const std::function<void(const Record&)>& read) {
    PacketWriter writer(0);
    write(writer);
    std::vector<Frame> frames;
    for (const Bytes& packet : writer.finish()) {
        REQUIRE(decode_frames(packet, frames));
        for (const Frame& frame : frames) {
            read(std::get<Record>(frame));
        }
    }
}

} // namespace

TEST_CASE("on a bad link reliable messages arrive once and in order, both ways") {
    Network network;
    auto& client = network.connect(bad_link);
    std::vector<Message> sent;
    Random random(5);
    for (int count = 0; count < 600; ++count) {
        const int size = random.chance(1, 10) ? random.below(4000) : random.below(40);
        sent.push_back({noise(size, count)});
        network.listener.send(network.last_id(), Delivery::Reliable, sent.back().bytes);
        client.dialer.send(Delivery::Reliable, sent.back().bytes);
        network.run_for(50ms);
    }
    network.run_for(10s);
    CHECK((client.inbox == sent));
    std::vector<Message> received;
    received.reserve(sent.size());
    for (const Received& event : network.received) {
        received.push_back({event.bytes, event.delivery});
    }
    CHECK((received == sent));
    CHECK(client.dialer.stats().backlog_bytes == 0);
}

TEST_CASE("unreliable messages arrive whole and at most once") {
    Network network;
    auto& client = network.connect(bad_link);
    const std::size_t size = GENERATE(20, 3000);
    std::set<Bytes> sent;
    network.on_tick = [&] {
        const Bytes message = noise(size, sent.size());
        network.listener.send(network.last_id(), Delivery::Unreliable, message);
        sent.insert(message);
    };
    network.run_for(20s);
    // The large one takes 3 packets, or 8 while the path MTU is in doubt.
    const double share = static_cast<double>(client.inbox.size()) / 600;
    CHECK(share > std::pow(0.75, size == 20 ? 1 : 8) - 0.07);
    CHECK(share < std::pow(0.75, size == 20 ? 1 : 3) + 0.07);
    for (const Message& message : client.inbox) {
        REQUIRE(sent.erase(message.bytes) == 1);
    }
}

TEST_CASE("messages of each boundary size arrive, in datagrams within the size limit") {
    Network network;
    auto& client = network.connect();
    network.tap_up = network.tap_down = [](const Datagram& datagram) {
        REQUIRE(datagram.bytes.size() <= max_datagram_bytes);
    };
    const Delivery delivery = GENERATE(Delivery::Reliable, Delivery::Unreliable);
    for (const std::size_t size :
         {std::size_t{0}, std::size_t{1}, segment_bytes - 1, segment_bytes, segment_bytes + 1,
          base_datagram_bytes - 24, base_datagram_bytes - 23, 3 * segment_bytes,
          max_datagram_bytes - 24, max_datagram_bytes - 23, max_unreliable_bytes}) {
        CAPTURE(size);
        client.dialer.send(delivery, noise(size));
        network.listener.send(network.last_id(), delivery, noise(size));
        network.run_for(500ms);
        REQUIRE(network.received.size() == 1);
        CHECK((std::exchange(network.received, {})[0].bytes == noise(size)));
        CHECK((std::exchange(client.inbox, {}) == std::vector{Message{noise(size), delivery}}));
    }
}

TEST_CASE("small messages are coalesced into one packet") {
    Network network;
    auto& client = network.connect();
    for (int count = 0; count < 12; ++count) {
        client.dialer.send(Delivery::Reliable, noise(10));
        client.dialer.send(Delivery::Unreliable, noise(10));
    }
    CHECK(client.dialer.flush(network.now).size() == 1);
}

TEST_CASE("overhead is under 23 bytes a packet, over more than 65,536 packets") {
    Network network;
    auto& client = network.connect({50ms, 5ms, 0.05});
    const Bytes message = noise(10);
    network.on_tick = [&] {
        network.listener.send(network.last_id(), Delivery::Unreliable, message);
    };
    network.on_frame = [&](auto&) { client.dialer.send(Delivery::Unreliable, message); };
    network.run_for(1200s);
    const ConnectionStats client_stats = client.dialer.stats();
    const ConnectionStats server_stats = *network.listener.stats(network.last_id());
    CHECK(static_cast<double>(client_stats.bytes_sent) / (1200 * 60) - 10 < 22.5);
    CHECK(static_cast<double>(server_stats.bytes_sent) / (1200 * 30) - 10 < 20);
    CHECK(server_stats.packets_received > 65'536);
    CHECK(client_stats.packets_received > 32'768);
    CHECK(client_stats.packets_rejected + server_stats.packets_rejected <= 2);
}

TEST_CASE("the largest reliable message is paced to the link") {
    SECTION("a local network") {
        const Transfer transfer = send_largest_message({});
        CHECK(transfer.took < 2500ms);
        CHECK(transfer.cost < 1.05);
    }
    SECTION("random loss does not stall the transfer") {
        const Transfer transfer = send_largest_message(bad_link);
        CHECK(transfer.took < 20s);
        CHECK(transfer.cost < 1.6);
    }
    SECTION("a bottleneck's queue stays short") {
        const Transfer transfer = send_largest_message({.delay = 30ms, .bytes_per_second = 32'000});
        CHECK(transfer.took < 20s);
        CHECK(transfer.cost < 1.15);
        CHECK(transfer.worst_round_trip < 400ms);
    }
}

TEST_CASE("exceeding a buffer limit closes both ends with Overflow") {
    Network network;
    auto& client = network.connect();
    SECTION("a backlog") {
        for (int count = 0; count < 5; ++count) {
            network.listener.send(network.last_id(), Delivery::Reliable, Bytes(max_reliable_bytes));
        }
    }
    SECTION("a reliable message over the limit") {
        client.dialer.send(Delivery::Reliable, Bytes(max_reliable_bytes + 1));
    }
    SECTION("an unreliable one") {
        client.dialer.send(Delivery::Unreliable, Bytes(max_unreliable_bytes + 1));
    }
    REQUIRE(network.run_until([&] { return network.listener.idle(); }, 5s));
    REQUIRE(network.closed.size() == 1);
    CHECK(network.closed[0].reason.cause == CloseCause::Overflow);
    CHECK(client.dialer.close_reason()->cause == CloseCause::Overflow);
}

TEST_CASE("segment numbers survive 32-bit wraparound") {
    constexpr std::uint64_t first = (std::uint64_t{1} << 32) - 10;
    ReliableSender sender(first);
    ReliableReceiver receiver(first);
    std::vector<Message> sent;
    for (int count = 0; count < 100; ++count) {
        REQUIRE(sender.queue(sent.emplace_back(Message{noise(100, count)}).bytes));
    }
    std::vector<Message> received;
    Random random(1);
    for (Instant now; sender.backlog_bytes() > 0 && now < Instant(60s); now += 500ms) {
        pass_frames<ReliableSegment>(
            [&](PacketWriter& writer) { sender.write(writer, now, {}, now); },
            [&](const ReliableSegment& segment) {
                if (random.chance(1, 2)) {
                    REQUIRE(receiver.accept(segment));
                    REQUIRE(receiver.read(sent.size(), received));
                }
            });
        pass_frames<Ack>([&](PacketWriter& writer) { receiver.write_ack(writer); },
                         [&](const Ack& ack) { REQUIRE(sender.acknowledge(ack, now, {})); });
    }
    CHECK((received == sent));
}

TEST_CASE("a truncated sequence number expands to the nearest value") {
    CHECK(expand_sequence(5, 15, 0) == 5);
    CHECK(expand_sequence(32'767, 15, 0) == 32'767);
    CHECK(expand_sequence(1, 15, 32'767) == 32'769);
    CHECK(expand_sequence(32'767, 15, 32'769) == 32'767);
    CHECK(expand_sequence(0, 15, 65'536 + 16'384) == 65'536);
    CHECK(expand_sequence(0, 15, 65'536 + 16'385) == 65'536 + 32'768);
}

TEST_CASE("a partial unreliable message expires") {
    Reassembler reassembler;
    std::vector<Message> messages;
    const Duration gap = GENERATE(Duration(1s), 1s + 1us);
    REQUIRE(reassembler.accept({9, 0, 2, bytes_of("a")}, Instant{}, messages));
    REQUIRE(reassembler.accept({9, 1, 2, bytes_of("b")}, Instant{gap}, messages));
    CHECK(messages.size() == (gap == 1s ? 1 : 0));
}

TEST_CASE("a seed gives the same sizes at the same times, whatever the keys") {
    const auto trace = [] {
        Network network;
        std::vector<std::pair<Instant, std::size_t>> packets;
        network.tap_up = network.tap_down = [&](const Datagram& datagram) {
            packets.emplace_back(network.now, datagram.bytes.size());
        };
        for (int count = 0; count < 5; ++count) {
            network.dial(bad_link).dialer.send(Delivery::Reliable, noise(9000));
        }
        network.run_for(10s);
        return packets;
    };
    CHECK((trace() == trace()));
}

TEST_CASE("a simulated link delays, drops, duplicates and reorders as configured") {
    SimulatedLink link({100ms, 20ms, 0.2, 0.1}, 3);
    for (std::uint16_t count = 0; count < 10'000; ++count) {
        link.send({{.port = count}}, Instant(count * 1ms));
    }
    CHECK(link.next_arrival() >= Instant(80ms));
    std::set<int> distinct;
    int overtaken = 0;
    int mistimed = 0;
    const auto arrivals = link.take(Instant(1h));
    for (const auto& [datagram, at] : arrivals) {
        const int number = datagram.address.port;
        overtaken += !distinct.empty() && number < *distinct.rbegin() ? 1 : 0;
        mistimed += std::chrono::abs(at - Instant(number * 1ms + 100ms)) > 20ms ? 1 : 0;
        distinct.insert(number);
    }
    CHECK(std::ssize(distinct) == Approx(8000).margin(150));
    CHECK(std::ssize(arrivals) == Approx(8800).margin(150));
    CHECK(overtaken > 1000);
    CHECK(mistimed == 0);
}
