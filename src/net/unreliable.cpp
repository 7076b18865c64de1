#include "net/unreliable.hpp"

namespace mazewars::net {
namespace {

constexpr std::size_t max_queued_bytes = std::size_t{64} * 1024;
constexpr std::size_t max_queued_messages = 1024;
constexpr std::size_t max_partials = 8;
constexpr Duration partial_lifetime = 1s;

constexpr std::size_t fragments_in(std::size_t bytes) {
    return (bytes + segment_bytes - 1) / segment_bytes;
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
        if (writer.fits(UnreliableMessage{message})) {
            writer.add(UnreliableMessage{message});
            continue;
        }
        const auto count = static_cast<std::uint8_t>(fragments_in(message.size()));
        for (std::uint8_t index = 0; index < count; ++index) {
            const ByteView rest = message.subspan(index * segment_bytes);
            writer.add(Fragment{next_group_, index, count,
                                rest.first(std::min(rest.size(), segment_bytes))});
        }
        ++next_group_;
    }
    queued_.clear();
    queued_bytes_ = 0;
}

bool Reassembler::accept(const Fragment& fragment, Instant now, std::vector<Message>& messages) {
    if (fragment.index >= fragment.count ||
        fragment.index * segment_bytes + fragment.tail.size() > max_unreliable_bytes ||
        fragment.count > fragments_in(max_unreliable_bytes) ||
        fragment.tail.size() > segment_bytes) {
        return false;
    }
    std::erase_if(partials_,
                  [&](const Partial& partial) { return now - partial.started > partial_lifetime; });
    auto partial = std::find_if(partials_.begin(), partials_.end(), [&](const Partial& other) {
        return other.group == fragment.group;
    });
    if (partial == partials_.end()) {
        if (partials_.size() == max_partials) {
            partials_.erase(partials_.begin());
        }
        partial = partials_.insert(partials_.end(), {.group = fragment.group, .started = now});
        partial->fragments.resize(fragment.count);
    }
    auto& fragments = partial->fragments;
    if (fragments.size() != fragment.count) {
        return false;
    }
    fragments[fragment.index].emplace(fragment.tail.begin(), fragment.tail.end());
    if (std::find(fragments.begin(), fragments.end(), std::nullopt) == fragments.end()) {
        Bytes& whole = messages.emplace_back(Message{{}, Delivery::Unreliable}).bytes;
        for (const auto& part : fragments) {
            whole.insert(whole.end(), part->begin(), part->end());
        }
        partials_.erase(partial);
    }
    return true;
}

} // namespace mazewars::net
