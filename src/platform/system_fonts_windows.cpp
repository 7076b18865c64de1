#ifdef _WIN32

#include "mazewars/base/text.hpp"
#include "platform/glyphs.hpp"
#include "platform/system_fonts.hpp"

#include <windows.h>

#include <algorithm>
#include <array>
#include <map>

namespace mazewars::platform {
namespace {

constexpr std::size_t max_fonts = 256;
/// The planes that hold living scripts, symbols and ideographs.
constexpr char32_t past_scripts = 0x30000;
/// Asking about this many code points takes about as long as opening the font.
constexpr char32_t block_size = 0x2000;

/// Windows's own interface fonts, as the registry begins their names. They are tried first.
constexpr auto interface_fonts = std::to_array<std::wstring_view>(
    {L"Segoe UI (", L"Segoe UI Emoji", L"Segoe UI Symbol", L"Microsoft YaHei &",
     L"Yu Gothic Regular", L"Malgun Gothic (", L"Nirmala UI", L"Leelawadee UI ("});

std::vector<FontFile> registered_fonts() {
    const char* windows = SDL_getenv("WINDIR");
    const Path folder = path_from(windows != nullptr ? windows : "") / "Fonts";
    std::multimap<std::ptrdiff_t, FontFile> ranked;
    for (const HKEY root : {HKEY_LOCAL_MACHINE, HKEY_CURRENT_USER}) {
        HKEY key = nullptr;
        if (RegOpenKeyExW(root, LR"(Software\Microsoft\Windows NT\CurrentVersion\Fonts)", 0,
                          KEY_READ, &key) != ERROR_SUCCESS) {
            continue;
        }
        for (DWORD place = 0;; ++place) {
            std::array<wchar_t, 1024> name{};
            std::array<wchar_t, 1024> file{};
            DWORD letters = name.size();
            DWORD bytes = sizeof file - sizeof(wchar_t);
            if (RegEnumValueW(key, place, name.data(), &letters, nullptr, nullptr,
                              reinterpret_cast<BYTE*>(file.data()), &bytes) != ERROR_SUCCESS) {
                break;
            }
            const std::wstring_view family = name.data();
            const auto known = std::ranges::find_if(interface_fonts, [&](std::wstring_view start) {
                return family.starts_with(start);
            });
            if (family.ends_with(L"Type)")) {
                ranked.emplace(known - interface_fonts.begin(),
                               FontFile{.path = folder / file.data(),
                                        .colour = family.find(L"Emoji") != family.npos});
            }
        }
        RegCloseKey(key);
    }
    std::vector<FontFile> fonts;
    for (auto& [rank, font] : ranked) {
        fonts.push_back(std::move(font));
    }
    fonts.resize(std::min(fonts.size(), max_fonts));
    return fonts;
}

std::vector<bool> coverage_of(const FontFile& file, char32_t first) {
    std::vector<bool> covered(block_size);
    const OwnedFont font = open_font(file, 16);
    for (char32_t offset = 0; font && offset < block_size; ++offset) {
        covered[offset] = TTF_GlyphIsProvided32(font.get(), first + offset) != 0;
    }
    return covered;
}

} // namespace

/// Each font is read once for a block of code points, and only when those before it have failed,
/// so that no text can make it search again and again.
struct SystemFonts::Catalogue {
    std::vector<FontFile> fonts = registered_fonts();
    /// By a font's place and a block's first code point.
    std::map<std::pair<std::size_t, char32_t>, std::vector<bool>> coverage;
};

SystemFonts::SystemFonts() : catalogue_(std::make_unique<Catalogue>()) {}
SystemFonts::~SystemFonts() = default;

std::optional<FontFile> SystemFonts::nearest(ui::Face /*face*/) const {
    return covering(U'a', false);
}

std::optional<FontFile> SystemFonts::covering(char32_t point, bool colour) const {
    const char32_t offset = point % block_size;
    for (std::size_t place = 0; point < past_scripts && place < catalogue_->fonts.size(); ++place) {
        const FontFile& font = catalogue_->fonts[place];
        if (font.colour != colour) {
            continue;
        }
        std::vector<bool>& block = catalogue_->coverage[{place, point - offset}];
        if (block.empty()) {
            block = coverage_of(font, point - offset);
        }
        if (block[offset]) {
            return font;
        }
    }
    return std::nullopt;
}

} // namespace mazewars::platform

#endif
