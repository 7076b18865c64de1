// Flow control, back-pressure and the recovery of losses.

#include "net/network.hpp"
#include "support/catch.hpp"

using namespace mazewars;
using namespace mazewars::net;
using namespace mazewars::test;

namespace {

/// Two endpoints that each flush only when a datagram arrives or `next_flush` says so.
struct SleepingPair {
    explicit SleepingPair(const LinkConditions& link) : up(link, 1), down(link, 2) {
        while (!receiver.stats(ConnectionHandle{1})) {
            step();
        }
        run_for(3s);
    }

    void step() {
        for (Datagram& datagram : sender.flush(now)) {
            if (!drops(datagram)) {
                up.send({server_address.with_port(1), std::move(datagram.bytes)}, now);
            }
        }
        for (Datagram& datagram : receiver.flush(now)) {
            down.send({server_address, std::move(datagram.bytes)}, now);
        }
        const Instant never = Instant::max();
        const Instant next =
            std::min({sender.next_flush().value_or(never), receiver.next_flush().value_or(never),
                      up.next_arrival().value_or(never), down.next_arrival().value_or(never)});
        REQUIRE(next > std::exchange(now, next));
        for (const auto& [datagram, at] : up.take(now)) {
            receiver.receive(datagram, at);
        }
        for (const auto& [datagram, at] : down.take(now)) {
            sender.receive(datagram, at);
        }
        for (Event& event : polls ? receiver.poll_events() : std::vector<Event>{}) {
            if (auto* message = std::get_if<Received>(&event)) {
                arrived.push_back(std::move(message->bytes));
            }
        }
    }

    void run_for(Duration time) {
        for (const Instant end = now + time; now < end;) {
            step();
        }
    }

    /// How long it takes until so many messages have arrived in all.
    Duration time_until(std::size_t count) {
        const Instant start = now;
        while (arrived.size() < count && now - start < 60s) {
            step();
        }
        REQUIRE(arrived.size() == count);
        return now - start;
    }

    /// Sends as fast as back-pressure allows, and gives the bytes that arrive a second.
    double saturate(Duration time) {
        const Bytes message(1000);
        arrived.clear();
        for (const Instant end = now + time; now < end; step()) {
            while (sender.can_send(id, message.size())) {
                sender.send(id, Delivery::Reliable, message);
            }
        }
        return static_cast<double>(arrived.size() * message.size()) / in_seconds(time);
    }

    Instant now{1h};
    Endpoint sender{identity_number(1), {}};
    Endpoint receiver{identity_number(2), {}};
    ConnectionHandle id = sender.connect({{server_address}});
    SimulatedLink up;
    SimulatedLink down;
    std::vector<Bytes> arrived;
    bool polls = true;
    std::function<bool(const Datagram&)> drops = [](const Datagram&) { return false; };
};

} // namespace

TEST_CASE("a receiver that does not poll stops its sender, and then gets every message") {
    SleepingPair pair({.delay = 10ms, .loss = GENERATE(0.0, 0.3)});
    pair.polls = false;
    std::vector<Bytes> sent;
    while (pair.sender.can_send(pair.id, 100)) {
        pair.sender.send(pair.id, Delivery::Reliable, sent.emplace_back(noise(100, sent.size())));
    }
    pair.run_for(20s);
    CHECK(pair.sender.stats(pair.id).value().acknowledged_bytes < 110'000);

    pair.polls = true;
    pair.time_until(sent.size());
    CHECK((pair.arrived == sent));
}

TEST_CASE("a flood of empty messages reaches the application a bounded batch at a time") {
    Network network;
    auto& client = network.connect();
    const Delivery delivery = GENERATE(Delivery::Reliable, Delivery::Unreliable);
    network.on_frame = [&](auto&) {
        for (int count = 0; count < 3000; ++count) {
            client.dialer.send(delivery, {});
        }
    };
    std::size_t most = 0;
    network.on_tick = [&] { most = std::max(most, std::exchange(network.received, {}).size()); };
    network.run_for(1s);
    CHECK(most >= 1024);
    CHECK(most < 3000);
    CHECK(network.closed.empty());
}

TEST_CASE("a lost message is sent again about a round trip later, whatever its size") {
    SleepingPair pair({.delay = 25ms});
    pair.drops = [first = true](const Datagram&) mutable { return std::exchange(first, false); };
    pair.sender.send(pair.id, Delivery::Reliable, noise(GENERATE(20, 300)));
    CHECK(pair.time_until(1) < 25ms + 50ms + 15ms);
}

TEST_CASE("jitter alone causes few retransmissions") {
    SleepingPair pair({.delay = 25ms, .jitter = 10ms});
    const double arrived = 2 * pair.saturate(2s);
    CHECK(static_cast<double>(pair.sender.stats(pair.id)->bytes_sent) < 1.2 * arrived);
}

TEST_CASE("a sender fills its window in a few round trips, and mild loss does not stop it") {
    CHECK(SleepingPair({.delay = 25ms}).saturate(2s) > 1'800'000);
    CHECK(SleepingPair({.delay = 25ms, .loss = 0.05}).saturate(2s) > 1'000'000);
}

TEST_CASE("a fast bottleneck with a shallow queue is filled, and not flooded") {
    constexpr int rate = 1'000'000;
    SleepingPair pair({.delay = 10ms, .bytes_per_second = rate, .queue = 5ms});
    const double arrived = pair.saturate(4s);
    CHECK(arrived > 0.6 * rate);
    CHECK(static_cast<double>(pair.sender.stats(pair.id)->bytes_sent) < 1.3 * 4 * arrived);
}
