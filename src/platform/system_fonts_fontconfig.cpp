#ifndef _WIN32

#include "platform/sdl.hpp"
#include "platform/system_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <array>

namespace mazewars::platform {
namespace {

using OwnedFontSet = Owned<FcFontSet, FcFontSetDestroy>;

/// In the order of `ui::Face`.
constexpr std::array face_patterns{"Jura,sans-serif:medium", "Jura,sans-serif:bold",
                                   "JetBrains Mono,monospace:regular",
                                   "JetBrains Mono,monospace:bold"};

/// The fonts in the order that suits `name`, without those that add no character to the ones
/// before them.
OwnedFontSet sorted_for(FcConfig* config, const char* name) {
    const Owned<FcPattern, FcPatternDestroy> pattern(
        FcNameParse(reinterpret_cast<const FcChar8*>(name)));
    FcConfigSubstitute(config, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result = FcResultNoMatch;
    return OwnedFontSet(FcFontSort(config, pattern.get(), FcTrue, nullptr, &result));
}

bool font_is(const FcPattern* font, const char* property) {
    FcBool value = FcFalse;
    FcPatternGetBool(font, property, 0, &value);
    return value != FcFalse;
}

std::optional<FontFile> first_covering(const FcFontSet* fonts, char32_t point, bool colour) {
    for (int place = 0; fonts != nullptr && place < fonts->nfont; ++place) {
        const FcPattern* font = fonts->fonts[place];
        FcCharSet* characters = nullptr;
        FcChar8* file = nullptr;
        if (font_is(font, FC_COLOR) == colour && (colour || font_is(font, FC_OUTLINE)) &&
            FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, point) != FcFalse &&
            FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch) {
            FontFile found{.path = reinterpret_cast<const char*>(file), .colour = colour};
            FcPatternGetInteger(font, FC_INDEX, 0, &found.index);
            return found;
        }
    }
    return std::nullopt;
}

} // namespace

struct SystemFonts::Catalogue {
    Owned<FcConfig, FcConfigDestroy> config{FcInitLoadConfigAndFonts()};
    OwnedFontSet plain = sorted_for(config.get(), "sans-serif:color=false");
    OwnedFontSet coloured = sorted_for(config.get(), "emoji:color=true");
};

SystemFonts::SystemFonts() : catalogue_(std::make_unique<Catalogue>()) {}
SystemFonts::~SystemFonts() = default;

std::optional<FontFile> SystemFonts::nearest(ui::Face face) const {
    const char* name = face_patterns.at(static_cast<std::size_t>(face));
    return first_covering(sorted_for(catalogue_->config.get(), name).get(), U'a', false);
}

std::optional<FontFile> SystemFonts::covering(char32_t point, bool colour) const {
    return first_covering((colour ? catalogue_->coloured : catalogue_->plain).get(), point, colour);
}

} // namespace mazewars::platform

#endif
