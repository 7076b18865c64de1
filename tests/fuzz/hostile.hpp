// The hostile server and the hostile replay, for the targets that also put them in a window.
#pragma once

#include "fuzz/targets.hpp"
#include "mazewars/client/client.hpp"

namespace mazewars::fuzz {

/// Sends each piece of `input` to a real client as a message, and calls `look` after each. True if
/// the client came to see a match and found nothing malformed.
bool play_hostile_server(ByteView input, const std::function<void(client::Client&, Instant)>& look);
[[nodiscard]] std::vector<Bytes> hostile_server_seeds();

/// The replay of a match among bots, with pickups, that is ended after `length`.
[[nodiscard]] Bytes recorded_match(ModeId mode, Tick length);

/// Pairs of pieces become chunks with right checksums, which a fuzzer would never find.
[[nodiscard]] Bytes replay_from_chunks(ByteView input);
[[nodiscard]] std::vector<Bytes> replay_chunk_seeds();

} // namespace mazewars::fuzz
