#pragma once

#include "mazewars/net/packet_filter.hpp"
#include "mazewars/net/simulated_link.hpp"
#include "net/dialer.hpp"

#include <deque>
#include <functional>

namespace mazewars::test {

inline constexpr net::ProtocolId test_protocol = 7;
inline constexpr net::Address server_address = net::Address::v4({192, 0, 2, 1}, 34254);

/// 25% loss, 25% duplicates and a round trip of 300 ± 100 ms.
inline constexpr net::LinkConditions bad_link{150ms, 50ms, 0.25, 0.25};
inline constexpr net::LinkConditions outage{.loss = 1};

inline net::Identity identity_number(int number) {
    return net::Identity(
        {static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(number >> 8)});
}

inline Bytes noise(std::size_t size, std::uint64_t seed = 1) {
    Random random(seed);
    Bytes bytes(size);
    for (std::uint8_t& byte : bytes) {
        byte = static_cast<std::uint8_t>(random.next());
    }
    return bytes;
}

/// An Endpoint at 30 Hz and its clients at 60 Hz, all behind one NAT address, on a virtual clock.
class Network {
public:
    static constexpr Duration frame = 16'667us;

    struct SimulatedClient {
        net::Dialer dialer;
        net::Address address;
        net::SimulatedLink up;
        net::SimulatedLink down;
        std::vector<net::Message> inbox;
        /// A stalled program reads and sends nothing.
        bool stalled = false;

        void set_link(const net::LinkConditions& conditions) {
            up.set_conditions(conditions);
            down.set_conditions(conditions);
        }
    };

    explicit Network(const net::EndpointConfig& config = {test_protocol})
        : listener(identity_number(0), config) {}

    SimulatedClient& dial(const net::LinkConditions& link = {},
                          net::ConnectOptions options = {{server_address}},
                          net::ProtocolId protocol = test_protocol) {
        const int number = static_cast<int>(clients.size()) + 1;
        return clients.emplace_back(SimulatedClient{
            net::Dialer(identity_number(number), protocol, std::move(options)),
            net::Address::v4({198, 51, 100, 9}, static_cast<std::uint16_t>(40'000 + number)),
            net::SimulatedLink(link, seed + 2 * number),
            net::SimulatedLink(link, seed + 2 * number + 1)});
    }

    /// Dials, and runs until the listener has opened the connection: `last_id()`.
    SimulatedClient& connect(const net::LinkConditions& link = {}) {
        SimulatedClient& client = dial(link);
        run_until([&, before = opened.size()] { return opened.size() > before; });
        return client;
    }

    [[nodiscard]] net::ConnectionHandle last_id() const { return opened.at(opened.size() - 1).id; }

    void step() {
        now += frame;
        for (SimulatedClient& client : clients) {
            if (!client.stalled) {
                step_client(client);
            }
        }
        if (++frames_ % 2 == 0) {
            tick();
        }
    }

    void run_for(Duration time) {
        run_until([] { return false; }, time);
    }

    bool run_until(const std::function<bool()>& done, Duration limit = 30s) {
        for (const Instant end = now + limit; !done() && now < end;) {
            step();
        }
        return done();
    }

    std::uint64_t seed = 0;
    Instant now{1h};
    net::Endpoint listener;
    std::deque<SimulatedClient> clients;
    std::vector<net::Opened> opened;
    std::vector<net::Received> received;
    std::vector<net::Closed> closed;
    /// Called before each flush.
    std::function<void()> on_tick = [] {};
    std::function<void(SimulatedClient&)> on_frame = [](SimulatedClient&) {};
    /// Called with each datagram as it is sent. Its `address` is the client's in both directions.
    std::function<void(const net::Datagram&)> tap_up = [](const net::Datagram&) {};
    std::function<void(const net::Datagram&)> tap_down = [](const net::Datagram&) {};

private:
    void step_client(SimulatedClient& client) const {
        for (auto& [datagram, at] : client.down.take(now)) {
            client.dialer.receive({server_address, datagram.bytes}, at);
        }
        for (net::Message& message : client.dialer.poll_messages()) {
            client.inbox.push_back(std::move(message));
        }
        on_frame(client);
        for (net::Datagram& datagram : client.dialer.flush(now)) {
            if (std::exchange(datagram.address, client.address) == server_address) {
                datagram.local = server_address;
                tap_up(datagram);
                client.up.send(std::move(datagram), now);
            }
        }
    }

    void tick() {
        for (SimulatedClient& client : clients) {
            for (const auto& [datagram, at] : client.up.take(now)) {
                listener.receive(datagram, at);
            }
        }
        for (net::Event& event : listener.poll_events()) {
            std::visit([&](auto& any) { note(std::move(any)); }, event);
        }
        on_tick();
        for (const net::Datagram& datagram : listener.flush(now)) {
            tap_down(datagram);
            for (SimulatedClient& client : clients) {
                if (client.address == datagram.address) {
                    client.down.send(datagram, now);
                }
            }
        }
    }

    void note(const net::Opened& event) { opened.push_back(event); }
    void note(net::Received event) { received.push_back(std::move(event)); }
    void note(net::Closed event) { closed.push_back(std::move(event)); }

    int frames_ = 0;
};

} // namespace mazewars::test
