#include "platform/system_fonts.hpp"

#include "mazewars/base/text.hpp"

#include <algorithm>
#include <array>

namespace mazewars::platform {
namespace {

/// The planes that hold living scripts, symbols and ideographs.
constexpr char32_t past_scripts = 0x30000;
/// Asking about this many code points takes about as long as opening the font.
constexpr char32_t block_size = 0x2000;

std::vector<Path> font_folders() {
    std::vector<Path> folders{"/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts",
                              "/Library/Fonts"};
    for (const auto& [variable, below] : {std::pair{"HOME", ".local/share/fonts"},
                                          {"HOME", ".fonts"},
                                          {"HOME", "Library/Fonts"},
                                          {"WINDIR", "Fonts"},
                                          {"LOCALAPPDATA", "Microsoft/Windows/Fonts"}}) {
        if (const char* base = SDL_getenv(variable)) {
            folders.push_back(path_from(base) / below);
        }
    }
    return folders;
}

/// Lower is tried sooner: fonts known to cover much, then plain upright ones, then the rest.
/// Nothing for a file that is no outline font.
std::optional<int> preference_for(const Path& file) {
    const std::string name = fold_case(to_utf8(file.filename()));
    const auto has = [&name](const char* part) { return name.find(part) != name.npos; };
    if (!(name.ends_with(".ttf") || name.ends_with(".otf") || name.ends_with(".ttc")) ||
        std::ranges::any_of(std::array{"coloremoji", "color emoji", "lastresort"}, has)) {
        return std::nullopt;
    }
    constexpr std::array broad{"dejavusans.ttf", "segoeui.ttf",       "notosanscjk-regular",
                               "msyh.ttc",       "yugothr.ttc",       "malgun.ttf",
                               "nirmala.tt",     "seguisym.ttf",      "pingfang",
                               "arial unicode",  "droidsansfallback", "wqy-"};
    const auto place = static_cast<int>(std::ranges::find_if(broad, has) - broad.begin());
    const bool styled = std::ranges::any_of(
        std::array{"bold", "italic", "oblique", "light", "thin", "black", "medium", "condensed"},
        has);
    return place + (has("sans") || place < std::ssize(broad) ? 0 : 1) + (styled ? 2 : 0);
}

std::vector<Path> installed_fonts() {
    std::vector<std::pair<int, Path>> found;
    for (const Path& folder : font_folders()) {
        std::error_code trouble;
        using Walk = std::filesystem::recursive_directory_iterator;
        for (Walk walk(folder, std::filesystem::directory_options::skip_permission_denied, trouble);
             !trouble && walk != Walk{}; walk.increment(trouble)) {
            if (const std::optional<int> preference = preference_for(walk->path())) {
                found.emplace_back(*preference, walk->path());
            }
        }
    }
    std::ranges::sort(found);
    found.resize(std::min(found.size(), SystemFonts::max_fonts));
    std::vector<Path> files;
    files.reserve(found.size());
    for (auto& [preference, file] : found) {
        files.push_back(std::move(file));
    }
    return files;
}

std::vector<bool> coverage_of(const Path& file, char32_t first) {
    std::vector<bool> covered(block_size);
    const OwnedFont font(TTF_OpenFont(to_utf8(file).c_str(), 16));
    for (char32_t offset = 0; font && offset < block_size; ++offset) {
        covered[offset] = TTF_GlyphIsProvided32(font.get(), first + offset) != 0;
    }
    return covered;
}

} // namespace

std::optional<std::size_t> SystemFonts::covering(char32_t point) {
    if (!files_) {
        files_ = installed_fonts();
    }
    if (point >= past_scripts) {
        return std::nullopt;
    }
    const char32_t offset = point % block_size;
    std::vector<std::vector<bool>>& block = coverage_[point - offset];
    for (std::size_t number = 0; number < files_->size(); ++number) {
        if (number == block.size()) {
            block.push_back(coverage_of(file(number), point - offset));
        }
        if (block[number][offset]) {
            return number;
        }
    }
    return std::nullopt;
}

} // namespace mazewars::platform
