// Every parser, as something that takes any bytes and must neither crash nor hang.
#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/base/time.hpp"
#include "mazewars/rules/mode_spec.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <string>
#include <vector>

namespace mazewars::fuzz {

struct Target {
    std::string name;
    /// True if the input was accepted and acted on, as every seed must be.
    std::function<bool(ByteView)> run;
    std::function<std::vector<Bytes>()> seeds;
};

[[nodiscard]] std::vector<Target> file_targets();
[[nodiscard]] std::vector<Target> hostile_client_targets();
[[nodiscard]] std::vector<Target> hostile_server_targets();
[[nodiscard]] std::vector<Target> internet_targets();
[[nodiscard]] std::vector<Target> stored_targets();
[[nodiscard]] std::vector<Target> transport_targets();
[[nodiscard]] std::vector<Target> typed_text_targets();
[[nodiscard]] std::vector<Target> window_targets();

[[nodiscard]] inline std::vector<Target> all_targets() {
    std::vector<Target> targets;
    for (const std::vector<Target>& some :
         {file_targets(), hostile_client_targets(), hostile_server_targets(), internet_targets(),
          stored_targets(), transport_targets(), typed_text_targets(), window_targets()}) {
        targets.insert(targets.end(), some.begin(), some.end());
    }
    return targets;
}

/// Seeds that are given as text.
[[nodiscard]] inline auto texts(std::vector<std::string> all) {
    return [all = std::move(all)] {
        std::vector<Bytes> seeds;
        seeds.reserve(all.size());
        for (const std::string& text : all) {
            seeds.emplace_back(text.begin(), text.end());
        }
        return seeds;
    };
}

[[nodiscard]] inline std::vector<Bytes> for_each_mode(const std::function<Bytes(ModeId)>& seed) {
    std::vector<Bytes> seeds;
    seeds.reserve(mode_names.size());
    for (std::size_t mode = 0; mode < mode_names.size(); ++mode) {
        seeds.push_back(seed(static_cast<ModeId>(mode)));
    }
    return seeds;
}

/// An input that stands for a series: each piece is a byte for the target to interpret, two bytes
/// of length, and that many bytes.
struct Piece {
    std::uint8_t mode = 0;
    Bytes bytes;
};

[[nodiscard]] inline std::vector<Piece> pieces_of(ByteView input) {
    constexpr std::size_t most = 64;
    std::vector<Piece> pieces;
    while (input.size() >= 3 && pieces.size() < most) {
        const std::size_t size = std::min<std::size_t>(input[1] | input[2] << 8, input.size() - 3);
        const ByteView bytes = input.subspan(3, size);
        pieces.push_back({input[0], {bytes.begin(), bytes.end()}});
        input = input.subspan(3 + size);
    }
    return pieces;
}

[[nodiscard]] inline Bytes series(const std::vector<Piece>& pieces) {
    Bytes input;
    for (const auto& [mode, bytes] : pieces) {
        input.push_back(mode);
        input.push_back(static_cast<std::uint8_t>(bytes.size()));
        input.push_back(static_cast<std::uint8_t>(bytes.size() >> 8));
        input.insert(input.end(), bytes.begin(), bytes.end());
    }
    return input;
}

/// A broken promise is a finding, like a crash.
inline void insist(bool promise_kept) {
    if (!promise_kept) {
        std::abort();
    }
}

} // namespace mazewars::fuzz
