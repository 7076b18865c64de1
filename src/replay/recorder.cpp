#include "mazewars/replay/recorder.hpp"

#include "replay/format.hpp"

#include <algorithm>
#include <iterator>

namespace mazewars::replay {

Recorder::Recorder(std::chrono::sys_seconds recorded_at) : recorded_at_(recorded_at) {}
Recorder::~Recorder() = default;
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;

Bytes Recorder::add(RecordedTick frame) {
    Bytes out;
    while (!events_.empty() && last_view_.now + Tick(1) < frame.view.now) {
        View held = last_view_;
        ++held.now;
        add_tick(std::move(held), out);
    }
    if (events_.empty() || last_view_.now < frame.view.now) {
        add_tick(std::move(frame.view), out);
    }
    std::move(frame.events.begin(), frame.events.end(), std::back_inserter(events_.back()));
    if (frame.last) {
        flush(out);
    }
    return out;
}

Bytes Recorder::finish() {
    Bytes out;
    flush(out);
    return out;
}

void Recorder::add_tick(View view, Bytes& out) {
    // A full chunk waits for the next tick, since its own last one may yet get more events.
    if (events_.size() == chunk_ticks) {
        flush(out);
    }
    if (events_.empty()) {
        views_ = make_view_encoder();
    }
    events_.emplace_back();
    last_view_ = std::move(view);
    views_->add(last_view_);
}

void Recorder::flush(Bytes& out) {
    if (events_.empty()) {
        return;
    }
    const std::size_t ticks = events_.size();
    const Tick start = last_view_.now - Tick(ticks - 1);
    if (!std::exchange(begun_, true)) {
        put_header(out, {recorded_at_, start});
    }
    put_chunk(out, {ticks, encode_events(std::exchange(events_, {}), start), views_->finish()});
}

} // namespace mazewars::replay
