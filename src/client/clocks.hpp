// **Clock synchronisation.** A client keeps two clocks, and steers both by the server's snapshots:
// one for interpolating the others, and one for issuing commands.
#pragma once

#include "mazewars/client/interpolated_view.hpp"

#include <deque>
#include <optional>

namespace mazewars::client {

/// Local time less the match's pauses. The other two run on it, so a pause is nothing to them.
class PausableClock {
public:
    void set_paused(bool paused, Instant now);

    [[nodiscard]] bool paused() const { return paused_at_.has_value(); }
    [[nodiscard]] Instant read(Instant now) const { return paused_at_.value_or(now) - skipped_; }

private:
    std::optional<Instant> paused_at_;
    Duration skipped_{};
};

/// The clock of an adaptive jitter buffer. It gives the moment at which the others are shown, with
/// the least delay that nine times in ten leaves a later snapshot to interpolate toward. It follows
/// drift, jitter and loss by one measure, namely how long each snapshot had to last: until the last
/// frame before the next one came.
class PlayoutClock {
public:
    /// Snapshots come here in order.
    void arrived(Tick tick, Instant now);

    /// Changes pace by at most a tenth, unless it is so far out that it must jump.
    MatchTime advance(Instant now);

private:
    /// Offsets are the local time less the match's.
    std::deque<MatchTime> needed_offsets_;
    MatchTime wanted_offset_{};
    MatchTime offset_{};
    std::optional<Tick> newest_;
    Instant last_arrival_;
    Instant last_advance_;
};

/// Issues 60 commands a second, a little more or fewer so that the server's CommandQueue gets
/// them just in time.
class CommandClock {
public:
    /// From each snapshot.
    void report_backlog(int backlog);

    /// How many commands have come due. Time lost in a stall is not made up.
    [[nodiscard]] int advance(Instant now);

    /// How far it is toward the next command, from 0 to 1.
    [[nodiscard]] double phase() const { return phase_; }

private:
    std::optional<Instant> last_advance_;
    double phase_ = 0;
    /// Running means.
    double backlog_ = 1;
    double backlog_jitter_ = 0;
};

} // namespace mazewars::client
