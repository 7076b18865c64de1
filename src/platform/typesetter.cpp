// The desktop's Typesetter, through SDL2_ttf.
#include "platform/typesetter.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/base/text.hpp"
#include "platform/glyphs.hpp"

#include <algorithm>
#include <map>

namespace mazewars::platform {
namespace {

constexpr std::size_t max_open_fonts = 64;

class TtfTypesetter : public Typesetter {
public:
    explicit TtfTypesetter(const Path& folder) : started_(TTF_Init() == 0) {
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
    ~TtfTypesetter() override {
        open_.clear();
        if (started_) {
            TTF_Quit();
        }
    }
    TtfTypesetter(const TtfTypesetter&) = delete;
    TtfTypesetter& operator=(const TtfTypesetter&) = delete;

    int width(std::string_view line, ui::Font style, int em) override {
        int width = 0;
        for (const TextRun& run : runs_of(line, style, em)) {
            width += sized(run.font, em).width(run);
        }
        return width;
    }

    ui::Lettering draw(std::string_view line, ui::Font style, int em) override {
        std::vector<ui::Lettering> pieces;
        for (const TextRun& run : runs_of(line, style, em)) {
            pieces.push_back(sized(run.font, em).draw(run));
        }
        return joined(pieces);
    }

private:
    const SystemFonts& system() { return system_ ? *system_ : system_.emplace(); }

    /// Good until the next `runs_of`.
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
        if (open_.size() > max_open_fonts) {
            open_.clear();
        }
        return visual_runs(text, style.direction, [&](std::string_view character) {
            return font_for(character, style.face, em);
        });
    }

    bool started_;
    std::optional<SystemFonts> system_;
    /// A font's number is its place here: one for each `ui::Face`, then the fallbacks used so far.
    std::vector<FontFile> files_;
    std::vector<std::size_t> blank_fonts_;
    std::map<std::pair<std::size_t, int>, OwnedFont> open_;
};

} // namespace

std::unique_ptr<Typesetter> make_typesetter(const Path& folder) {
    return std::make_unique<TtfTypesetter>(folder);
}

} // namespace mazewars::platform
