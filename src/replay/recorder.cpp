#include "mazewars/replay/recorder.hpp"

#include "replay/format.hpp"

#include <algorithm>
#include <iterator>

namespace mazewars::replay {

Bytes Recorder::add(RecordedTick frame) {
    Bytes out;
    while (!frames_.empty() && frames_.back().view.now + Tick(1) < frame.view.now) {
        View held = frames_.back().view;
        ++held.now;
        add_tick(std::move(held), out);
    }
    if (frames_.empty() || frames_.back().view.now < frame.view.now) {
        add_tick(std::move(frame.view), out);
    }
    std::move(frame.events.begin(), frame.events.end(), std::back_inserter(frames_.back().events));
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
    if (frames_.size() == chunk_ticks) {
        flush(out);
    }
    frames_.push_back({.view = std::move(view)});
}

void Recorder::flush(Bytes& out) {
    if (frames_.empty()) {
        return;
    }
    const Tick start = frames_.front().view.now;
    if (!std::exchange(begun_, true)) {
        put_header(out, {recorded_at_, start});
    }
    std::vector<TickEvents> events;
    std::vector<View> views;
    for (RecordedTick& frame : frames_) {
        events.push_back(std::move(frame.events));
        views.push_back(std::move(frame.view));
    }
    put_chunk(out, {frames_.size(), encode_events(std::move(events), start),
                    encode_views(std::move(views))});
    frames_.clear();
}

} // namespace mazewars::replay
