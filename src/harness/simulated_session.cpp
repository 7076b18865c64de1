#include "mazewars/harness/simulated_session.hpp"

#include "mazewars/net/host_port.hpp"

#include <algorithm>

namespace mazewars::harness {
namespace {

/// From the ranges kept for documentation. No packet leaves the process.
constexpr net::Address server_address = net::Address::v4({192, 0, 2, 1}, net::default_port);

net::Address client_address(std::size_t place) {
    return net::Address::v4({198, 51, 100, static_cast<std::uint8_t>(place)},
                            static_cast<std::uint16_t>(40'000 + place));
}

} // namespace

net::Identity numbered_identity(std::uint64_t number) {
    Random random(number);
    net::Identity::Seed seed{};
    std::ranges::generate(seed, [&] { return static_cast<std::uint8_t>(random.next()); });
    return net::Identity(seed);
}

SimulatedSession::SimulatedSession(const server::Config& config,
                                   const net::LinkConditions& conditions, std::uint64_t seed)
    : server(config, numbered_identity(0)), conditions_(conditions), random_(seed) {}

SimulatedClient& SimulatedSession::add(protocol::Hello hello,
                                       const std::optional<net::Identity>& identity) {
    return guests.emplace_back(
        SimulatedClient{.client = {identity ? *identity : numbered_identity(random_.next()),
                                   {.server = {{server_address}},
                                    .hello = std::move(hello),
                                    .reconnect = reconnecting}},
                        .address = client_address(guests.size()),
                        .up = {conditions_, random_.next()},
                        .down = {conditions_, random_.next()},
                        .next_frame = now_ + Duration(random_.between(1, 16'000))});
}

void SimulatedSession::restart_server(const server::Config& config) {
    server = server::Server(config, numbered_identity(0));
}

void SimulatedSession::run_for(Duration duration) {
    const Instant end = now_ + duration;
    while (true) {
        const Instant next_tick = start_ + std::chrono::round<Duration>(ticks_ + Tick(1));
        // Clients interact only through the server, so between two ticks each can run by itself.
        const Instant until = std::min(next_tick, end);
        for (SimulatedClient& peer : guests) {
            for (; peer.next_frame <= until; peer.next_frame += peer.frame) {
                now_ = peer.next_frame;
                run_frame(peer);
            }
        }
        now_ = until;
        if (until < next_tick) {
            return;
        }
        ++ticks_;
        run_tick();
    }
}

bool SimulatedSession::run_until(const std::function<bool()>& done, Duration limit) {
    const Instant end = now_ + limit;
    while (!done()) {
        if (now_ >= end) {
            return false;
        }
        run_for(std::chrono::ceil<Duration>(Tick(1)));
    }
    return true;
}

void SimulatedSession::run_frame(SimulatedClient& peer) {
    if (peer.frozen) {
        return;
    }
    const auto own_clock = [&](Instant time) {
        return time - peer.slept + std::chrono::round<Duration>((time - start_) * peer.drift);
    };
    for (auto& [datagram, at] : peer.down.take(now_)) {
        if (std::exchange(datagram.address, server_address) == peer.address) {
            peer.client.receive(datagram, own_clock(now_));
        }
    }
    if (peer.bot && !peer.stalled) {
        peer.bot->steer(peer.client, own_clock(now_));
    }
    for (net::Datagram& datagram : peer.stalled ? peer.client.keep_alive(own_clock(now_))
                                                : peer.client.update(own_clock(now_))) {
        datagram.address = peer.address;
        peer.up.send(std::move(datagram), now_);
    }
    if (on_frame) {
        on_frame(peer);
    }
}

void SimulatedSession::run_tick() {
    if (suspended) {
        return;
    }
    std::vector<net::Arrival> arrivals;
    for (SimulatedClient& peer : guests) {
        std::ranges::move(peer.up.take(now_), std::back_inserter(arrivals));
    }
    std::ranges::stable_sort(arrivals, {}, &net::Arrival::at);

    const auto began = std::chrono::steady_clock::now();
    for (const auto& [datagram, at] : arrivals) {
        server.receive(datagram, at);
    }
    server::TickOutput output = server.tick(now_);
    tick_cost = std::chrono::steady_clock::now() - began;

    if (on_tick) {
        on_tick(output);
    }
    for (net::Datagram& datagram : output.datagrams) {
        const auto peer = std::ranges::find(guests, datagram.address, &SimulatedClient::address);
        if (peer != guests.end()) {
            peer->down.send(std::move(datagram), now_);
        }
    }
}

} // namespace mazewars::harness
