#include "mazewars/platform/typefaces.hpp"

#include "mazewars/base/text.hpp"
#include "platform/typesetter.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <unordered_map>
#include <utility>

namespace mazewars::platform {
namespace {

constexpr int largest_em = 1000;
constexpr std::size_t longest_line_bytes = 2048;
/// Of each of the cache's two generations.
constexpr std::size_t cache_bytes = 4 << 20;

std::size_t bytes_in(const std::optional<ui::Lettering>& line) {
    return line ? line->coverage.size() + line->colours.size() * sizeof(Pixel) : 0;
}

std::string shown_of(std::string_view text) {
    return printable(text.substr(0, longest_line_bytes));
}

} // namespace

class Typefaces::LineCache {
public:
    explicit LineCache(const Path& folder) : typesetter_(make_typesetter(folder)) {}

    int width(std::string_view text, ui::Font style, int em) {
        std::optional<int>& width = find(text, style, em).width;
        if (!width) {
            width = typesetter_->width(shown_of(text), style, em);
        }
        return *width;
    }

    const ui::Lettering& lettering(std::string_view text, ui::Font style, int em) {
        Line& line = find(text, style, em);
        if (!line.lettering) {
            line.lettering = typesetter_->draw(shown_of(text), style, em);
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
        auto kept = older_.extract(key_);
        if (recent_bytes_ > cache_bytes) {
            older_ = std::exchange(recent_, {});
            recent_bytes_ = 0;
        }
        Line& line = kept ? recent_.insert(std::move(kept)).position->second : recent_[key_];
        recent_bytes_ += 2 * sizeof line + key_.size() + bytes_in(line.lettering);
        return line;
    }

    std::unique_ptr<Typesetter> typesetter_;
    std::unordered_map<std::string, Line> recent_;
    std::unordered_map<std::string, Line> older_;
    std::size_t recent_bytes_ = 0;
    std::string key_;
};

Typefaces::Typefaces(const Path& folder) : lines_(std::make_unique<LineCache>(folder)) {}
Typefaces::~Typefaces() = default;

void Typefaces::set_scale(float scale) {
    scale_ = scale;
}

int Typefaces::em_of(ui::Font font) const {
    return std::clamp(static_cast<int>(std::lround(font.size * scale_)), 1, largest_em);
}

float Typefaces::width(std::string_view text, ui::Font font) const {
    return static_cast<float>(lines_->width(text, font, em_of(font))) / scale_;
}

const ui::Lettering& Typefaces::lettering(std::string_view text, ui::Font font) const {
    return lines_->lettering(text, font, em_of(font));
}

} // namespace mazewars::platform
