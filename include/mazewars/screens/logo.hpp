// The game's title and its icon, drawn at whatever size is needed.
#pragma once

#include "mazewars/ui/draw_list.hpp"

namespace mazewars::screens {

/// The title. Its glow is too slow to paint at every frame, so it is kept.
class Logo {
public:
    /// As tall as `rect`. To the left, it is the letters and not their glow that meet its edge.
    void draw(ui::DrawList& list, ui::Rect rect, ui::Align align);

private:
    std::shared_ptr<const Image> image_;
};

/// The eye that stands for the game, `side` pixels square.
[[nodiscard]] Image game_icon(const ui::Fonts& fonts, int side);

} // namespace mazewars::screens
