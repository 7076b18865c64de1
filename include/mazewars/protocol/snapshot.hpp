// Snapshots, with **delta compression**: each View is encoded against a baseline, the last one that
// the client acked. A lost snapshot is never resent.
#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/rules/view.hpp"

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

namespace mazewars::protocol {

/// The most for a player, and the most that a spectator is sent a tick on average.
inline constexpr std::size_t max_snapshot_bytes = 1100;
/// The most in one snapshot for a spectator, which the transport then fragments.
inline constexpr std::size_t max_spectator_snapshot_bytes = 14 * max_snapshot_bytes;

/// How long both ends keep a snapshot as a baseline. With none, the next is sent whole.
inline constexpr Tick max_baseline_age{32};

struct Snapshot {
    static constexpr int max_backlog = 128;
    /// The most late commands that the server guesses. Beyond them the player is seen to stall.
    static constexpr int max_late = 6;

    View view;
    /// How many of this client's commands the server has applied in this match.
    std::int64_t applied = 0;
    /// Commands that were left waiting after the tick; or, negated, those that are late.
    int backlog = 0;

    friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

/// `view` as a client receives it. Others' positions are quantized to 1/128 of a cell and their
/// headings to 1/128 of a turn (avatars' to 1/1024 for a spectator). The own body is exact, but for
/// its heading, which the client knows better.
[[nodiscard]] View quantized(View view);

/// A snapshot that both ends hold, with the velocities from which they extrapolate the next
/// positions.
struct Baseline {
    Snapshot snapshot;
    /// Per tick. Parallel to `snapshot.view.avatars`, and to its entities.
    std::vector<Point> velocities;
    std::vector<Point> entity_velocities;
    Point own_velocity;
};

/// The server's end of one client's snapshots in one match.
class SnapshotWriter {
public:
    explicit SnapshotWriter(std::uint8_t match) : match_(match) {}

    /// Ticks must rise. Of a player's View that does not fit, the nearest things are sent. A
    /// spectator, or a player who is out, is sent everything, but nothing in the ticks after a
    /// large snapshot.
    [[nodiscard]] std::optional<Bytes> write(Snapshot snapshot);

    /// `ack` is what the client's reader gave. One for no recent snapshot is ignored.
    void acknowledge(std::uint32_t ack);

private:
    std::uint8_t match_;
    /// The oldest first. If `acknowledged_`, the client has that one.
    std::deque<Baseline> sent_;
    bool acknowledged_ = false;
    Tick next_due_ = Tick::min();
};

/// The client's end.
class SnapshotReader {
public:
    static constexpr int ack_bits = 10;

    enum class Verdict : std::uint8_t { Fresh, Stale, Malformed };

    explicit SnapshotReader(std::uint8_t match) : match_(match) {}

    /// A `Fresh` snapshot becomes `newest`. A `Stale` one was overtaken, or is of another match.
    [[nodiscard]] Verdict read(ByteView bytes);

    /// Null before the first.
    [[nodiscard]] const Snapshot* newest() const;
    /// The ack of `newest`, for `SnapshotWriter::acknowledge`.
    [[nodiscard]] std::optional<std::uint32_t> ack() const;

private:
    std::uint8_t match_;
    std::deque<Baseline> received_;
};

} // namespace mazewars::protocol
