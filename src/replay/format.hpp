// The replay file, as docs/replays.md lays it out. It is independent of the wire format: a change
// here needs a new `format_version`, with the old one still read, and a fixture of its own.
#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/base/result.hpp"
#include "mazewars/replay/recorder.hpp"

#include <optional>

namespace mazewars::replay {

inline constexpr std::string_view file_signature = "mazewars-replay\n";

inline constexpr std::uint32_t format_version = 3;

/// Of every chunk but the last. It is the most that a crash loses and that a seek decodes.
inline constexpr std::size_t chunk_ticks = 60;
inline constexpr std::size_t max_chunks = 1 << 20;
static_assert(tuning::countdown + MatchRules::longest_match < Tick(max_chunks * chunk_ticks));
inline constexpr std::size_t max_chunk_bytes = 8 << 20;
inline constexpr std::size_t max_events_per_tick = 4096;
/// No tick in a file is further than this from the start of the match.
inline constexpr std::int64_t max_tick = 1 << 27;

struct FileHeader {
    std::chrono::sys_seconds recorded_at;
    Tick start{};
    std::uint32_t version = format_version;
};

/// Two sections, so that the scores can be followed without decoding the Views.
struct Chunk {
    std::size_t ticks = 0;
    ByteView events;
    ByteView views;
};

void put_header(Bytes& out, const FileHeader& header);
void put_chunk(Bytes& out, const Chunk& chunk);

/// Each takes its part off the front of `rest`. A chunk that is cut or damaged gives nothing.
Result<FileHeader> take_header(ByteView& rest);
[[nodiscard]] std::optional<Chunk> take_chunk(ByteView& rest);

/// What happened in one tick.
using TickEvents = std::vector<protocol::RoomEvent>;

/// `start` is the tick of the first.
[[nodiscard]] Bytes encode_events(std::vector<TickEvents> ticks, Tick start);
/// Fails with words for the player if a mode is named that this build lacks, else with none.
Result<std::vector<TickEvents>> decode_events(const Chunk& chunk, Tick start,
                                              std::uint32_t version);

/// A chunk's Views. Each is coded as its difference from the one before, and the first from an
/// empty one.
class ViewEncoder {
public:
    virtual ~ViewEncoder() = default;
    virtual void add(View view) = 0;
    [[nodiscard]] virtual Bytes finish() = 0;
};

[[nodiscard]] std::unique_ptr<ViewEncoder> make_view_encoder();
/// Always `chunk.ticks` of them: from where the bytes make no sense, they are empty.
[[nodiscard]] std::vector<View> decode_views(const Chunk& chunk, Tick start, std::uint32_t version);

} // namespace mazewars::replay
