// What a client sends 60 times a second in a match: every command not yet known to be applied, so
// that redundancy covers packet loss with no retransmission.
#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/rules/command.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace mazewars::protocol {

/// A client with this many commands outstanding waits: its player stands still through an outage.
inline constexpr int max_batch_commands = 64;

struct CommandBatch {
    /// Acks the newest snapshot: see `SnapshotReader::ack`.
    std::optional<std::uint32_t> ack;
    /// The number of the first command, counting on from the first snapshot's `applied`.
    std::int64_t first = 0;
    std::vector<Command> commands;

    friend bool operator==(const CommandBatch&, const CommandBatch&) = default;
};

/// Numbers and times travel as their low bits. The server restores each to the nearest value to
/// these.
struct BatchContext {
    std::uint8_t match = 0;
    std::int64_t commands_received = 0;
    Tick now{};
};

[[nodiscard]] Bytes encode(CommandBatch batch, std::uint8_t match);

/// Nothing if it is malformed. A batch of another match comes out empty.
[[nodiscard]] std::optional<CommandBatch> decode_batch(ByteView bytes, const BatchContext& context);

} // namespace mazewars::protocol
