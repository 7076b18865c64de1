#pragma once

#include "audio/notation.hpp"

namespace mazewars::audio {

/// Null for silence.
[[nodiscard]] const Piece* piece_for(Mood mood);

} // namespace mazewars::audio
