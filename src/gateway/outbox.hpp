#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/base/time.hpp"

#include <deque>
#include <optional>

namespace mazewars::gateway {

/// One guest's datagrams, until their socket can take them. TCP would deliver every snapshot
/// however late, and keep the fresh ones waiting behind; so a new datagram pushes out those
/// that have waited too long, and the transport above sees the loss that it would see in UDP.
class Outbox {
public:
    /// Under two ticks.
    static constexpr Duration max_wait = 60ms;
    static constexpr std::size_t capacity = 256;

    void push(Bytes datagram, Instant now) {
        while (waiting_.size() >= capacity ||
               (!empty() && now - waiting_.front().since > max_wait)) {
            waiting_.pop_front();
        }
        waiting_.push_back({std::move(datagram), now});
    }

    [[nodiscard]] std::optional<Bytes> pop() {
        if (waiting_.empty()) {
            return std::nullopt;
        }
        Bytes datagram = std::move(waiting_.front().datagram);
        waiting_.pop_front();
        return datagram;
    }

    [[nodiscard]] bool empty() const { return waiting_.empty(); }

private:
    struct Waiting {
        Bytes datagram;
        Instant since;
    };

    std::deque<Waiting> waiting_;
};

} // namespace mazewars::gateway
