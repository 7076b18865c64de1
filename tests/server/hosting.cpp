// The threads, queues and files around a Server. Every datagram stays on loopback.

#include "mazewars/server/hosting.hpp"

#include "mazewars/client/link.hpp"
#include "mazewars/client/query.hpp"
#include "server/receive_queue.hpp"
#include "server/tick_scheduler.hpp"
#include "support/catch.hpp"
#include "support/loopback.hpp"
#include "support/scratch_folder.hpp"

#include <future>

using namespace mazewars;

namespace {

/// The first datagram that a client sends, and the first that it seals.
std::pair<Bytes, Bytes> hello_and_sealed_packet(net::Endpoint& listener) {
    net::Endpoint dialer(net::Identity({1}), {});
    std::ignore = dialer.connect({{net::Address::loopback(1)}});
    std::vector<Bytes> sent;
    while (sent.size() < 3) {
        const net::Datagram datagram = dialer.flush({}).at(0);
        sent.push_back(datagram.bytes);
        listener.receive(datagram, {});
        dialer.receive(listener.flush({}).at(0), {});
    }
    return {sent.front(), sent.back()};
}

} // namespace

TEST_CASE("ticks do not drift, however late each one is") {
    server::TickScheduler scheduler(Instant{1h});
    for (int tick = 0; tick < 30 * 3600; ++tick) {
        scheduler.begin_tick(scheduler.due() + 7ms);
    }
    CHECK(scheduler.due() == Instant{2h});
}

TEST_CASE("a short stall is made up for, and a suspension is not") {
    const auto [stall, ticks] = GENERATE(std::pair(Duration(210ms), 7), std::pair(Duration(1h), 1));
    server::TickScheduler scheduler(Instant{});
    int in_a_rush = 0;
    Tick missed{};
    for (; scheduler.due() <= Instant(stall); ++in_a_rush) {
        missed += scheduler.begin_tick(Instant(stall));
    }
    CHECK(in_a_rush == ticks);
    CHECK(in_a_rush + missed.count() == 1 + stall / Tick(1));
}

TEST_CASE("no flood, from one sender or from many unconnected, delays a player's packet") {
    net::Endpoint listener(net::Identity({}), {});
    const auto [hello, sealed] = hello_and_sealed_packet(listener);
    server::ReceiveQueue queue(listener.packet_filter());
    for (std::uint16_t port = 1; port <= 10'000; ++port) {
        queue.offer({{net::Address::v4({203, 0, 113, 1}, port), hello}, {}});
        queue.offer({{net::Address::v4({203, 0, 113, 2}, port), Bytes(30, 0x7f)}, {}});
        queue.offer({{net::Address::v4({203, 0, 113, 3}, 1), sealed}, {}});
    }
    // In the next period, so that it cannot share the loud sender's count by chance.
    CHECK(queue.offer({{net::Address::loopback(7), sealed}, Instant(100ms)}));
    const auto taken = queue.take();
    REQUIRE(taken.size() == server::ReceiveQueue::connected_rate_limit + 1 +
                                server::ReceiveQueue::unconnected_per_tick);
    CHECK(taken[server::ReceiveQueue::connected_rate_limit].datagram.address ==
          net::Address::loopback(7));
    CHECK(queue.dropped() > 29'000);
}

TEST_CASE("hosting, leaving and hosting again works on one port", "[threads]") {
    server::HostingOptions options = test::on_loopback();
    for (int round = 0; round < 3; ++round) {
        std::optional hosting = test::host(options);
        options.listen = hosting->listen_address();
        CHECK_THAT(server::Hosting::start(options, net::Identity({})).error().message,
                   mentions("in use"));
        CHECK(hosting->shareable_addresses().empty());
        client::Link link(net::Identity({1}), host_port_of(hosting->own_address()), {"Ada"});
        REQUIRE(test::pump_until(link, client::Stage::Joined));
        const auto left = std::async(std::launch::async, [&] { hosting.reset(); });
        REQUIRE(test::eventually([&] {
            link.pump();
            return link.client()->interruption().has_value();
        }));
        left.wait();
        CHECK(link.client()->interruption()->reason == protocol::DisconnectReason::ServerStopped);
    }
}

TEST_CASE("a match goes on while its result waits for the disk, whose failure is reported",
          "[threads]") {
    std::promise<void> disk;
    server::HostingOptions options = test::on_loopback();
    options.config.settings.bots = 6;
    options.config.start_at_once = true;
    options.matches = 2;
    options.on_outcome = [slow = disk.get_future().share()](const protocol::Outcome&,
                                                            const server::MatchFacts&) -> Status {
        slow.wait();
        return fail("the disk is full");
    };
    server::Hosting hosting = test::host(options);
    client::Link link(net::Identity({1}), host_port_of(hosting.own_address()), {"Ada"});
    const auto end_match = [](server::Server& server) {
        return server.administer(protocol::EndMatch{});
    };
    CHECK(test::eventually([&] {
        link.pump();
        const client::InterpolatedView* const view = link.client()->interpolated();
        if ((view != nullptr && view->now > client::MatchTime(200ms)) ||
            link.client()->room().phase == protocol::Phase::Finished) {
            static_cast<void>(hosting.run(end_match));
        }
        return hosting.stopped();
    }));
    disk.set_value();
    hosting.finish();
    CHECK(hosting.take_failures().size() == 2);
    CHECK_FALSE(hosting.run(end_match));
}

TEST_CASE("an idle server wakes for a query, and counts invalid datagrams", "[threads]") {
    server::HostingOptions options = test::on_loopback();
    options.config.settings.bots = 3;
    const server::Hosting hosting = test::host(options);
    net::UdpSocket::open(net::Address::loopback(0))
        ->send(std::array{net::Datagram{hosting.own_address(), Bytes(9)}});
    CHECK(test::eventually([&] { return hosting.dropped_unread() == 1; }));
    const Instant deadline = read_clock() + 30s;
    const auto report = client::query_server(host_port_of(hosting.own_address()),
                                             [&] { return read_clock() > deadline; });
    REQUIRE(report);
    CHECK(report->details.players.size() == 3);
}

TEST_CASE("a link that is destroyed gives up its place at once", "[threads]") {
    server::Hosting hosting = test::host(test::on_loopback());
    std::optional<client::Link> link;
    link.emplace(net::Identity({1}), net::HostPort{"localhost", hosting.own_address().port},
                 protocol::Hello{"Ada"});
    REQUIRE(test::pump_until(*link, client::Stage::Joined));
    link.reset();
    const auto is_empty = [](server::Server& server) {
        return server.room().members.empty() ? Status{} : fail("not yet");
    };
    CHECK(test::eventually([&] { return hosting.run(is_empty).ok(); }, net::idle_timeout - 1s));
}
