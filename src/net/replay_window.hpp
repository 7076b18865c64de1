#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>

namespace mazewars::net {

/// A sliding anti-replay window, as in IPsec: a bitmap of the packet counters received lately, so
/// that none is accepted twice. Its gaps also give the loss rate.
class ReplayWindow {
public:
    /// A packet this far behind the newest, or further, is rejected as if it were a replay.
    static constexpr std::uint64_t size = 1024;

    explicit ReplayWindow(std::uint64_t first = 0) : first_(first), next_(first) {}

    /// One past the highest counter seen.
    [[nodiscard]] std::uint64_t next() const { return next_; }

    [[nodiscard]] bool is_fresh(std::uint64_t counter) const {
        return counter >= next_ || (next_ - counter <= size && !seen_[counter % size]);
    }

    /// `counter` must be fresh, and its packet authentic.
    void mark(std::uint64_t counter) {
        for (; next_ <= counter; ++next_) {
            seen_[next_ % size] = false;
        }
        seen_[counter % size] = true;
    }

    /// The fraction of recent packets that are missing. The newest few are left out, since a gap
    /// there may only be reordering.
    [[nodiscard]] double loss() const {
        constexpr std::uint64_t reorder_margin = 8;
        constexpr std::uint64_t sample_size = 128;
        const std::uint64_t end = next_ - std::min(next_ - first_, reorder_margin);
        const std::uint64_t count = std::min(end - first_, sample_size);
        int missing = 0;
        for (std::uint64_t counter = end - count; counter < end; ++counter) {
            missing += seen_[counter % size] ? 0 : 1;
        }
        return count == 0 ? 0 : missing / static_cast<double>(count);
    }

private:
    std::uint64_t first_;
    std::uint64_t next_;
    std::bitset<size> seen_;
};

} // namespace mazewars::net
