#include "mazewars/protocol/words.hpp"

#include "mazewars/base/text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace mazewars::protocol {
namespace {

/// Persian, the Indic scripts and emoji need these between other characters.
bool is_joiner(char32_t point) {
    return point == 0x200C || point == 0x200D || (point >= 0xFE00 && point <= 0xFE0F);
}

bool is_accent(char32_t point) {
    return point >= 0x300 && point <= 0x36F;
}

struct Likeness {
    char32_t letter;
    std::u32string_view others;
};

/// Digits and Latin, Greek, Cyrillic and Armenian letters that pass for a Latin one. Since case is
/// ignored and capital I passes for l, so does i.
constexpr std::array<Likeness, 24> likenesses{{
    {'a', U"АаΑαɑ"}, {'b', U"ВвЬьΒ"},  {'c', U"СсϹϲᴄ"},    {'d', U"ԁ"},      {'e', U"ЕеΕ"},
    {'g', U"ɡց"},    {'h', U"НнҺһΗհ"}, {'j', U"Јјϳȷ"},     {'k', U"КкΚκ"},   {'l', U"iI1|ІіӀӏΙιıǀ"},
    {'m', U"МмΜ"},   {'n', U"Νո"},     {'o', U"0ОоΟοՕօᴏ"}, {'p', U"РрΡρ"},   {'q', U"Ԛԛզ"},
    {'s', U"ЅѕՏꜱ"},  {'t', U"ТтΤτ"},   {'u', U"υսՍᴜ"},     {'v', U"νѴѵᴠ"},   {'w', U"Ԝԝᴡ"},
    {'x', U"ХхΧχ×"}, {'y', U"УуҮүΥγ"}, {'z', U"Ζᴢ"},       {'-', U"_‐‒–—−"},
}};

char32_t taken_for(char32_t point) {
    for (const auto& [letter, others] : likenesses) {
        if (others.find(point) != std::u32string_view::npos) {
            return letter;
        }
    }
    return point;
}

/// A name's skeleton: names that are confusable have the same one.
std::string outline_of(std::string_view name) {
    std::u32string points;
    for (const char32_t point : code_points(decomposed(name))) {
        if (point == 'm' || point == 'M' || taken_for(point) == 'm') {
            points += U"rn";
        } else if (point != ' ' && !is_accent(point) && !is_invisible(point)) {
            points += taken_for(point);
        }
    }
    return fold_case(from_code_points(points));
}

} // namespace

Result<std::string> clean_name(std::string_view typed) {
    const auto too_long =
        fail("That name is too long. Use at most {} characters.", max_name_characters);
    // Normalising can only shorten a name so far, and must not be given unbounded work.
    if (typed.size() > 4 * max_name_bytes) {
        return too_long;
    }
    if (!is_utf8(typed)) {
        return fail("That name is not valid UTF-8. Type it again.");
    }
    std::u32string points;
    for (const char32_t point : code_points(trimmed(composed(typed)))) {
        if (is_control(point) || (is_invisible(point) && !is_joiner(point))) {
            return fail("That name has an invisible or control character (U+{:04X}). Remove it.",
                        std::uint32_t{point});
        }
        if (point != ' ' || !points.ends_with(U' ')) {
            points += point;
        }
    }
    std::string name = from_code_points(points);
    if (outline_of(name).empty()) {
        return fail("The name is empty. Type the name that others will know you by.");
    }
    if (name.size() > max_name_bytes ||
        character_boundaries(name).size() - 1 > max_name_characters) {
        return too_long;
    }
    return name;
}

bool look_alike(std::string_view a, std::string_view b) {
    return fold_case(a) == fold_case(b) || outline_of(a) == outline_of(b);
}

std::string clean_line(std::string_view typed, std::size_t max_bytes) {
    return std::string(trimmed(truncated(trimmed(printable(typed)), max_bytes)));
}

} // namespace mazewars::protocol
