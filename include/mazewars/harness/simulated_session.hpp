// The real Server and Clients, joined by simulated links on a virtual clock. The same seed and the
// same calls play the same game, as fast as the processor allows. For benchmarks and tests.
#pragma once

#include "mazewars/client/client.hpp"
#include "mazewars/harness/bot_player.hpp"
#include "mazewars/net/simulated_link.hpp"
#include "mazewars/server/server.hpp"

#include <deque>
#include <functional>

namespace mazewars::harness {

/// A client of a SimulatedSession, with its link. Its members may be changed at any time.
struct SimulatedClient {
    client::Client client;
    /// Changing it is what a NAT does. What is under way to the old one is lost.
    net::Address address;
    net::SimulatedLink up;
    net::SimulatedLink down;
    /// If present, it steers.
    std::optional<BotPlayer> bot;
    /// Between the client's updates.
    Duration frame = 16'667us;
    /// How much faster than the server's its clock runs: 0.01 gains 1%. Set it before it joins.
    double drift = 0;
    /// How far its clock is behind, as on Linux after a sleep.
    Duration slept{};
    /// Its program is not running: it has hung or crashed.
    bool frozen = false;
    /// Its main thread is not running, and only the connection is kept alive.
    bool stalled = false;
    Instant next_frame;

    void set_conditions(const net::LinkConditions& conditions) {
        up.set_conditions(conditions);
        down.set_conditions(conditions);
    }
};

/// A key that is the same whenever `number` is.
[[nodiscard]] net::Identity numbered_identity(std::uint64_t number);

class SimulatedSession {
public:
    /// `conditions` are those of each client's link at first, in each direction.
    explicit SimulatedSession(const server::Config& config,
                              const net::LinkConditions& conditions = {}, std::uint64_t seed = 1);

    /// Adds a client, which begins to connect from an address of its own. It lasts as long as the
    /// session. With no `identity` it gets a new one.
    SimulatedClient& add(protocol::Hello hello, const std::optional<net::Identity>& identity = {});

    /// Replaces the server with a new one that has the same key, and tells nobody.
    void restart_server(const server::Config& config);

    void run_for(Duration duration);
    /// Runs until `done`, which is asked after each tick. False if `limit` passed first.
    [[nodiscard]] bool run_until(const std::function<bool()>& done, Duration limit = 30s);

    [[nodiscard]] Instant now() const { return now_; }

    server::Server server;
    std::deque<SimulatedClient> guests;
    /// While set, the server neither reads nor ticks.
    bool suspended = false;
    /// `Joining::reconnect`, for the clients that are added from now on.
    bool reconnecting = false;
    /// These are called after each tick and each client's frame, if set.
    std::function<void(server::TickOutput&)> on_tick;
    std::function<void(SimulatedClient&)> on_frame;
    /// The real time that the server took over its last tick, receiving included.
    std::chrono::nanoseconds tick_cost{};

private:
    void run_frame(SimulatedClient& peer);
    void run_tick();

    net::LinkConditions conditions_;
    Random random_;
    Instant now_{1h};
    Instant start_ = now_;
    Tick ticks_{};
};

} // namespace mazewars::harness
