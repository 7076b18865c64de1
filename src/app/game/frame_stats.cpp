#include "app/game/frame_stats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace mazewars::app {

void FrameStats::note_frame(Instant shown, bool in_match) {
    const std::optional<Instant> last =
        std::exchange(last_, in_match ? std::optional(shown) : std::nullopt);
    if (!last || !in_match) {
        return;
    }
    const Duration time = shown - *last;
    for (auto second = total_ / 1s; second < (total_ + time) / 1s; ++second) {
        fewest_in_a_second_ =
            std::min(fewest_in_a_second_.value_or(in_this_second_), in_this_second_);
        in_this_second_ = 0;
    }
    ++in_this_second_;
    ++frames_;
    total_ += time;
    longest_ = std::max(longest_, time);
    ++counts_[(std::min(time, longest_counted) + step - 1us) / step];
}

FrameStats::Figures FrameStats::figures() const {
    if (total_ <= 0s) {
        return {};
    }
    std::size_t steps = 0;
    for (std::int64_t within = counts_[0]; within * 100 < frames_ * 99;) {
        within += counts_[++steps];
    }
    const Duration p99 = steps + 1 == counts_.size() ? longest_ : step * static_cast<int>(steps);
    const double mean = static_cast<double>(frames_) / in_seconds(total_);
    return {frames_, in_seconds(total_), mean, fewest_in_a_second_ ? *fewest_in_a_second_ : mean,
            in_seconds(p99) * 1000};
}

std::string FrameStats::to_json() const {
    const Figures all = figures();
    return fmt::format(
        R"({{"frames":{},"seconds":{:.3f},"fps_mean":{:.2f},"fps_lowest":{:.2f},"frame_ms_p99":{:.2f}}})"
        "\n",
        all.frames, all.seconds, all.fps_mean, all.fps_lowest, all.frame_ms_p99);
}

} // namespace mazewars::app
