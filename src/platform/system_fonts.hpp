#pragma once

#include "mazewars/base/files.hpp"
#include "platform/sdl.hpp"

#include <SDL_ttf.h>

#include <map>
#include <optional>
#include <vector>

namespace mazewars::platform {

using OwnedFont = Owned<TTF_Font, TTF_CloseFont>;

/// The fonts that are installed, as a last resort for each character. Each is read once for a
/// block of code points, and only when those before it have failed: the first emoji in chat is a
/// short wait, and no text can make it search again and again.
class SystemFonts {
public:
    static constexpr std::size_t max_fonts = 256;

    /// The number of the first font that has `point`.
    [[nodiscard]] std::optional<std::size_t> covering(char32_t point);
    [[nodiscard]] const Path& file(std::size_t number) const { return files_->at(number); }

private:
    std::optional<std::vector<Path>> files_;
    /// By a block's first code point, then by the fonts read so far, then by the place in the
    /// block.
    std::map<char32_t, std::vector<std::vector<bool>>> coverage_;
};

} // namespace mazewars::platform
