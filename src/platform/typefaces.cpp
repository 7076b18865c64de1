#include "mazewars/platform/typefaces.hpp"

#include "mazewars/base/text.hpp"
#include "platform/system_fonts.hpp"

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

constexpr int small_em = 20;
constexpr int largest_em = 1000;
constexpr std::size_t longest_line_bytes = 2048;
constexpr std::size_t max_open_fonts = 64;
/// Of each of the cache's two generations.
constexpr std::size_t cache_bytes = 4 << 20;

/// A script whose letters change with their neighbours, so that the shaper must be told of it.
struct Script {
    char32_t first = 0;
    char32_t last = 0;
    std::string_view tag = "Latn";
    bool right_to_left = false;
};

constexpr Script plain_script;
constexpr auto shaped_scripts = std::to_array<Script>({
    {0x590, 0x5ff, "Hebr", true}, {0x600, 0x65f, "Arab", true}, {0x66a, 0x6ef, "Arab", true},
    {0x780, 0x7bf, "Thaa", true}, {0x900, 0x97f, "Deva"},       {0x980, 0x9ff, "Beng"},
    {0xa00, 0xa7f, "Guru"},       {0xa80, 0xaff, "Gujr"},       {0xb00, 0xb7f, "Orya"},
    {0xb80, 0xbff, "Taml"},       {0xc00, 0xc7f, "Telu"},       {0xc80, 0xcff, "Knda"},
    {0xd00, 0xd7f, "Mlym"},       {0xd80, 0xdff, "Sinh"},       {0xe00, 0xe7f, "Thai"},
    {0xe80, 0xeff, "Laoo"},       {0xf00, 0xfff, "Tibt"},       {0x1000, 0x109f, "Mymr"},
    {0x1780, 0x17ff, "Khmr"},
});

const Script& script_of(char32_t point) {
    const auto found = std::ranges::find_if(shaped_scripts, [point](const Script& script) {
        return point >= script.first && point <= script.last;
    });
    return found == shaped_scripts.end() ? plain_script : *found;
}

/// Text in one font and one script. Fonts are numbered with the game's own first.
struct Run {
    std::string text;
    std::size_t font = 0;
    const Script* script = &plain_script;
};

/// Lines read from the left; within one, each stretch of right-to-left runs is turned round.
void order_visually(std::vector<Run>& runs) {
    const auto backward = [](const Run& run) { return run.script->right_to_left; };
    for (auto from = runs.begin(); from != runs.end();) {
        from = std::find_if(from, runs.end(), backward);
        auto to = from;
        for (auto next = from;
             next != runs.end() && (backward(*next) || trimmed(next->text).empty()); ++next) {
            to = backward(*next) ? next + 1 : to;
        }
        std::reverse(from, to);
        from = to;
    }
}

} // namespace

class Typefaces::Typesetter {
public:
    explicit Typesetter(Path folder) : folder_(std::move(folder)), started_(TTF_Init() == 0) {}
    ~Typesetter() {
        open_.clear();
        if (started_) {
            TTF_Quit();
        }
    }
    Typesetter(const Typesetter&) = delete;
    Typesetter& operator=(const Typesetter&) = delete;

    [[nodiscard]] Path file(std::size_t font) const {
        return font < own_fonts.size() ? folder_ / own_fonts[font]
                                       : system_.file(font - own_fonts.size());
    }

    /// Null if it cannot be opened. Good until the next `find`.
    TTF_Font* sized(std::size_t font, int em) {
        const auto [place, is_new] = open_.try_emplace({font, em});
        if (is_new) {
            place->second.reset(TTF_OpenFont(to_utf8(file(font)).c_str(), em));
            if (place->second) {
                // Small letters are unevenly spaced unless they may stand between pixels.
                TTF_SetFontHinting(place->second.get(),
                                   em < small_em ? TTF_HINTING_LIGHT_SUBPIXEL : TTF_HINTING_LIGHT);
            }
        }
        return place->second.get();
    }

    int width(std::string_view text, ui::Face face, int em) {
        std::optional<int>& width = find(text, face, em).width;
        if (!width) {
            width = 0;
            for (const Run& run : runs_of(text, face, em)) {
                int across = 0;
                if (TTF_Font* font = ready_for(run, em)) {
                    TTF_SizeUTF8(font, run.text.c_str(), &across, nullptr);
                }
                *width += across;
            }
        }
        return *width;
    }

    const ui::Lettering& lettering(std::string_view text, ui::Face face, int em) {
        Line& line = find(text, face, em);
        if (!line.lettering) {
            line.lettering = set(runs_of(text, face, em), em);
            recent_bytes_ += line.lettering->coverage.size();
        }
        return *line.lettering;
    }

private:
    struct Line {
        std::optional<int> width;
        std::optional<ui::Lettering> lettering;
    };

    /// A line that is not used for a whole generation is forgotten.
    Line& find(std::string_view text, ui::Face face, int em) {
        key_.assign({static_cast<char>(face), static_cast<char>(em), static_cast<char>(em >> 8)})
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
        recent_bytes_ +=
            2 * sizeof line + key_.size() + (line.lettering ? line.lettering->coverage.size() : 0);
        return line;
    }

    std::size_t font_for(char32_t point, ui::Face face, int em) {
        const auto own = static_cast<std::size_t>(face);
        for (const std::size_t font : {own, static_cast<std::size_t>(ui::Face::Mono)}) {
            if (TTF_Font* opened = sized(font, em);
                opened != nullptr && TTF_GlyphIsProvided32(opened, point) != 0) {
                return font;
            }
        }
        const std::optional<std::size_t> installed = system_.covering(point);
        return installed ? own_fonts.size() + *installed : own;
    }

    /// A character's marks stay with it, in the font of its first code point.
    std::vector<Run> runs_of(std::string_view text, ui::Face face, int em) {
        const std::string line = printable(text.substr(0, longest_line_bytes));
        const std::vector<std::size_t> stops = character_boundaries(line);
        std::vector<Run> runs;
        for (std::size_t i = 1; i < stops.size(); ++i) {
            const std::string character = line.substr(stops[i - 1], stops[i] - stops[i - 1]);
            const char32_t point = code_points(character).front();
            const std::size_t font = font_for(point, face, em);
            const Script* script = &script_of(point);
            if (runs.empty() || runs.back().font != font ||
                runs.back().script->tag != script->tag) {
                runs.push_back({{}, font, script});
            }
            runs.back().text += character;
        }
        order_visually(runs);
        return runs;
    }

    TTF_Font* ready_for(const Run& run, int em) {
        TTF_Font* font = sized(run.font, em);
        if (font != nullptr) {
            // Both fail harmlessly where SDL2_ttf was built without a shaper.
            TTF_SetFontScriptName(font, std::string(run.script->tag).c_str());
            TTF_SetFontDirection(font,
                                 run.script->right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
        }
        return font;
    }

    ui::Lettering set(const std::vector<Run>& runs, int em) {
        std::vector<std::pair<OwnedSurface, int>> pieces;
        ui::Lettering line;
        int descent = 0;
        for (const Run& run : runs) {
            TTF_Font* font = ready_for(run, em);
            // A shaded surface's palette indices are the coverage itself.
            OwnedSurface piece(font == nullptr
                                   ? nullptr
                                   : TTF_RenderUTF8_Shaded(font, run.text.c_str(),
                                                           {255, 255, 255, 255}, {0, 0, 0, 255}));
            if (piece) {
                const int ascent = TTF_FontAscent(font);
                line.width += piece->w;
                line.baseline = std::max(line.baseline, ascent);
                descent = std::max(descent, piece->h - ascent);
                pieces.emplace_back(std::move(piece), ascent);
            }
        }
        line.height = line.baseline + descent;
        line.coverage.resize(static_cast<std::size_t>(line.width) * line.height);
        int left = 0;
        for (const auto& [piece, ascent] : pieces) {
            for (int y = 0; y < piece->h; ++y) {
                std::copy_n(
                    static_cast<const std::uint8_t*>(piece->pixels) + y * piece->pitch, piece->w,
                    line.coverage.data() + (line.baseline - ascent + y) * line.width + left);
            }
            left += piece->w;
        }
        return line;
    }

    Path folder_;
    bool started_;
    SystemFonts system_;
    std::map<std::pair<std::size_t, int>, OwnedFont> open_;
    std::unordered_map<std::string, Line> recent_;
    std::unordered_map<std::string, Line> older_;
    std::size_t recent_bytes_ = 0;
    std::string key_;
};

Typefaces::Typefaces(std::unique_ptr<Typesetter> typesetter) : typesetter_(std::move(typesetter)) {}
Typefaces::~Typefaces() = default;

Result<std::unique_ptr<Typefaces>> Typefaces::load(const Path& folder) {
    auto typesetter = std::make_unique<Typesetter>(folder);
    for (std::size_t font = 0; font < own_fonts.size(); ++font) {
        if (typesetter->sized(font, 16) == nullptr) {
            return fail("The font {} could not be read ({}). If the game came in an archive, "
                        "unpack all of it; otherwise install it again.",
                        to_utf8(typesetter->file(font)), TTF_GetError());
        }
    }
    return std::unique_ptr<Typefaces>(new Typefaces(std::move(typesetter)));
}

void Typefaces::set_scale(float scale) {
    scale_ = scale;
}

int Typefaces::em_of(ui::Font font) const {
    return std::clamp(static_cast<int>(std::lround(font.size * scale_)), 1, largest_em);
}

float Typefaces::width(std::string_view text, ui::Font font) const {
    return static_cast<float>(typesetter_->width(text, font.face, em_of(font))) / scale_;
}

const ui::Lettering& Typefaces::lettering(std::string_view text, ui::Font font) const {
    return typesetter_->lettering(text, font.face, em_of(font));
}

} // namespace mazewars::platform
