#include "app/game/frame_pacer.hpp"
#include "app/game/frame_stats.hpp"
#include "support/catch.hpp"

namespace mazewars::app {
namespace {

/// The frames begun in ten seconds, when each takes `work` and each sleep runs a little over.
int frames_in_ten_seconds(Duration work, bool busy, FramePacer::Limits limits) {
    FramePacer pacer;
    const Instant start{1h};
    int frames = 0;
    for (Instant now = start; now < start + 10s; ++frames) {
        now = std::max(now + work, pacer.plan({now, work, busy}, limits).latest + 300us);
    }
    return frames;
}

TEST_CASE("busy frames keep to the display or the cap, though sleeps run over") {
    CHECK(frames_in_ten_seconds(5ms, true, {}) == Approx(600).margin(1));
    CHECK(frames_in_ten_seconds(5ms, true, {.cap = 144}) == Approx(1440).margin(1));
    CHECK(frames_in_ten_seconds(25ms, true, {}) == 400);
}

TEST_CASE("idle frames take a small share of the time, but never stop") {
    CHECK(frames_in_ten_seconds(3500us, false, {}) == Approx(200).margin(2));
    CHECK(frames_in_ten_seconds(100us, false, {}) == Approx(600).margin(1));
    CHECK(frames_in_ten_seconds(30ms, false, {}) == 100);
}

TEST_CASE("a stall is not made up for with a rush of frames") {
    FramePacer pacer;
    const Instant start{1h};
    static_cast<void>(pacer.plan({start, 1ms, true}, {.cap = 100}));
    CHECK(pacer.plan({start + 5s, 1ms, true}, {.cap = 100}).earliest == start + 5s + 10ms);
}

TEST_CASE("frame statistics count match time alone, and find the worst second") {
    FrameStats stats;
    Instant now{1h};
    const auto show = [&](int frames, Duration each, bool in_match) {
        for (int i = 0; i < frames; ++i) {
            stats.note_frame(now += each, in_match);
        }
    };
    CHECK(stats.figures().fps_mean == 0);
    show(5, 1s, false);
    show(201, 10ms, true);
    show(3, 1s, false);
    show(1, 1s, true);
    show(25, 40ms, true);
    show(200, 10ms, true);

    const FrameStats::Figures figures = stats.figures();
    CHECK(figures.frames == 425);
    CHECK(figures.seconds == Approx(5));
    CHECK(figures.fps_mean == Approx(85));
    CHECK(figures.fps_lowest == 25);
    CHECK(figures.frame_ms_p99 == Approx(40));

    show(1, 2500ms, true);
    CHECK(stats.figures().fps_lowest == 0);
}

} // namespace
} // namespace mazewars::app
