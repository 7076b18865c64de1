#include "net/unreliable.hpp"

namespace mazewars::net {
namespace {

constexpr std::size_t max_queued_bytes = std::size_t{64} * 1024;
constexpr std::size_t max_queued_messages = 1024;
constexpr std::size_t max_partials = 8;
constexpr Duration partial_lifetime = 1s;

constexpr std::size_t shards_in(std::size_t bytes) {
    return (bytes + piece_bytes - 1) / piece_bytes;
}

} // namespace

bool UnreliableSender::queue(ByteView message) {
    if (message.size() > max_unreliable_bytes) {
        return false;
    }
    queued_.emplace_back(message.begin(), message.end());
    queued_bytes_ += message.size();
    while (queued_bytes_ > max_queued_bytes || queued_.size() > max_queued_messages) {
        queued_bytes_ -= queued_.front().size();
        queued_.pop_front();
    }
    return true;
}

void UnreliableSender::write(PacketWriter& writer) {
    for (const ByteView message : queued_) {
        if (message.size() <= max_unsplit_bytes) {
            writer.add(Whole{message});
            continue;
        }
        const auto count = static_cast<std::uint8_t>(shards_in(message.size()));
        for (std::uint8_t index = 0; index < count; ++index) {
            const ByteView rest = message.subspan(index * piece_bytes);
            writer.add(
                Shard{next_group_, index, count, rest.first(std::min(rest.size(), piece_bytes))});
        }
        ++next_group_;
    }
    queued_.clear();
    queued_bytes_ = 0;
}

bool ShardJoiner::accept(const Shard& shard, Instant now, std::vector<Message>& messages) {
    if (shard.index >= shard.count ||
        shard.index * piece_bytes + shard.tail.size() > max_unreliable_bytes ||
        shard.count > shards_in(max_unreliable_bytes) || shard.tail.size() > piece_bytes) {
        return false;
    }
    std::erase_if(partials_,
                  [&](const Partial& partial) { return now - partial.started > partial_lifetime; });
    auto partial = std::find_if(partials_.begin(), partials_.end(),
                                [&](const Partial& other) { return other.group == shard.group; });
    if (partial == partials_.end()) {
        if (partials_.size() == max_partials) {
            partials_.erase(partials_.begin());
        }
        partial = partials_.insert(partials_.end(), {.group = shard.group, .started = now});
        partial->shards.resize(shard.count);
    }
    auto& shards = partial->shards;
    if (shards.size() != shard.count) {
        return false;
    }
    shards[shard.index].emplace(shard.tail.begin(), shard.tail.end());
    if (std::find(shards.begin(), shards.end(), std::nullopt) == shards.end()) {
        Bytes& whole = messages.emplace_back(Message{{}, Delivery::Unreliable}).bytes;
        for (const auto& part : shards) {
            whole.insert(whole.end(), part->begin(), part->end());
        }
        partials_.erase(partial);
    }
    return true;
}

} // namespace mazewars::net
