// Text is UTF-8 in a std::string everywhere. Nothing here trusts it to be well formed.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mazewars {

[[nodiscard]] bool is_utf8(std::string_view text);

/// Each malformed byte becomes U+FFFD.
[[nodiscard]] std::u32string code_points(std::string_view text);
[[nodiscard]] std::string from_code_points(std::u32string_view points);

/// Without its malformed bytes, such as the part of a character that a cut has left.
[[nodiscard]] std::string well_formed(std::string_view text);

/// The offsets at which a caret may stand: between characters as a reader counts them (grapheme
/// clusters), including 0 and the text's size.
[[nodiscard]] std::vector<std::size_t> character_boundaries(std::string_view text);

/// The longest start of `text` that fits `max_bytes` and splits no character.
[[nodiscard]] std::string_view truncated(std::string_view text, std::size_t max_bytes);

/// Without ASCII white space at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// A typed command: its first word in lower case, and all that follows, trimmed.
[[nodiscard]] std::pair<std::string, std::string> first_word_and_rest(std::string_view line);

/// Ends `text` before the first `marker`, if it has one, and gives what followed that, trimmed.
std::string_view cut_clause(std::string_view& text, std::string_view marker);

/// The number that all of `text` spells in plain digits, if it does and `Number` can hold it.
template <typename Number = int>
[[nodiscard]] std::optional<Number> whole_number(std::string_view text) {
    Number number{};
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number); // NOLINT(*-data-usage)
    return error == std::errc{} && stop == end && !text.starts_with('-') ? std::optional(number)
                                                                         : std::nullopt;
}

/// For comparing without regard to letter case or to how accents are composed.
[[nodiscard]] std::string fold_case(std::string_view text);

/// With variants such as ligatures and full-width letters made plain, and accents joined to their
/// letters (NFKC) or parted from them (NFKD).
[[nodiscard]] std::string composed(std::string_view text);
[[nodiscard]] std::string decomposed(std::string_view text);

/// True for what leaves no mark, or no agreed one: joiners, fillers and private use, but not space.
[[nodiscard]] bool is_invisible(char32_t point);

/// Whether one character, with its marks, is meant to be shown as a picture in colour.
[[nodiscard]] bool is_emoji(std::string_view character);

/// True for controls, line separators and direction overrides: what would act on a terminal or on
/// the text around it instead of being shown.
[[nodiscard]] bool is_control(char32_t point);

/// One well-formed line: tabs and line breaks become spaces and other controls U+FFFD.
[[nodiscard]] std::string printable(std::string_view text);

} // namespace mazewars
