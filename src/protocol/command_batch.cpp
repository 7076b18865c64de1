#include "mazewars/protocol/command_batch.hpp"

#include "mazewars/protocol/bits.hpp"
#include "mazewars/protocol/snapshot.hpp"
#include "protocol/match_number.hpp"

namespace mazewars::protocol {
namespace {

/// A command's number and its `seen_at` wrap, and can be restored within 17 s and 4 s either way. A
/// packet older than the first never gets this far, and the server limits a rewind whatever it is
/// told.
constexpr int number_bits = 11;
constexpr int moment_bits = 12;

template <typename Stream>
void code_low_bits(Stream& stream, std::int64_t& value, int count, std::int64_t reference) {
    auto low_bits = static_cast<std::uint32_t>(value);
    stream.bits(low_bits, count);
    value = widen(low_bits, count, reference);
}

bool same_keys(const Command& a, const Command& b) {
    return a.forward == b.forward && a.strafe == b.strafe && a.peek == b.peek &&
           a.ability == b.ability && a.fire == b.fire;
}

/// Each command is delta-encoded against the one before, and its turn against that one's turn.
template <typename Stream>
void code_command(Stream& stream, Command& command, const Command& before, int turning, Tick now) {
    if (code_if(stream, !same_keys(command, before))) {
        code_range(stream, command.forward, -Command::full, Command::full);
        code_range(stream, command.strafe, -Command::full, Command::full);
        code_range(stream, command.peek, -1, 1);
        code_flag(stream, command.ability);
        code_flag(stream, command.fire);
    } else if constexpr (Stream::reading) {
        command = before;
        command.seen_at.reset();
    }
    int turn = turn_between(before.heading, command.heading);
    if (code_if(stream, turn != turning)) {
        code_near(stream, turn, turning, 7, -Angle::turn / 2, Angle::turn / 2);
    } else {
        turn = turning;
    }
    command.heading = before.heading + Angle::units(turn);
    if (command.fire && code_if(stream, command.seen_at.has_value())) {
        std::int64_t moment = command.seen_at.value_or(Subtick{}).count();
        code_low_bits(stream, moment, moment_bits, Subtick(now).count());
        command.seen_at = Subtick(moment);
    }
}

template <typename Stream>
void code_batch(Stream& stream, CommandBatch& batch, const BatchContext& context) {
    if (code_if(stream, batch.ack.has_value())) {
        stream.bits(batch.ack ? *batch.ack : batch.ack.emplace(), SnapshotReader::ack_bits);
    }
    std::size_t count = batch.commands.size();
    code_near(stream, count, 0, 3, 0, max_batch_commands);
    batch.commands.resize(count);
    if (count == 0) {
        return;
    }
    code_low_bits(stream, batch.first, number_bits, context.commands_received);
    Command before{.heading = batch.commands.front().heading};
    code_range(stream, before.heading.raw, 0, Angle::turn - 1);
    int turning = 0;
    for (Command& command : batch.commands) {
        code_command(stream, command, before, turning, context.now);
        turning = turn_between(before.heading, command.heading);
        before = command;
    }
}

} // namespace

Bytes encode(CommandBatch batch, std::uint8_t match) {
    BitWriter stream;
    code_is_match(stream, match);
    code_batch(stream, batch, {});
    return stream.finish();
}

std::optional<CommandBatch> decode_batch(ByteView bytes, const BatchContext& context) {
    BitReader stream(bytes);
    const bool of_this_match = code_is_match(stream, context.match);
    CommandBatch batch;
    code_batch(stream, batch, context);
    if (!stream.finish()) {
        return std::nullopt;
    }
    return of_this_match ? batch : CommandBatch{};
}

} // namespace mazewars::protocol
