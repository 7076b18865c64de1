#pragma once

#include "mazewars/hud/match_display.hpp"
#include "support/block_fonts.hpp"

#include <set>

namespace mazewars::test {

/// Notes each line that is painted, such as the name tags that a draw list never holds.
class WatchedFonts : public BlockFonts {
public:
    [[nodiscard]] const ui::Lettering& lettering(std::string_view text,
                                                 ui::Font font) const override {
        painted.emplace(text);
        return BlockFonts::lettering(text, font);
    }

    mutable std::multiset<std::string> painted;
};

/// A MatchDisplay over a Room and a View that a test lays out, 10 s into a match.
struct HudStage {
    /// Each member's id is their place in `names`.
    HudStage(Maze maze, const std::vector<std::string>& names, const MatchRules& rules = {})
        : room{.level = {std::move(maze)}, .match_rules = rules} {
        for (const std::string& name : names) {
            room.members.push_back(
                {.id = static_cast<PlayerId>(room.members.size()), .name = name});
        }
    }

    /// One frame. It takes the `events`, and adds to `cues`.
    void show(Duration elapsed = 20ms) {
        clock += elapsed;
        display.show(shown, std::exchange(events, {}), subject, clock);
        std::ranges::copy(display.sounds(), std::back_inserter(cues));
    }

    /// Frames in which the match's clock runs too.
    void play(Duration duration = 20ms) {
        for (; duration > 0s; duration -= 20ms) {
            shown.now += 20ms;
            shown.view.now = std::chrono::floor<Tick>(shown.now);
            show();
        }
    }

    /// These three are of the last frame that was shown.
    [[nodiscard]] ui::DrawList drawn(const hud::Overlays& overlays = {}) const {
        ui::DrawList list(fonts);
        list.start(size, scale);
        display.draw(list, overlays);
        return list;
    }
    [[nodiscard]] std::string text() const { return text_of(drawn()); }
    Image painted(const hud::Overlays& overlays = {}) const {
        Image image =
            Image::filled(static_cast<int>(size.x * scale), static_cast<int>(size.y * scale));
        fonts.painted.clear();
        ui::paint(drawn(overlays), image.canvas());
        return image;
    }

    [[nodiscard]] std::ptrdiff_t times_heard(audio::Sound sound) const {
        return std::ranges::count(cues, sound, &audio::Cue::sound);
    }

    protocol::Room room;
    profile::Settings settings;
    client::InterpolatedView shown{.now = 10s};
    std::vector<protocol::RoomEvent> events;
    std::optional<PlayerId> subject = PlayerId{0};
    std::vector<audio::Cue> cues;

    ui::Vec size = ui::smallest_window;
    float scale = 1;
    Instant clock{1h};
    WatchedFonts fonts;
    hud::MatchDisplay display{room, settings};
};

} // namespace mazewars::test
