#include "mazewars/base/encodings.hpp"

#include "mazewars/base/text.hpp"

#include <algorithm>

namespace mazewars {
namespace {

enum class Encoding { Narrow, Utf16Little, Utf16Big };

/// Every format starts in ASCII, so UTF-16 with no mark shows in every other byte being zero.
Encoding guess_encoding(ByteView bytes) {
    if (bytes.size() < 4) {
        return Encoding::Narrow;
    }
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) ||
        (bytes[0] != 0 && bytes[1] == 0 && bytes[3] == 0)) {
        return Encoding::Utf16Little;
    }
    if ((bytes[0] == 0xfe && bytes[1] == 0xff) ||
        (bytes[1] != 0 && bytes[0] == 0 && bytes[2] == 0)) {
        return Encoding::Utf16Big;
    }
    return Encoding::Narrow;
}

std::u32string from_utf16(ByteView bytes, bool big_endian) {
    const auto is_lead = [](char32_t unit) { return unit >= 0xd800 && unit < 0xdc00; };
    const auto is_trail = [](char32_t unit) { return unit >= 0xdc00 && unit < 0xe000; };
    std::u32string points;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        const char32_t unit =
            big_endian ? bytes[at] << 8 | bytes[at + 1] : bytes[at + 1] << 8 | bytes[at];
        if (is_trail(unit) && !points.empty() && is_lead(points.back())) {
            points.back() = 0x10000 + ((points.back() - 0xd800) << 10) + (unit - 0xdc00);
        } else {
            points += unit;
        }
    }
    std::replace_if(
        points.begin(), points.end(),
        [&](char32_t point) { return is_lead(point) || is_trail(point); }, U'\ufffd');
    return points;
}

std::u32string from_windows_1252(ByteView bytes) {
    // Elsewhere it agrees with Unicode.
    constexpr std::u32string_view from_0x80 =
        U"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
    std::u32string points;
    for (const std::uint8_t byte : bytes) {
        points += byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : char32_t{byte};
    }
    return points;
}

} // namespace

std::string decode_text(ByteView bytes) {
    std::string text(text_of(bytes));
    if (const Encoding encoding = guess_encoding(bytes); encoding != Encoding::Narrow) {
        text = from_code_points(from_utf16(bytes, encoding == Encoding::Utf16Big));
    } else if (!is_utf8(text)) {
        text = from_code_points(from_windows_1252(bytes));
    }
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    return text.starts_with(byte_order_mark) ? text.substr(byte_order_mark.size()) : text;
}

} // namespace mazewars
