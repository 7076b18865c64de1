// Paths that narrow, stall, shrink packets or are cut in one direction.

#include "net/network.hpp"
#include "support/catch.hpp"

using namespace mazewars;
using namespace mazewars::net;
using namespace mazewars::test;

namespace {

/// A server that sends one client a message each tick, unless the path is congested.
struct Stream {
    Stream(const LinkConditions& link, std::size_t bytes) : client(network.connect(link)) {
        network.on_tick = [this, message = Bytes(bytes)] {
            if (!stats().congested) {
                network.listener.send(network.last_id(), Delivery::Unreliable, message);
            }
            worst_round_trip = std::max(worst_round_trip, stats().round_trip);
        };
    }

    [[nodiscard]] ConnectionStats stats() const {
        return network.listener.stats(network.last_id()).value();
    }

    /// Runs, and gives how many messages arrived a second.
    double rate_over(Duration time) {
        client.inbox.clear();
        worst_round_trip = {};
        network.run_for(time);
        return static_cast<double>(client.inbox.size()) / in_seconds(time);
    }

    Network network;
    Network::SimulatedClient& client;
    Duration worst_round_trip{};
};

} // namespace

TEST_CASE("a stream that is too fast for its path fills most of it, and keeps the queue short") {
    const int rate = GENERATE(6000, 10'000);
    const Duration queue = GENERATE(Duration(10s), Duration(300ms));
    CAPTURE(rate, queue.count());
    Stream stream({.delay = 30ms, .bytes_per_second = rate, .queue = queue}, 400);
    stream.network.run_for(10s);
    CHECK(stream.rate_over(30s) * 450 > 0.6 * rate);
    CHECK(stream.worst_round_trip < 300ms);

    stream.client.set_link({.delay = 30ms});
    stream.network.run_for(10s);
    CHECK(stream.rate_over(2s) > 29);
}

TEST_CASE("loss, jitter and a longer route are not taken for congestion") {
    Stream stream({.delay = 20ms}, 400);
    stream.network.run_for(5s);
    const LinkConditions link =
        GENERATE(LinkConditions{.delay = 20ms, .loss = 0.1},
                 LinkConditions{.delay = 50ms, .jitter = 20ms}, LinkConditions{.delay = 200ms});
    CAPTURE(link.delay.count());
    stream.client.set_link(link);
    stream.network.run_for(12s);
    CHECK(stream.rate_over(20s) > 29 * (1 - link.loss));
}

TEST_CASE("little is sent into a stalled path") {
    Stream stream({.delay = 20ms}, 400);
    stream.network.run_for(2s);
    stream.client.down.stall_until(stream.network.now + 6s);
    stream.network.run_for(1500ms);
    const std::uint64_t before = stream.stats().bytes_sent;
    stream.network.run_for(4s);
    CHECK(stream.stats().bytes_sent - before < 4 * 2500);
    stream.network.run_for(2s);
    CHECK(stream.rate_over(2s) > 29);
}

TEST_CASE("path MTU discovery finds the largest datagram that passes") {
    const std::size_t largest = GENERATE(1200U, 1000U, 576U, 508U);
    Stream stream({.delay = 20ms, .largest_datagram = largest}, 2000);
    CHECK(stream.rate_over(30s) > 29.5);
    CHECK(stream.stats().path_mtu <= largest);
    CHECK(stream.stats().path_mtu > largest - 16);
    CHECK(stream.client.dialer.stats().path_mtu == base_datagram_bytes);
}

TEST_CASE("a path that shrinks is noticed within a second or so, and one that grows in the end") {
    const std::size_t bytes = GENERATE(700U, 1300U);
    Stream stream({.delay = 20ms}, bytes);
    stream.network.run_for(3s);
    REQUIRE(stream.stats().path_mtu == max_datagram_bytes);
    stream.client.set_link({.delay = 20ms, .largest_datagram = 576});
    const Bytes under_way = noise(20'000);
    stream.network.listener.send(stream.network.last_id(), Delivery::Reliable, under_way);
    CHECK(stream.network.run_until([&] { return stream.stats().path_mtu <= 576; }, 1200ms));
    stream.network.run_for(3s);
    CHECK(std::ranges::count(stream.client.inbox, Message{under_way}) == 1);
    CHECK(stream.rate_over(20s) > 29.5);

    if (bytes == 700) {
        stream.client.set_link({.delay = 20ms});
        CHECK(stream.network.run_until([&] { return stream.stats().path_mtu > 700; }, 11min));
    }
}

TEST_CASE("a transfer over a thin path with a deep queue is not sent twice") {
    Network network;
    auto& client = network.connect({.delay = 30ms, .bytes_per_second = 8000, .queue = 10s});
    network.listener.send(network.last_id(), Delivery::Reliable, noise(64'000));
    REQUIRE(network.run_until([&] { return !client.inbox.empty(); }, 12s));
    CHECK(network.listener.stats(network.last_id())->bytes_sent < 78'000);
}

TEST_CASE("a cut in one direction shows at the end that is not heard") {
    Network network;
    auto& client = network.connect({.delay = 50ms});
    network.run_for(2s);
    CHECK(client.dialer.stats().unanswered < 250ms);
    client.up.cut_until(network.now + 2s);
    network.run_for(2s);
    CHECK(client.dialer.stats().unanswered > 1500ms);
    CHECK(client.dialer.stats().silence < 300ms);
    network.run_for(500ms);
    CHECK(client.dialer.stats().unanswered < 250ms);
}

TEST_CASE("a simulated link queues at its rate, stalls, is cut and drops what is too large") {
    constexpr std::size_t payload = 100 - ip_udp_header_bytes;
    SimulatedLink link({.bytes_per_second = 1000, .queue = 250ms, .largest_datagram = payload}, 1);
    const auto arrivals_of = [&](int count, std::size_t bytes, Duration at) {
        for (; count > 0; --count) {
            link.send({{}, Bytes(bytes)}, Instant(at));
        }
        std::vector<Duration> times;
        for (const Arrival& arrival : link.take(Instant(1h))) {
            times.push_back(arrival.at.time_since_epoch());
        }
        return times;
    };
    CHECK(arrivals_of(5, payload, 0s) == std::vector<Duration>{100ms, 200ms, 300ms});
    CHECK(arrivals_of(1, payload + 1, 1s).empty());
    link.stall_until(Instant(4s));
    CHECK(arrivals_of(2, payload, 2s) == std::vector<Duration>{4100ms, 4200ms});
    link.cut_until(Instant(6s));
    CHECK(arrivals_of(1, payload, 5s).empty());
    CHECK(arrivals_of(1, payload, 6s).size() == 1);
}
