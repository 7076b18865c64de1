#pragma once

#include "mazewars/hud/match_display.hpp"
#include "mazewars/replay/playback.hpp"

namespace mazewars::screens {

/// A recorded match, shown as a live one is. What fades does so on the replay's own clock, so it
/// slows and pauses with the match.
struct ReplayDisplay {
    /// `settings` outlives it.
    ReplayDisplay(replay::Playback recording, const profile::Settings& settings)
        : playback(std::move(recording)), display(playback.room(), settings) {}

    [[nodiscard]] const replay::ReplayInfo& summary() const { return playback.summary(); }

    /// What is skipped leaves no trace on the display.
    void jump_to(client::MatchTime time) {
        playback.go_to(tick_at(time));
        display.forget();
    }

    /// Through the eyes of `subject`, or else from above. Gives what has happened since last time.
    std::vector<protocol::RoomEvent> play_to(client::MatchTime time,
                                             std::optional<PlayerId> subject) {
        std::vector<protocol::RoomEvent> events = playback.go_to(tick_at(time));
        const protocol::Room& room = playback.room();
        display.show(client::interpolate(playback.view(), playback.next_view(), time,
                                         room.level.maze, room.match_rules.mode),
                     events, subject, Instant{1h + std::chrono::round<Duration>(time)});
        return events;
    }

    replay::Playback playback;
    hud::MatchDisplay display;

private:
    /// Rounding must not keep the last tick from being reached.
    [[nodiscard]] Tick tick_at(client::MatchTime time) const {
        return time >= summary().end ? summary().end : std::chrono::floor<Tick>(time);
    }
};

} // namespace mazewars::screens
