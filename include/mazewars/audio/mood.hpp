#pragma once

#include <cstdint>

namespace mazewars::audio {

/// What the music should play. The last four are one piece, each with more layers than the last.
enum class Mood : std::uint8_t { Silent, Menu, Opening, Contest, Closing, MatchPoint };

} // namespace mazewars::audio
