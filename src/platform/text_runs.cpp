#include "platform/text_runs.hpp"

#include "mazewars/base/text.hpp"

#include <fribidi.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace mazewars::platform {
namespace {

/// A script whose letters change with their neighbours, so that the shaper must be told of it.
struct Script {
    char32_t first = 0;
    char32_t last = 0;
    const char* tag = nullptr;
};

constexpr auto shaped_scripts = std::to_array<Script>({
    {0x590, 0x5ff, "Hebr"},   {0x600, 0x6ff, "Arab"},   {0x700, 0x74f, "Syrc"},
    {0x750, 0x77f, "Arab"},   {0x780, 0x7bf, "Thaa"},   {0x900, 0x97f, "Deva"},
    {0x980, 0x9ff, "Beng"},   {0xa00, 0xa7f, "Guru"},   {0xa80, 0xaff, "Gujr"},
    {0xb00, 0xb7f, "Orya"},   {0xb80, 0xbff, "Taml"},   {0xc00, 0xc7f, "Telu"},
    {0xc80, 0xcff, "Knda"},   {0xd00, 0xd7f, "Mlym"},   {0xd80, 0xdff, "Sinh"},
    {0xe00, 0xe7f, "Thai"},   {0xe80, 0xeff, "Laoo"},   {0xf00, 0xfff, "Tibt"},
    {0x1000, 0x109f, "Mymr"}, {0x1780, 0x17ff, "Khmr"},
});

const char* script_of(char32_t point) {
    const auto found = std::ranges::find_if(shaped_scripts, [point](const Script& script) {
        return point >= script.first && point <= script.last;
    });
    return found == shaped_scripts.end() ? TextRun{}.script : found->tag;
}

/// The embedding level of each code point.
std::vector<FriBidiLevel> levels_of(const std::u32string& points, ui::Direction direction) {
    const std::vector<FriBidiChar> logical(points.begin(), points.end());
    std::vector<FriBidiLevel> levels(points.size());
    FriBidiParType base = direction == ui::Direction::OfText ? FRIBIDI_PAR_ON : FRIBIDI_PAR_LTR;
    // It fails only for want of memory, and the line then reads from the left.
    std::ignore = fribidi_log2vis(logical.data(), static_cast<FriBidiStrIndex>(logical.size()),
                                  &base, nullptr, nullptr, nullptr, levels.data());
    return levels;
}

/// Rule L2 of the algorithm, on runs: FriBidi applies it only to characters.
void reorder(std::vector<TextRun>& runs) {
    const auto deepest = std::ranges::max_element(runs, {}, &TextRun::level);
    for (int level = deepest == runs.end() ? 0 : deepest->level; level > 0; --level) {
        const auto within = [level](const TextRun& run) { return run.level >= level; };
        for (auto from = runs.begin(); from != runs.end();) {
            from = std::find_if(from, runs.end(), within);
            const auto to = std::find_if_not(from, runs.end(), within);
            std::reverse(from, to);
            from = to;
        }
    }
}

} // namespace

std::vector<TextRun> visual_runs(std::string_view line, ui::Direction direction,
                                 const std::function<std::size_t(std::string_view)>& font_for) {
    const std::vector<FriBidiLevel> levels = levels_of(code_points(line), direction);
    const std::vector<std::size_t> stops = character_boundaries(line);
    std::vector<TextRun> runs;
    std::size_t points_before = 0;
    for (std::size_t i = 1; i < stops.size(); ++i) {
        const std::string_view character = line.substr(stops[i - 1], stops[i] - stops[i - 1]);
        const std::u32string points = code_points(character);
        const TextRun next{{}, font_for(character), script_of(points[0]), levels[points_before]};
        points_before += points.size();
        if (runs.empty() || runs.back().font != next.font || runs.back().level != next.level ||
            std::string_view(runs.back().script) != next.script) {
            runs.push_back(next);
        }
        runs.back().text += character;
    }
    reorder(runs);
    return runs;
}

std::string preshaped(const TextRun& run) {
    const std::u32string points = code_points(run.text);
    const std::vector<FriBidiChar> logical(points.begin(), points.end());
    std::vector<FriBidiChar> visual = logical;
    FriBidiParType base = FRIBIDI_PAR_RTL;
    std::ignore = fribidi_log2vis(logical.data(), static_cast<FriBidiStrIndex>(logical.size()),
                                  &base, visual.data(), nullptr, nullptr, nullptr);
    // What a ligature leaves in the place of its second letter.
    std::erase(visual, FriBidiChar{FRIBIDI_CHAR_FILL});
    return from_code_points(std::u32string(visual.begin(), visual.end()));
}

} // namespace mazewars::platform
