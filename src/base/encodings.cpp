#include "mazewars/base/encodings.hpp"

#include "mazewars/base/text.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string_view>

#ifdef _WIN32
#include <windows.h>
#else
#include <iconv.h>
#endif

namespace mazewars {
namespace {

struct Encoding {
    /// As iconv knows it.
    const char* name;
    std::size_t unit_bytes;
    bool big_endian = false;
};

constexpr Encoding windows_1252{"CP1252", 1};
constexpr Encoding utf16_little{"UTF-16LE", 2};
constexpr Encoding utf16_big{"UTF-16BE", 2, true};

/// Null unless `bytes` are UTF-16. Every format starts in ASCII, so UTF-16 with no mark shows in
/// every other byte being zero.
const Encoding* utf16_in(ByteView bytes) {
    const auto has_low_byte_at = [&](std::size_t low) {
        const std::size_t high = 1 - low;
        return bytes.size() >= 4 && ((bytes[low] == 0xff && bytes[high] == 0xfe) ||
                                     (bytes[low] != 0 && bytes[high] == 0 && bytes[high + 2] == 0));
    };
    if (has_low_byte_at(0)) {
        return &utf16_little;
    }
    return has_low_byte_at(1) ? &utf16_big : nullptr;
}

/// In UTF-8. A unit that stands for no character becomes U+FFFD, and half a unit is dropped.
std::string transcoded(std::string text, const Encoding& from) {
    const std::size_t units = text.size() / from.unit_bytes;
    text.resize(units * from.unit_bytes);
    std::string utf8(3 * units, '\0');
#ifdef _WIN32
    // Windows has no iconv, and converts only to and from its own UTF-16.
    std::wstring wide(units, L'\0');
    const int count = static_cast<int>(units);
    if (from.unit_bytes == 1) {
        MultiByteToWideChar(1252, 0, text.data(), count, wide.data(), count);
        // It takes the five unassigned bytes for controls.
        std::ranges::replace_if(
            wide, [](wchar_t unit) { return unit >= 0x80 && unit < 0xa0; }, L'\ufffd');
    } else {
        std::memcpy(wide.data(), text.data(), text.size());
        if (from.big_endian) {
            std::ranges::transform(wide, wide.begin(), _byteswap_ushort);
        }
    }
    utf8.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), count, utf8.data(), 3 * count, nullptr,
                                    nullptr));
#else
    iconv_t converter = iconv_open("UTF-8", from.name);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        // The system lacks the table. The text's reader will report what it cannot read.
        return text;
    }
    char* in = text.data();
    char* out = utf8.data();
    std::size_t in_left = text.size();
    std::size_t out_left = utf8.size();
    while (iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1)) {
        constexpr std::string_view replacement = "\xef\xbf\xbd";
        out = std::ranges::copy(replacement, out).out;
        out_left -= replacement.size();
        in += from.unit_bytes;
        in_left -= from.unit_bytes;
    }
    iconv_close(converter);
    utf8.resize(utf8.size() - out_left);
#endif
    return utf8;
}

} // namespace

std::string decode_text(ByteView bytes) {
    std::string text(text_of(bytes));
    if (const Encoding* utf16 = utf16_in(bytes)) {
        text = transcoded(text, *utf16);
    } else if (!is_utf8(text)) {
        text = transcoded(text, windows_1252);
    }
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    return text.starts_with(byte_order_mark) ? text.substr(byte_order_mark.size()) : text;
}

} // namespace mazewars
