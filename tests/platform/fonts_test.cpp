#include "mazewars/base/installation.hpp"
#include "mazewars/platform/typefaces.hpp"
#include "platform/text_runs.hpp"
#include "support/catch.hpp"

#include <algorithm>

namespace mazewars::platform {
namespace {

using Texts = std::vector<std::string>;

Texts from_the_left(std::string_view line, ui::Direction direction) {
    Texts texts;
    for (const TextRun& run : visual_runs(line, direction, [](std::string_view) { return 0U; })) {
        if (run.text != " ") {
            texts.push_back(run.text);
        }
    }
    return texts;
}

TEST_CASE("text is as wide as it was measured, at any scale and in fonts that are not the game's") {
    Typefaces fonts(resource_folder() / "fonts");
    const float scale = GENERATE(1.F, 2.7F);
    fonts.set_scale(scale);
    for (const char* text : {"Maze Wars", "Ελένη Жанна", "Ada שלום עולם 2", "☃ \xff", "gg 😀"}) {
        const float width = fonts.width(text, {});
        const ui::Lettering& line = fonts.lettering(text, {});
        CHECK(width * scale == Approx(line.width));
        CHECK(std::ranges::max(line.coverage) > 200);
    }
    // Two letters that neither of the game's fonts has would otherwise be the same empty box.
    const std::vector<std::uint8_t> shin = fonts.lettering("ש", {}).coverage;
    CHECK((shin != fonts.lettering("ל", {}).coverage));
}

TEST_CASE("the system's fonts stand in for the game's own") {
    const Typefaces fonts("no such folder");
    for (const ui::Face face : {ui::Face::Text, ui::Face::Bold, ui::Face::Mono}) {
        const std::vector<std::uint8_t> first = fonts.lettering("a", {face}).coverage;
        REQUIRE_FALSE(first.empty());
        CHECK((first != fonts.lettering("b", {face}).coverage));
    }
}

TEST_CASE("a number does not swap the halves of a right-to-left line") {
    const auto direction = GENERATE(ui::Direction::LeftToRight, ui::Direction::OfText);
    CHECK(from_the_left("אני צריך 2 דקות", direction) == Texts{"דקות", "2", "צריך", "אני"});
    CHECK(from_the_left("أحتاج 15 دقيقة", direction) == Texts{"دقيقة", "15", "أحتاج"});
}

TEST_CASE("the game's sentences run from the left, and a person's as their first letter does") {
    CHECK(from_the_left("דני hit משה", ui::Direction::LeftToRight) == Texts{"דני", " hit ", "משה"});
    CHECK(from_the_left("רוצה pizza עכשיו!", ui::Direction::OfText) ==
          Texts{"!", "עכשיו", "pizza", "רוצה"});
}

TEST_CASE("with no shaper, right-to-left text is reversed and joined beforehand") {
    CHECK(preshaped({"(אב)"}) == "(בא)");
    CHECK(preshaped({"بلا"}) == "\uFEFC\uFE91");
}

// The Windows build's FreeType reads no PNG, which is what Noto's emoji are.
#ifndef _WIN32
TEST_CASE("an emoji has its own colours, and the size of the text round it") {
    const Typefaces fonts(resource_folder() / "fonts");
    const float joined_width = fonts.width("👩‍🚀", {.size = 20});
    const ui::Lettering& face = fonts.lettering("😀", {.size = 20});
    const auto yellow = std::ranges::count_if(face.colours, [](Pixel pixel) {
        const Colour colour = Colour::of(pixel);
        return colour.a == 255 && colour.r > 200 && colour.g > 150 && colour.b < 120;
    });
    CHECK(yellow > 100);
    CHECK(face.height == 23);
    CHECK(joined_width == Approx(face.width));
    CHECK(fonts.lettering("© 2", {}).colours.empty());
}
#endif

} // namespace
} // namespace mazewars::platform
