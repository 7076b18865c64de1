#include "mazewars/protocol/snapshot.hpp"

#include "mazewars/rules/settings.hpp"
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

Point place_of(const Blip& blip, Tick /*now*/) {
    return centre_of(blip.cell);
}
Point place_of(const FalseWall& wall, Tick /*now*/) {
    return centre_of(wall.cell);
}
Point place_of(const Shot& shot, Tick now) {
    return position_at(shot, now);
}
Point place_of(const auto& thing, Tick /*now*/) {
    return thing.position;
}

/// Cuts one of `view`'s lists to `count`, keeping its order. A player keeps the nearest things, and
/// a spectator, who is nowhere, an even sample.
template <typename Item>
void thin(std::vector<Item>& items, std::size_t count, const View& view) {
    if (items.size() <= count) {
        return;
    }
    std::vector<std::pair<std::int64_t, std::size_t>> ranked;
    ranked.reserve(items.size());
    for (std::size_t place = 0; place < items.size(); ++place) {
        ranked.emplace_back(
            view.self ? length_squared(place_of(items[place], view.now) - view.self->body.position)
                      : static_cast<std::int64_t>(place * count % items.size()),
            place);
    }
    std::ranges::sort(ranked);
    ranked.resize(count);
    std::ranges::sort(ranked, {}, [](const auto& entry) { return entry.second; });
    for (std::size_t place = 0; place < count; ++place) {
        items[place] = items[ranked[place].second];
    }
    items.resize(count);
}

/// Drops a quarter of what matters least: blips, shots, a crowd of entities, then all else. Called
/// often enough, it leaves only the footsteps and a few entities, such as flags, which always fit.
void shed_load(View& view) {
    constexpr std::size_t few = 16;
    auto& [now, self, avatars, false_walls, shots, blips, footsteps, entities] = view;
    const auto shed = [&view](auto&... lists) { (thin(lists, lists.size() * 3 / 4, view), ...); };
    if (blips.size() > few) {
        shed(blips);
    } else if (shots.size() > few) {
        shed(shots);
    } else if (entities.size() > avatars.size() + few) {
        shed(entities);
    } else {
        shed(blips, shots, avatars, false_walls);
        thin(entities, std::max(few, entities.size() * 3 / 4), view);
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

std::optional<Bytes> SnapshotWriter::write(Snapshot snapshot) {
    View& view = snapshot.view;
    if (view.now < next_due_) {
        return std::nullopt;
    }
    view = quantized(std::move(view));
    thin(view.shots, max_listed, view);
    thin(view.blips, max_listed, view);
    while (!sent_.empty() &&
           snapshot.view.now - sent_.front().snapshot.view.now > max_baseline_age) {
        sent_.pop_front();
        acknowledged_ = false;
    }
    const Baseline* baseline = acknowledged_ ? &sent_.front() : nullptr;
    Bytes bytes = encode_snapshot(snapshot, baseline, match_);
    const bool plays = view.self && !view.self->out;
    while (bytes.size() > (plays ? max_snapshot_bytes : max_spectator_snapshot_bytes)) {
        shed_load(view);
        bytes = encode_snapshot(snapshot, baseline, match_);
    }
    next_due_ = view.now + Tick((bytes.size() + max_snapshot_bytes - 1) / max_snapshot_bytes);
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
