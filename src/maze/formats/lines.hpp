// Text as people save it, brought to plain lines.
#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/base/result.hpp"

#include <span>
#include <string>
#include <vector>

namespace mazewars::formats {

struct Line {
    /// As a text editor counts, from 1.
    int number = 0;
    /// UTF-8, with its indentation and trailing blanks: in some formats a space is a cell.
    std::string text;
};

using Lines = std::span<const Line>;

/// The lines that are not blank, without any `>` or `//` that all begin with; of a file with a code
/// fence, those inside it. Takes UTF-8, UTF-16 or Windows-1252 with any kind of line end.
Result<std::vector<Line>> decode_lines(ByteView bytes);

template <typename... Args>
[[nodiscard]] Error fail_at(const Line& line, fmt::format_string<Args...> format, Args&&... args) {
    return fail("line {}: {}", line.number, fmt::format(format, std::forward<Args>(args)...));
}

} // namespace mazewars::formats
