#include "mazewars/platform/typefaces.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/base/text.hpp"
#include "platform/glyphs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

namespace mazewars::platform {
namespace {

/// In the order of `ui::Face`.
constexpr std::array own_fonts{"Jura-Medium.otf", "Jura-Bold.otf", "JetBrainsMono-Regular.ttf",
                               "JetBrainsMono-Bold.ttf"};

constexpr int largest_em = 1000;
constexpr std::size_t longest_line_bytes = 2048;
constexpr std::size_t max_open_fonts = 64;
/// Of each of the cache's two generations.
constexpr std::size_t cache_bytes = 4 << 20;

std::size_t bytes_in(const std::optional<ui::Lettering>& line) {
    return line ? line->coverage.size() + line->colours.size() * sizeof(Pixel) : 0;
}

} // namespace

class Typefaces::Typesetter {
public:
    explicit Typesetter(const Path& folder) : started_(TTF_Init() == 0) {
        for (const char* name : own_fonts) {
            const auto face = static_cast<ui::Face>(files_.size());
            FontFile& file = files_.emplace_back(FontFile{folder / name});
            if (open_font(file, 16)) {
                continue;
            }
            const std::optional<FontFile> nearest = system().nearest(face);
            log::warning("{} cannot be read; {}", to_utf8(file.path),
                         nearest ? "using " + to_utf8(nearest->path)
                                 : "nor has the system any font, so install one to see text");
            file = nearest.value_or(file);
        }
    }
    ~Typesetter() {
        open_.clear();
        if (started_) {
            TTF_Quit();
        }
    }
    Typesetter(const Typesetter&) = delete;
    Typesetter& operator=(const Typesetter&) = delete;

    int width(std::string_view text, ui::Font style, int em) {
        std::optional<int>& width = find(text, style, em).width;
        if (!width) {
            width = 0;
            for (const TextRun& run : runs_of(text, style, em)) {
                *width += sized(run.font, em).width(run);
            }
        }
        return *width;
    }

    const ui::Lettering& lettering(std::string_view text, ui::Font style, int em) {
        Line& line = find(text, style, em);
        if (!line.lettering) {
            std::vector<ui::Lettering> pieces;
            for (const TextRun& run : runs_of(text, style, em)) {
                pieces.push_back(sized(run.font, em).draw(run));
            }
            line.lettering = joined(pieces);
            recent_bytes_ += bytes_in(line.lettering);
        }
        return *line.lettering;
    }

private:
    struct Line {
        std::optional<int> width;
        std::optional<ui::Lettering> lettering;
    };

    /// A line that is not used for a whole generation is forgotten.
    Line& find(std::string_view text, ui::Font style, int em) {
        key_.assign({static_cast<char>(style.face), static_cast<char>(style.direction),
                     static_cast<char>(em), static_cast<char>(em >> 8)})
            .append(text);
        if (const auto found = recent_.find(key_); found != recent_.end()) {
            return found->second;
        }
        if (open_.size() > max_open_fonts) {
            open_.clear();
        }
        auto kept = older_.extract(key_);
        if (recent_bytes_ > cache_bytes) {
            older_ = std::exchange(recent_, {});
            recent_bytes_ = 0;
        }
        Line& line = kept ? recent_.insert(std::move(kept)).position->second : recent_[key_];
        recent_bytes_ += 2 * sizeof line + key_.size() + bytes_in(line.lettering);
        return line;
    }

    const SystemFonts& system() { return system_ ? *system_ : system_.emplace(); }

    /// Good until the next `find`.
    SizedFont sized(std::size_t font, int em) {
        const auto [place, is_new] = open_.try_emplace({font, em});
        if (is_new) {
            place->second = open_font(files_[font], em);
        }
        return {place->second.get(), em, files_[font].colour};
    }

    std::optional<std::size_t> installed_font(char32_t point, bool colour, int em) {
        const std::optional<FontFile> file = system().covering(point, colour);
        if (!file) {
            return std::nullopt;
        }
        const auto font =
            static_cast<std::size_t>(std::ranges::find(files_, *file) - files_.begin());
        if (font == files_.size()) {
            files_.push_back(*file);
            // FreeType opens some kinds of colour font, such as COLRv1, but draws nothing of them.
            const TextRun sample{from_code_points({&point, 1})};
            if (colour && std::ranges::none_of(sized(font, em).draw(sample).colours,
                                               [](Pixel pixel) { return pixel >> 24 != 0; })) {
                blank_fonts_.push_back(font);
            }
        }
        return std::ranges::count(blank_fonts_, font) == 0 ? std::optional(font) : std::nullopt;
    }

    std::size_t font_for(std::string_view character, ui::Face face, int em) {
        const char32_t point = code_points(character).front();
        if (const auto font =
                is_emoji(character) ? installed_font(point, true, em) : std::nullopt) {
            return *font;
        }
        const auto own = static_cast<std::size_t>(face);
        for (const std::size_t font : {own, static_cast<std::size_t>(ui::Face::Mono)}) {
            if (TTF_Font* opened = sized(font, em).font;
                opened != nullptr && TTF_GlyphIsProvided32(opened, point) != 0) {
                return font;
            }
        }
        for (const bool colour : {false, true}) {
            if (const auto font = installed_font(point, colour, em)) {
                return *font;
            }
        }
        return own;
    }

    std::vector<TextRun> runs_of(std::string_view text, ui::Font style, int em) {
        return visual_runs(
            printable(text.substr(0, longest_line_bytes)), style.direction,
            [&](std::string_view character) { return font_for(character, style.face, em); });
    }

    bool started_;
    std::optional<SystemFonts> system_;
    /// A font's number is its place here: one for each `ui::Face`, then the fallbacks used so far.
    std::vector<FontFile> files_;
    std::vector<std::size_t> blank_fonts_;
    std::map<std::pair<std::size_t, int>, OwnedFont> open_;
    std::unordered_map<std::string, Line> recent_;
    std::unordered_map<std::string, Line> older_;
    std::size_t recent_bytes_ = 0;
    std::string key_;
};

Typefaces::Typefaces(const Path& folder) : typesetter_(std::make_unique<Typesetter>(folder)) {}
Typefaces::~Typefaces() = default;

void Typefaces::set_scale(float scale) {
    scale_ = scale;
}

int Typefaces::em_of(ui::Font font) const {
    return std::clamp(static_cast<int>(std::lround(font.size * scale_)), 1, largest_em);
}

float Typefaces::width(std::string_view text, ui::Font font) const {
    return static_cast<float>(typesetter_->width(text, font, em_of(font))) / scale_;
}

const ui::Lettering& Typefaces::lettering(std::string_view text, ui::Font font) const {
    return typesetter_->lettering(text, font, em_of(font));
}

} // namespace mazewars::platform
