#pragma once

#include "mazewars/base/files.hpp"
#include "platform/sdl.hpp"

#include <SDL_ttf.h>

#include <optional>
#include <vector>

namespace mazewars::platform {

using OwnedFont = Owned<TTF_Font, TTF_CloseFont>;

/// The fonts that are installed, as a last resort for each character. Each is read at most once,
/// and only when those before it have failed, so no text can make it search again and again.
class SystemFonts {
public:
    static constexpr std::size_t max_fonts = 256;

    /// The number of the first font that has `point`.
    [[nodiscard]] std::optional<std::size_t> covering(char32_t point);
    [[nodiscard]] const Path& file(std::size_t number) const { return files_->at(number); }

private:
    std::optional<std::vector<Path>> files_;
    /// By code point, for the fonts read so far.
    std::vector<std::vector<bool>> coverage_;
};

} // namespace mazewars::platform
