// What has just happened, in words that go by themselves.
#pragma once

#include "mazewars/hud/hud_frame.hpp"

#include <deque>
#include <string>

namespace mazewars::hud {

/// Who hit whom. In a crowd, the subject's own hits outlast the others.
class HitFeed {
public:
    static constexpr std::size_t most = 5;
    static constexpr Duration lasts = 5s;

    void take(const Hit& hit, const HudFrame& frame);
    /// From the bottom right corner of `room` upward, as many as fit.
    void draw(ui::DrawList& list, const HudFrame& frame, ui::Rect room) const;

private:
    struct Entry {
        Instant at;
        Hit hit;
        std::string shooter;
        std::string victim;
        bool own = false;
    };

    std::deque<Entry> entries_;
};

/// The turns that a match takes: the lead won or lost, one more step needed, time running out.
class Announcer {
public:
    static constexpr Duration lasts = 2500ms;

    void follow(const HudFrame& frame);
    void say(std::string text, bool good, Instant now);
    void draw(ui::DrawList& list, const HudFrame& frame, ui::Vec centre) const;

private:
    /// Whoever is ahead: a team, or in a match without teams a player.
    struct Leader {
        std::string name;
        bool own = false;
        /// What one more of would win, if anything.
        std::string_view needs_one;
    };

    [[nodiscard]] static std::optional<Leader> leader_in(const HudFrame& frame);

    std::optional<Leader> leader_;
    std::optional<client::MatchTime> time_left_;
    std::string text_;
    bool good_ = false;
    Instant said_;
};

} // namespace mazewars::hud
