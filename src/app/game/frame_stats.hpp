#pragma once

#include "mazewars/base/time.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mazewars::app {

/// The frame rate in matches, for `--stats`. A frame's time runs from one showing to the next.
class FrameStats {
public:
    struct Figures {
        std::int64_t frames = 0;
        double seconds = 0;
        double fps_mean = 0;
        /// The fewest frames in any of the consecutive whole seconds; the mean if there was none.
        double fps_lowest = 0;
        double frame_ms_p99 = 0;
    };

    void note_frame(Instant shown, bool in_match);

    [[nodiscard]] Figures figures() const;
    [[nodiscard]] std::string to_json() const;

private:
    /// Times are counted in steps of this, so that memory stays the same however long the game
    /// runs.
    static constexpr Duration step = 50us;
    static constexpr Duration longest_counted = 1s;

    std::optional<Instant> last_;
    Duration total_{};
    Duration longest_{};
    std::int64_t frames_ = 0;
    int in_this_second_ = 0;
    std::optional<int> fewest_in_a_second_;
    std::vector<std::uint32_t> counts_ = std::vector<std::uint32_t>(longest_counted / step + 1);
};

} // namespace mazewars::app
