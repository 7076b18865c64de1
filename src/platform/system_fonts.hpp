#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/ui/fonts.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace mazewars::platform {

struct FontFile {
    Path path;
    /// FreeType's number for a face of a collection, or for a weight of a variable font.
    int index = 0;
    /// Its glyphs are pictures with colours of their own, as emoji are.
    bool colour = false;

    friend bool operator==(const FontFile&, const FontFile&) = default;
};

/// The installed fonts, as fontconfig lists them or, on Windows, the registry. Making one may take
/// a moment, so it waits until the game's own fonts have fallen short.
class SystemFonts {
public:
    SystemFonts();
    ~SystemFonts();
    SystemFonts(const SystemFonts&) = delete;
    SystemFonts& operator=(const SystemFonts&) = delete;

    /// The nearest to one of the game's own. Nothing only if the system has no font at all.
    [[nodiscard]] std::optional<FontFile> nearest(ui::Face face) const;

    /// The best font that has `point`, among those with colours or those without.
    [[nodiscard]] std::optional<FontFile> covering(char32_t point, bool colour) const;

private:
    struct Catalogue;
    std::unique_ptr<Catalogue> catalogue_;
};

} // namespace mazewars::platform
