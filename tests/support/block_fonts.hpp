#pragma once

#include "mazewars/base/text.hpp"
#include "mazewars/ui/draw_list.hpp"

namespace mazewars::test {

/// Every code point is a solid block half an em wide, at one pixel to the unit.
class BlockFonts : public ui::Fonts {
public:
    [[nodiscard]] float width(std::string_view text, ui::Font font) const override {
        return static_cast<float>(code_points(text).size()) * font.size / 2;
    }

    [[nodiscard]] const ui::Lettering& lettering(std::string_view text,
                                                 ui::Font font) const override {
        const int across = static_cast<int>(width(text, font));
        const int down = static_cast<int>(font.size * 0.7F);
        last_ = {across, down, down,
                 std::vector<std::uint8_t>(static_cast<std::size_t>(across) * down, 255)};
        return last_;
    }

private:
    mutable ui::Lettering last_;
};

/// All the text in the list, with a space after each line.
inline std::string text_of(const ui::DrawList& list) {
    std::string all;
    for (const ui::DrawList::Item& item : list.items()) {
        if (const auto* line = std::get_if<ui::shapes::Text>(&item.shape)) {
            all += line->text + ' ';
        }
    }
    return all;
}

} // namespace mazewars::test
