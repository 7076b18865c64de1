#include "server/command_queue.hpp"

#include <algorithm>

namespace mazewars::server {

void CommandQueue::receive(const protocol::CommandBatch& batch) {
    std::int64_t number = batch.first;
    for (const Command& command : batch.commands) {
        if (number++ == received() && std::ssize(waiting_) < protocol::max_batch_commands) {
            waiting_.push_back(command);
        }
    }
}

void CommandQueue::take(std::vector<Command>& due) {
    // A short queue is what evens out jitter, so only a long one is worked off.
    constexpr int jitter_margin = 4;
    const auto waiting = static_cast<int>(waiting_.size());
    const int extra =
        std::max(late_, std::clamp(waiting - steps_per_tick - jitter_margin, 0, steps_per_tick));
    const int count = std::min(waiting, steps_per_tick + std::min(extra, catch_up_));

    due.assign(waiting_.begin(), waiting_.begin() + count);
    waiting_.erase(waiting_.begin(), waiting_.begin() + count);
    for (const Command& command : due) {
        std::shift_left(latest_.begin(), latest_.end(), 1);
        latest_.back() = command;
    }
    applied_ += count;
    catch_up_ = std::min(catch_up_ + steps_per_tick - count, max_catch_up);
    late_ = std::clamp(late_ + steps_per_tick - count, 0, protocol::Snapshot::max_late);
    backlog_ = waiting - count - late_;
}

void CommandQueue::guess(std::vector<Command>& guessed) const {
    guessed.assign(latest_.end() - late_, latest_.end());
}

} // namespace mazewars::server
