#pragma once

#include "mazewars/base/random.hpp"
#include "mazewars/base/time.hpp"
#include "mazewars/net/arrival.hpp"

#include <map>
#include <optional>
#include <vector>

namespace mazewars::net {

struct LinkConditions {
    /// One way.
    Duration delay{};
    /// Each datagram takes up to this much more or less than `delay`, which reorders them.
    Duration jitter{};
    /// Probabilities from 0 to 1. A loss of 1 is an outage.
    double loss = 0;
    double duplicates = 0;
    /// The bottleneck's bandwidth, or 0 for no limit. Each datagram's IP and UDP headers count.
    int bytes_per_second = 0;
    /// How much sending the bottleneck's drop-tail queue holds. Seconds of it are bufferbloat.
    Duration queue = 500ms;
    /// A datagram with more payload is dropped, and its sender is not told. 0 for no limit.
    std::size_t largest_datagram = 0;
};

/// A network emulator for one direction, on the caller's clock. The same seed and calls give the
/// same results. Datagrams pass through unchanged, so the caller decides what `address` means.
class SimulatedLink {
public:
    /// The most datagrams in flight. Any more are dropped.
    static constexpr std::size_t capacity = 65'536;

    SimulatedLink(const LinkConditions& conditions, std::uint64_t seed)
        : conditions_(conditions), random_(seed) {}

    /// Applies to what is sent from now on.
    void set_conditions(const LinkConditions& conditions) { conditions_ = conditions; }

    /// What is sent from now on waits in the queue until `end`, as while a radio changes cells.
    void stall_until(Instant end) { stall_end_ = end; }
    /// What is sent from now until `end` is lost. A link has one direction, so this is a one-way
    /// cut.
    void cut_until(Instant end) { cut_end_ = end; }

    void send(Datagram datagram, Instant now);
    /// What has arrived by `now`, earliest first.
    [[nodiscard]] std::vector<Arrival> take(Instant now);
    [[nodiscard]] std::optional<Instant> next_arrival() const;

private:
    bool happens(double probability);
    void schedule(Datagram datagram, Instant departure);

    LinkConditions conditions_;
    Random random_;
    Instant bottleneck_free_{};
    Instant stall_end_{};
    Instant cut_end_{};
    std::multimap<Instant, Datagram> in_flight_;
};

} // namespace mazewars::net
