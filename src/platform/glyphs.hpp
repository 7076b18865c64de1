// Measuring and rasterising one run of text, through SDL2_ttf.
#pragma once

#include "platform/sdl.hpp"
#include "platform/system_fonts.hpp"
#include "platform/text_runs.hpp"

#include <SDL_ttf.h>

#include <span>

namespace mazewars::platform {

using OwnedFont = Owned<TTF_Font, TTF_CloseFont>;

/// Null if it cannot be read.
[[nodiscard]] OwnedFont open_font(const FontFile& file, int em);

/// A font that is open at a size. One with colours may have pictures of only one size, and is
/// scaled as it is drawn.
struct SizedFont {
    /// If it is null, text has no width and draws nothing.
    TTF_Font* font = nullptr;
    int em = 0;
    bool colour = false;

    [[nodiscard]] int width(const TextRun& run) const;
    [[nodiscard]] ui::Lettering draw(const TextRun& run) const;
};

/// Side by side, on one baseline.
[[nodiscard]] ui::Lettering joined(std::span<const ui::Lettering> pieces);

} // namespace mazewars::platform
