#include "maze/formats/symbols.hpp"

#include "mazewars/base/text.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace mazewars::formats {
namespace {

using Rows = std::vector<SymbolRow>;

constexpr SymbolsView blanks = U" \t";
constexpr SymbolsView decimal_digits = U"0123456789";
constexpr std::size_t max_word_bytes = 24;
constexpr auto nowhere = Symbols::npos;

SymbolsView without(SymbolsView text, SymbolsView around) {
    text.remove_prefix(std::min(text.find_first_not_of(around), text.size()));
    return text.substr(0, text.find_last_not_of(around) + 1);
}

std::vector<SymbolsView> split(SymbolsView text, SymbolsView separators) {
    std::vector<SymbolsView> parts;
    for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
        parts.push_back(text.substr(start, text.find_first_of(separators, start) - start));
    }
    return parts;
}

/// Empty if the text holds anything else.
std::vector<SymbolsView> numbers_in(SymbolsView text) {
    std::vector<SymbolsView> parts = split(text, blanks);
    std::erase(parts, SymbolsView{});
    const bool numbers = std::ranges::all_of(parts, [](SymbolsView part) {
        return !among(U".e+", part[0]) && part.find_first_not_of(U"-0123456789.e+") == nowhere;
    });
    return numbers ? parts : std::vector<SymbolsView>{};
}

/// What `measure` gives for most rows, the greater if two tie, and for how many.
std::pair<std::size_t, std::size_t> usual(const Rows& rows, const auto& measure) {
    std::map<std::size_t, std::size_t, std::greater<>> counts;
    for (const SymbolRow& row : rows) {
        ++counts[static_cast<std::size_t>(measure(row.symbols))];
    }
    return *std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
}

/// Whether what stands in brackets is a list of cells. A list of longer strings is one of rows.
bool is_list_of_cells(SymbolsView inside) {
    const std::size_t quote = inside.find_first_of(U"\"'");
    return inside.find_first_of(U", ") != nowhere &&
           (quote == nowhere || inside.find(inside[quote], quote + 1) <= quote + 2);
}

/// The rows of an array in source code: its innermost lists, or its strings.
Rows array_rows(const Rows& lines) {
    constexpr SymbolsView openers = U"[{(\"'";
    Rows rows;
    for (const auto& [number, line] : lines) {
        for (std::size_t open = line.find_first_of(openers); open != nowhere;) {
            const bool quoted = among(U"\"'", line[open]);
            const std::size_t close =
                quoted ? line.find(line[open], open + 1) : line.find_first_of(U"[{(]})", open + 1);
            const bool closed = close != nowhere && !among(U"[{(", line[close]);
            SymbolsView inside = SymbolsView(line).substr(open + 1, closed ? close - open - 1 : 0);
            inside.remove_suffix(inside.ends_with(U"\\n") ? 2 : 0);
            const bool is_row = quoted ? inside.size() > 2 : is_list_of_cells(inside);
            if (is_row) {
                rows.push_back({number, Symbols(inside)});
            }
            open = line.find_first_of(openers, is_row || (closed && quoted) ? close + 1 : open + 1);
        }
        if (rows.size() > max_symbols) {
            break;
        }
    }
    return rows;
}

/// As against a grid that has a few brackets or quotes in it or around it.
bool is_bulk_of(const Rows& array, const Rows& lines) {
    const auto length_of = [](const Rows& rows) {
        std::size_t length = 0;
        for (const SymbolRow& row : rows) {
            length += without(row.symbols, blanks).size();
        }
        return length;
    };
    return array.size() >= 3 && 3 * array.size() > lines.size() &&
           (array.size() > max_symbols || 8 * length_of(array) > length_of(lines));
}

/// The rows that are whole would otherwise pass for all of the maze.
void warn_if_unclosed(const Rows& lines, Warnings& warnings) {
    int depth = 0;
    for (const SymbolRow& line : lines) {
        for (const Symbol symbol : line.symbols) {
            depth += (among(U"[{", symbol) ? 1 : 0) - (among(U"]}", symbol) ? 1 : 0);
        }
    }
    if (depth > 0) {
        warnings.emplace_back("the array is never closed, so the file may have been cut short");
    }
}

void drop_row_numbers(Rows& rows) {
    const auto digits_of = [](const SymbolRow& row) {
        const SymbolsView text = without(row.symbols, U" \t\"");
        return text.substr(0, text.find_first_not_of(decimal_digits));
    };
    const auto number_of = [&](const SymbolRow& row) {
        return whole_number<std::uint16_t>(from_code_points(digits_of(row))).value_or(0xffff);
    };
    std::size_t counting = 0;
    for (std::size_t at = 1; at < rows.size(); ++at) {
        counting += number_of(rows[at]) == number_of(rows[at - 1]) + 1 ? 1 : 0;
    }
    if (counting < 3 || (counting + 3 < rows.size() && 3 * counting < 2 * rows.size())) {
        return;
    }
    for (SymbolRow& row : rows) {
        if (const SymbolsView digits = digits_of(row); !digits.empty()) {
            // With what parts it from the row. Blanks keep the rows in line.
            const std::size_t after = row.symbols.find(digits) + digits.size();
            const std::size_t end = after + (row.symbols[after] == U'"' ? 2 : 1);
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
        Symbols& text = row.symbols;
        text.resize(std::min(text.size() - (&row != &rows.back() ? trailing : 0), right_edge));
        text.erase(0, indentation);
        text.resize(std::min(text.find(U'\t', text.find_last_not_of(blanks)), text.size()));
    }
}

/// What stands between the cells of most rows; nothing where each character is a cell.
SymbolsView separators_of(const Rows& rows) {
    for (const SymbolsView separator : {U",", U";", U"\t", U"|"}) {
        const auto [count, agreeing] = usual(rows, [&](SymbolsView text) {
            return std::ranges::count(separator == U"\t" ? without(text, blanks) : text,
                                      separator[0]);
        });
        // A bar may be a wall, which never stands equally often in every row.
        if (count >= 2 && agreeing > (separator == U"|" ? rows.size() - 1 : rows.size() / 2)) {
            return separator;
        }
    }
    const auto count_of = [](SymbolsView text) { return numbers_in(text).size(); };
    const auto [count, agreeing] = usual(rows, count_of);
    const bool uneven = std::ranges::any_of(rows, [&, most = count](const SymbolRow& row) {
        return count_of(row.symbols) != most && count_of(row.symbols) > 0 &&
               without(row.symbols, blanks).size() >= 2 * most - 1;
    });
    return count >= 3 && 2 * agreeing > rows.size() && !uneven ? blanks : U"";
}

void cut_at(SymbolsView separators, SymbolGrid& grid) {
    std::map<Symbols, Symbol, std::less<>> known;
    for (SymbolRow& row : grid.rows) {
        Symbols symbols;
        for (const SymbolsView part : split(row.symbols, separators)) {
            const SymbolsView word = without(part, U" \t\"'");
            if (word.size() > 1 && !known.contains(word)) {
                known.emplace(word, SymbolGrid::first_word + static_cast<Symbol>(known.size()));
                grid.words.push_back(printable(truncated(from_code_points(word), max_word_bytes)));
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

bool states_a_size(const SymbolGrid& grid, SymbolsView row) {
    std::string text;
    for (const Symbol symbol : row) {
        text += grid.text(symbol);
    }
    const Symbols points = code_points(text);
    const std::vector<SymbolsView> numbers = numbers_in(points);
    return !numbers.empty() && numbers.size() <= 3 &&
           std::ranges::max(numbers, {}, &SymbolsView::size).size() <= 4;
}

bool has_word(SymbolsView row) {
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
    const auto length_of = [](SymbolsView text) { return text.find_last_not_of(blanks) + 1; };
    const std::size_t width = usual(rows, length_of).first;
    std::map<Symbol, int> rows_with;
    for (const SymbolRow& row : rows) {
        for (const Symbol symbol : std::set(row.symbols.begin(), row.symbols.end())) {
            rows_with[symbol] += length_of(row.symbols) == width ? 1 : 0;
        }
    }
    const auto is_caption = [&](const SymbolRow& row) {
        const bool fits = length_of(row.symbols) == width;
        Symbols inked = row.symbols;
        std::erase(inked, blank);
        Symbols foreign = inked;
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
        Symbols kept;
        for (std::size_t at = 0; at < row.symbols.size();
             at += std::clamp<std::size_t>(step, 1, 4)) {
            kept += row.symbols[at];
        }
        row.symbols = step <= 4 ? kept : row.symbols;
    }
}

/// Terminal programs draw two rows to a line, with half blocks.
void split_half_blocks(Rows& rows) {
    const auto has_half = [](const SymbolRow& row) {
        return row.symbols.find_first_of(U"▀▄") != nowhere;
    };
    if (std::ranges::none_of(rows, has_half)) {
        return;
    }
    for (const SymbolRow& row : std::exchange(rows, {})) {
        for (const SymbolsView full_and_empty : {U"▀▄", U"▄▀"}) {
            Symbols& half = rows.emplace_back(row).symbols;
            std::ranges::replace(half, full_and_empty[0], U'█');
            std::ranges::replace(half, full_and_empty[1], blank);
        }
    }
    std::erase_if(rows, [](const SymbolRow& row) { return without(row.symbols, blanks).empty(); });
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
        Symbols text = code_points(composed(line.text));
        std::erase_if(text,
                      [](char32_t point) { return point >= U'\ufe00' && point <= U'\ufe0f'; });
        grid.rows.push_back({line.number, std::move(text)});
    }
    if (Rows array = array_rows(grid.rows); is_bulk_of(array, grid.rows)) {
        warn_if_unclosed(grid.rows, warnings);
        grid.rows = std::move(array);
    }
    drop_row_numbers(grid.rows);
    const SymbolsView separators = separators_of(grid.rows);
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
    split_half_blocks(grid.rows);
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
