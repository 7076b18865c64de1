#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/ui/fonts.hpp"

#include <array>
#include <memory>

namespace mazewars::platform {

/// In the order of `ui::Face`.
inline constexpr std::array own_fonts{"Jura-Medium.otf", "Jura-Bold.otf",
                                      "JetBrainsMono-Regular.ttf", "JetBrainsMono-Bold.ttf"};

/// Shapes and rasterises a line of printable text, in the game's own fonts and, for what they lack,
/// the system's. `em` and the results are in pixels. It keeps no lines: `Typefaces` does.
class Typesetter {
public:
    virtual ~Typesetter() = default;

    [[nodiscard]] virtual int width(std::string_view line, ui::Font style, int em) = 0;
    [[nodiscard]] virtual ui::Lettering draw(std::string_view line, ui::Font style, int em) = 0;
};

/// `folder` holds `own_fonts`.
[[nodiscard]] std::unique_ptr<Typesetter> make_typesetter(const Path& folder);

} // namespace mazewars::platform
