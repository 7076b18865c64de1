#include "maze/formats/symbols.hpp"

#include "mazewars/base/text.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>
#include <set>

namespace mazewars::formats {
namespace {

using Text = std::u32string;
using TextView = std::u32string_view;
using Rows = std::vector<SymbolRow>;

constexpr TextView blanks = U" \t";
constexpr TextView decimal_digits = U"0123456789";
constexpr auto nowhere = Text::npos;

TextView without(TextView text, TextView around) {
    text.remove_prefix(std::min(text.find_first_not_of(around), text.size()));
    return text.substr(0, text.find_last_not_of(around) + 1);
}

std::vector<TextView> split(TextView text, TextView separators) {
    std::vector<TextView> parts;
    for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
        parts.push_back(text.substr(start, text.find_first_of(separators, start) - start));
    }
    return parts;
}

/// Empty if the text holds anything else.
std::vector<TextView> numbers_in(TextView text) {
    std::vector<TextView> parts = split(text, blanks);
    std::erase(parts, TextView{});
    return text.find_first_not_of(U" \t-0123456789") == nowhere ? parts : std::vector<TextView>{};
}

/// What `measure` gives for most rows, the greater if two tie, and for how many.
std::pair<std::size_t, std::size_t> usual(const Rows& rows, const auto& measure) {
    std::map<std::size_t, std::size_t, std::greater<>> counts;
    for (const SymbolRow& row : rows) {
        ++counts[static_cast<std::size_t>(measure(row.symbols))];
    }
    return *std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
}

/// The rows of an array in source code: its innermost lists, or its strings.
Rows array_rows(const Rows& lines) {
    Rows rows;
    for (const auto& [number, line] : lines) {
        for (std::size_t open = line.find_first_of(U"[{(\"'"); open != nowhere;) {
            const bool quoted = line[open] == U'"' || line[open] == U'\'';
            const std::size_t close =
                quoted ? line.find(line[open], open + 1) : line.find_first_of(U"[{(]})", open + 1);
            const TextView inside = TextView(line).substr(open + 1, close - open - 1);
            const bool closed = close != nowhere && TextView(U"[{(").find(line[close]) == nowhere;
            // A list of longer strings is a list of rows.
            const bool is_row =
                quoted ? inside.size() > 2
                       : inside.find_first_of(U", ") != nowhere &&
                             std::ranges::all_of(split(inside, U", "), [](TextView word) {
                                 return word.size() < 4 || word.find_first_of(U"\"'") == nowhere;
                             });
            if (closed && is_row) {
                rows.push_back({number, Text(inside)});
            }
            open =
                line.find_first_of(U"[{(\"'", closed && (is_row || quoted) ? close + 1 : open + 1);
        }
        if (rows.size() > max_symbols) {
            break;
        }
    }
    return rows;
}

void drop_row_numbers(Rows& rows) {
    const auto digits_of = [](const SymbolRow& row) {
        const TextView text = without(row.symbols, blanks);
        return text.substr(0, text.find_first_not_of(decimal_digits));
    };
    const auto number_of = [&](const SymbolRow& row) {
        return whole_number<std::uint16_t>(from_code_points(digits_of(row))).value_or(0xffff);
    };
    std::size_t counting = 0;
    for (std::size_t at = 1; at < rows.size(); ++at) {
        counting += number_of(rows[at]) == number_of(rows[at - 1]) + 1 ? 1 : 0;
    }
    if (counting < 3 || counting + 3 < rows.size()) {
        return;
    }
    for (SymbolRow& row : rows) {
        if (const TextView digits = digits_of(row); !digits.empty()) {
            // With what parts it from the row. Blanks keep the rows in line.
            const auto end =
                static_cast<std::size_t>(digits.data() - row.symbols.data()) + digits.size() + 1;
            const bool aligned = end <= row.symbols.size() && row.symbols[end - 1] != U',';
            row.symbols.replace(0, end, aligned ? end : 0, blank);
        }
    }
}

/// Takes off the indentation and the trailing blanks that all rows share, and the blanks beyond the
/// longest row. Any other blank may be floor.
void drop_margins(Rows& rows) {
    std::size_t indentation = nowhere;
    std::size_t trailing = nowhere;
    std::size_t right_edge = 0;
    for (const SymbolRow& row : rows) {
        const std::size_t end = row.symbols.find_last_not_of(blanks) + 1;
        indentation = std::min(indentation, row.symbols.find_first_not_of(blanks));
        right_edge = std::max(right_edge, end);
        // The last line's blanks went with the end of the file.
        if (&row != &rows.back()) {
            trailing = std::min(trailing, row.symbols.size() - end);
        }
    }
    for (SymbolRow& row : rows) {
        Text& text = row.symbols;
        text.resize(std::min(text.size() - (&row != &rows.back() ? trailing : 0), right_edge));
        text.erase(0, indentation);
        text.resize(std::min(text.find(U'\t', text.find_last_not_of(blanks)), text.size()));
    }
}

/// What stands between the cells of most rows; nothing where each character is a cell.
TextView separators_of(const Rows& rows) {
    for (const TextView separator : {U",", U";", U"\t"}) {
        const auto [count, agreeing] = usual(rows, [&](TextView text) {
            return std::ranges::count(separator == U"\t" ? without(text, blanks) : text,
                                      separator[0]);
        });
        if (count >= 2 && 2 * agreeing > rows.size()) {
            return separator;
        }
    }
    const auto count_of = [](TextView text) { return numbers_in(text).size(); };
    const auto [count, agreeing] = usual(rows, count_of);
    const bool uneven = std::ranges::any_of(rows, [&, count = count](const SymbolRow& row) {
        return count_of(row.symbols) != count && count_of(row.symbols) > 0 &&
               without(row.symbols, blanks).size() >= 2 * count - 1;
    });
    return count >= 3 && 2 * agreeing > rows.size() && !uneven ? blanks : U"";
}

void cut_at(TextView separators, SymbolGrid& grid) {
    std::map<Text, Symbol, std::less<>> known;
    for (SymbolRow& row : grid.rows) {
        Text symbols;
        for (const TextView part : split(row.symbols, separators)) {
            const TextView word = without(part, U" \t\"'");
            if (word.size() > 1 && !known.contains(word)) {
                known.emplace(word, SymbolGrid::first_word + static_cast<Symbol>(known.size()));
                grid.words.push_back(from_code_points(word));
            }
            if (!word.empty() || separators != blanks) {
                symbols += word.empty()       ? blank
                           : word.size() == 1 ? word[0]
                                              : known.find(word)->second;
            }
        }
        row.symbols = std::move(symbols);
    }
}

bool states_a_size(const SymbolGrid& grid, TextView row) {
    std::string text;
    for (const Symbol symbol : row) {
        text += grid.text(symbol);
    }
    const Text points = code_points(text);
    const std::vector<TextView> numbers = numbers_in(points);
    return !numbers.empty() && numbers.size() <= 3 &&
           std::ranges::max(numbers, {}, &TextView::size).size() <= 4;
}

bool has_word(TextView row) {
    const auto is_letter = [](Symbol symbol, bool) {
        return symbol < 128 && std::isalpha(static_cast<int>(symbol)) != 0;
    };
    return std::search_n(row.begin(), row.end(), 3, true, is_letter) != row.end() ||
           std::ranges::any_of(row, [](Symbol symbol) { return symbol >= SymbolGrid::first_word; });
}

/// A title, a remark or a size is told from a row by the symbols that no other row of the usual
/// length has.
Status drop_captions(SymbolGrid& grid, Warnings& warnings) {
    Rows& rows = grid.rows;
    const auto length_of = [](TextView text) { return text.find_last_not_of(blanks) + 1; };
    const std::size_t width = usual(rows, length_of).first;
    std::map<Symbol, int> rows_with;
    for (const SymbolRow& row : rows) {
        for (const Symbol symbol : std::set(row.symbols.begin(), row.symbols.end())) {
            rows_with[symbol] += length_of(row.symbols) == width ? 1 : 0;
        }
    }
    const auto is_caption = [&](const SymbolRow& row) {
        const bool fits = length_of(row.symbols) == width;
        Text inked = row.symbols;
        std::erase(inked, blank);
        Text foreign = inked;
        std::erase_if(foreign, [&](Symbol symbol) { return rows_with[symbol] > (fits ? 1 : 0); });
        const std::size_t kinds = std::set(foreign.begin(), foreign.end()).size();
        const bool mostly = 2 * foreign.size() > inked.size();
        return fits ? mostly && kinds > 4
                    : inked.empty() || mostly || kinds > 1 ||
                          (2 * length_of(row.symbols) <= width + 1 &&
                           states_a_size(grid, row.symbols));
    };
    const auto first = std::ranges::find_if_not(rows, is_caption);
    const auto last = std::find_if_not(rows.rbegin(), rows.rend(), is_caption).base();
    if (last - first < 2) {
        return fail("line {}: this is not a maze in a known format; a maze file starts with "
                    "\"mazewars-maze 1\", or is a grid of walls and floor",
                    rows.front().line);
    }
    for (auto row = rows.begin(); row != rows.end(); ++row) {
        const bool inside = row >= first && row < last;
        if (inside && length_of(row->symbols) != width && is_caption(*row) &&
            has_word(row->symbols)) {
            return fail("line {}: this looks like words, not a row of the maze; remove the line, "
                        "and keep one maze in a file",
                        row->line);
        }
        if ((row + 1 == first || row == last) && 2 * length_of(row->symbols) > width) {
            warnings.push_back(
                fmt::format("line {} was taken for a caption, and left out", row->line));
        }
    }
    rows = Rows(first, last);
    return {};
}

/// Where cells are spaced out with blanks, only every second or third column has anything in it.
void close_up(Rows& rows) {
    std::size_t step = 0;
    for (const SymbolRow& row : rows) {
        for (std::size_t at = 0; at < row.symbols.size(); ++at) {
            step = row.symbols[at] == blank ? step : std::gcd(step, at);
        }
    }
    for (SymbolRow& row : rows) {
        Text kept;
        for (std::size_t at = 0; at < row.symbols.size();
             at += std::clamp<std::size_t>(step, 1, 4)) {
            kept += row.symbols[at];
        }
        row.symbols = step <= 4 ? kept : row.symbols;
    }
}

/// Blank lines are dropped unseen, which is harmless unless only some rows have one between them.
void warn_of_gaps(const Rows& rows, Warnings& warnings) {
    std::map<int, int> after_gap;
    for (std::size_t at = 1; at < rows.size(); ++at) {
        after_gap.emplace(std::max(1, rows[at].line - rows[at - 1].line), rows[at].line);
    }
    if (after_gap.size() > 1) {
        warnings.push_back(fmt::format("the gap above line {} was closed; keep one maze in a file",
                                       after_gap.rbegin()->second));
    }
}

} // namespace

Cell SymbolGrid::size() const {
    const auto longest =
        std::ranges::max_element(rows, {}, [](const SymbolRow& row) { return row.symbols.size(); });
    return {static_cast<int>(longest->symbols.size()), static_cast<int>(rows.size())};
}

Symbol SymbolGrid::at(Cell cell) const {
    const bool inside = cell.y >= 0 && cell.y < std::ssize(rows) && cell.x >= 0 &&
                        cell.x < std::ssize(rows[cell.y].symbols);
    return inside ? rows[cell.y].symbols[cell.x] : blank;
}

std::string SymbolGrid::text(Symbol symbol) const {
    return symbol >= first_word ? words[symbol - first_word] : from_code_points({&symbol, 1});
}

Result<SymbolGrid> cut_into_symbols(Lines lines, Warnings& warnings) {
    SymbolGrid grid;
    for (const Line& line : lines) {
        Text text = code_points(composed(line.text));
        std::erase_if(text,
                      [](char32_t point) { return point >= U'\ufe00' && point <= U'\ufe0f'; });
        grid.rows.push_back({line.number, std::move(text)});
    }
    if (Rows array = array_rows(grid.rows); array.size() >= 3 && 3 * array.size() > lines.size()) {
        grid.rows = std::move(array);
    }
    drop_row_numbers(grid.rows);
    const TextView separators = separators_of(grid.rows);
    if (separators == U"\t") {
        drop_margins(grid.rows);
    }
    if (!separators.empty()) {
        cut_at(separators, grid);
    }
    if (const Status found = drop_captions(grid, warnings); !found) {
        return found.error();
    }
    drop_margins(grid.rows);
    close_up(grid.rows);
    warn_of_gaps(grid.rows, warnings);
    for (const auto& [line, symbols] : grid.rows) {
        if (symbols.size() > max_symbols || grid.rows.size() > max_symbols) {
            return fail("line {}: the drawing is over {} characters across or down", line,
                        max_symbols);
        }
        if (const auto odd = std::ranges::find_if(symbols, is_control); odd != symbols.end()) {
            return fail("line {}: character {} of the row is {}; use spaces, or put a tab between "
                        "all cells",
                        line, odd - symbols.begin() + 1,
                        *odd == U'\t' ? "a tab" : fmt::format("U+{:04X}", unsigned{*odd}));
        }
    }
    return grid;
}

} // namespace mazewars::formats
