#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>

namespace mazewars::net {

/// Which of the peer's recent packets have arrived, so that none is accepted twice.
class ReplayWindow {
public:
    /// Anything this far behind the newest packet counts as seen.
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

    /// The share of recent packets that are missing, but for the newest, which may only be late.
    [[nodiscard]] double loss() const {
        constexpr std::uint64_t maybe_late = 8;
        constexpr std::uint64_t recent = 128;
        const std::uint64_t end = next_ - std::min(next_ - first_, maybe_late);
        const std::uint64_t count = std::min(end - first_, recent);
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
