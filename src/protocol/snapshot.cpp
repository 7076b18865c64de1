#include "mazewars/protocol/snapshot.hpp"

#include "mazewars/rules/scoring.hpp"
#include "protocol/match_number.hpp"
#include "protocol/view_delta.hpp"

#include <algorithm>

namespace mazewars::protocol {
namespace {

/// Over three months, so that the commands of a match can be counted in 29 bits.
constexpr std::int64_t last_tick = 1 << 28;
static_assert(MatchRules::longest_match < Tick(last_tick));

std::uint32_t ack_of(const Baseline& baseline) {
    return static_cast<std::uint32_t>(baseline.snapshot.view.now.count()) %
           (1U << SnapshotReader::ack_bits);
}

/// Drops the farthest quarter of `items`, and keeps the order of the rest.
template <typename Item, typename Place>
void thin(std::vector<Item>& items, Point centre, Place place) {
    const auto distance = [&](const Item& item) { return length_squared(place(item) - centre); };
    for (std::size_t excess = (items.size() + 3) / 4; excess > 0; --excess) {
        items.erase(std::ranges::max_element(items, {}, distance));
    }
}

/// Blips matter least and players most.
void drop_farthest(View& view) {
    constexpr std::size_t few = 16;
    const Point centre = view.self ? view.self->body.position : Point{};
    if (view.blips.size() > few) {
        thin(view.blips, centre, [](const Blip& blip) { return centre_of(blip.cell); });
        return;
    }
    thin(view.shots, centre, [&](const Shot& shot) { return position_at(shot, view.now); });
    if (view.shots.size() < few) {
        thin(view.avatars, centre, [](const Avatar& avatar) { return avatar.position; });
        thin(view.false_walls, centre, [](const FalseWall& wall) { return centre_of(wall.cell); });
    }
}

/// `baseline` is null for a whole snapshot.
Bytes encode_snapshot(Snapshot& snapshot, const Baseline* baseline, std::uint8_t match) {
    BitWriter stream;
    code_is_match(stream, match);
    std::int64_t tick = snapshot.view.now.count();
    if (code_if(stream, baseline != nullptr)) {
        std::uint32_t ack = ack_of(*baseline);
        stream.bits(ack, SnapshotReader::ack_bits);
        auto skipped = static_cast<std::uint32_t>(tick - baseline->snapshot.view.now.count() - 1);
        code_small(stream, skipped, 1);
        code_changes(stream, snapshot, *baseline);
    } else {
        code_range(stream, tick, -tuning::countdown.count(), last_tick);
        code_changes(stream, snapshot, {});
    }
    return stream.finish();
}

} // namespace

Bytes SnapshotWriter::write(Snapshot snapshot) {
    snapshot.view = quantized(std::move(snapshot.view));
    while (!sent_.empty() &&
           snapshot.view.now - sent_.front().snapshot.view.now > max_baseline_age) {
        sent_.pop_front();
        acknowledged_ = false;
    }
    const Baseline* baseline = acknowledged_ ? &sent_.front() : nullptr;
    Bytes bytes = encode_snapshot(snapshot, baseline, match_);
    while (bytes.size() > max_snapshot_bytes) {
        drop_farthest(snapshot.view);
        bytes = encode_snapshot(snapshot, baseline, match_);
    }
    const Baseline none;
    sent_.push_back(make_baseline(std::move(snapshot), baseline != nullptr ? *baseline : none));
    return bytes;
}

void SnapshotWriter::acknowledge(std::uint32_t ack) {
    const auto found = std::ranges::find(sent_, ack, ack_of);
    if (found != sent_.end()) {
        sent_.erase(sent_.begin(), found);
        acknowledged_ = true;
    }
}

SnapshotReader::Verdict SnapshotReader::read(ByteView bytes) {
    BitReader stream(bytes);
    if (!code_is_match(stream, match_)) {
        return Verdict::Stale;
    }
    const Baseline none;
    const Baseline* baseline = &none;
    std::int64_t tick = 0;
    if (code_if(stream, false)) {
        std::uint32_t ack = 0;
        stream.bits(ack, ack_bits);
        std::uint32_t skipped = 0;
        code_small(stream, skipped, 1);
        const auto found = std::ranges::find(received_, ack, ack_of);
        if (found == received_.end()) {
            return stream.ok() ? Verdict::Stale : Verdict::Malformed;
        }
        baseline = &*found;
        tick = baseline->snapshot.view.now.count() + 1 + skipped;
        stream.require(skipped < max_baseline_age.count() && tick <= last_tick);
    } else {
        code_range(stream, tick, -tuning::countdown.count(), last_tick);
    }
    Snapshot snapshot{.view = {.now = Tick(tick)}};
    if (stream.ok() && !received_.empty() && snapshot.view.now <= newest()->view.now) {
        return Verdict::Stale;
    }
    code_changes(stream, snapshot, *baseline);
    if (!stream.finish()) {
        return Verdict::Malformed;
    }
    received_.push_back(make_baseline(std::move(snapshot), *baseline));
    while (Tick(tick) - received_.front().snapshot.view.now > max_baseline_age) {
        received_.pop_front();
    }
    return Verdict::Fresh;
}

const Snapshot* SnapshotReader::newest() const {
    return received_.empty() ? nullptr : &received_.back().snapshot;
}

std::optional<std::uint32_t> SnapshotReader::ack() const {
    return received_.empty() ? std::nullopt : std::optional(ack_of(received_.back()));
}

} // namespace mazewars::protocol
