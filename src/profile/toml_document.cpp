#include "mazewars/profile/toml_document.hpp"

#include "mazewars/base/iso_time.hpp"
#include "mazewars/base/overloaded.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/base/toml_mistake.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

namespace mazewars::profile {
namespace {

namespace chrono = std::chrono;

std::string in_quotes(std::string_view text) {
    std::string out = "\"";
    for (const char32_t point : code_points(text)) {
        if (point == U'"' || point == U'\\') {
            out += {'\\', static_cast<char>(point)};
        } else if (is_control(point) && point <= 0xffff) {
            out += fmt::format("\\u{:04X}", static_cast<unsigned>(point));
        } else {
            out += from_code_points(std::u32string_view(&point, 1));
        }
    }
    return out + '"';
}

std::string key_text(const std::string& key) {
    const auto is_bare = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '_' || c == '-';
    };
    return !key.empty() && std::all_of(key.begin(), key.end(), is_bare) ? key : in_quotes(key);
}

chrono::sys_seconds timestamp_from(const toml::date_time& stamp) {
    const chrono::sys_days day = chrono::year(stamp.date.year) / stamp.date.month / stamp.date.day;
    const int offset = stamp.offset ? stamp.offset->minutes : 0;
    return day + chrono::hours(stamp.time.hour) + chrono::minutes(stamp.time.minute - offset) +
           chrono::seconds(stamp.time.second);
}

Value value_from(const toml::node& node) {
    if (const auto* flag = node.as_boolean()) {
        return flag->get();
    }
    if (const auto* whole = node.as_integer()) {
        return whole->get();
    }
    if (const auto* decimal = node.as_floating_point()) {
        const double number = decimal->get();
        const bool is_whole = std::abs(number) < 1e15 && std::trunc(number) == number;
        return is_whole                ? Value(static_cast<std::int64_t>(number))
               : std::isfinite(number) ? Value(number)
                                       : Value();
    }
    if (const auto* text = node.as_string()) {
        return text->get();
    }
    if (const auto* stamp = node.as_date_time()) {
        return timestamp_from(stamp->get());
    }
    if (const auto* array = node.as_array()) {
        StringList strings;
        for (const toml::node& item : *array) {
            if (!item.is_string()) {
                return {};
            }
            strings.push_back(item.as_string()->get());
        }
        return strings;
    }
    return {};
}

/// Turns toml++'s lines and columns, which count code points from 1, into offsets.
class LineIndex {
public:
    explicit LineIndex(std::string_view text) : text_(text) {
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (text[at] == '\n') {
                line_starts_.push_back(at + 1);
            }
        }
        line_starts_.push_back(text.size());
    }

    [[nodiscard]] std::size_t offset_of(toml::source_position position) const {
        std::size_t at =
            line_starts_[std::clamp<std::size_t>(position.line, 1, line_starts_.size()) - 1];
        for (auto column = position.column; column > 1 && at < text_.size(); --column) {
            do {
                ++at;
            } while (at < text_.size() && (static_cast<unsigned char>(text_[at]) & 0xc0) == 0x80);
        }
        return at;
    }

    /// Counted from 1; 0 if there is none.
    [[nodiscard]] std::size_t first_line_over(std::size_t bytes) const {
        for (std::size_t line = 1; line < line_starts_.size(); ++line) {
            if (line_starts_[line] - line_starts_[line - 1] > bytes) {
                return line;
            }
        }
        return 0;
    }

private:
    std::string_view text_;
    std::vector<std::size_t> line_starts_{0};
};

TomlEntry entry_from(std::string_view table, const toml::key& key, const toml::node& node,
                     const LineIndex& lines) {
    return {.table = std::string(table),
            .key = std::string(key.str()),
            .value = value_from(node),
            .line = static_cast<int>(key.source().begin.line),
            .key_start = lines.offset_of(key.source().begin),
            .value_start = lines.offset_of(node.source().begin),
            .value_end = lines.offset_of(node.source().end)};
}

std::size_t line_start(std::string_view text, std::size_t offset) {
    return text.substr(0, offset).rfind('\n') + 1;
}

std::size_t next_line(std::string_view text, std::size_t offset) {
    return std::min(text.find('\n', offset), text.size() - 1) + 1;
}

/// 0 if there is none.
std::size_t previous_nonblank(std::string_view text, std::size_t offset) {
    const std::size_t found = text.substr(0, offset).find_last_not_of(" \t");
    return found == std::string_view::npos ? 0 : found;
}

/// Past a heading and its comments. Those that run on into the next line belong to that line.
std::size_t below_heading(std::string_view text, std::size_t heading) {
    std::size_t at = next_line(text, heading);
    while (text.substr(at).starts_with('#')) {
        at = next_line(text, at);
    }
    return at == text.size() || text[at] == '\n' ? at : next_line(text, heading);
}

} // namespace

std::string to_toml(const Value& value) {
    return std::visit(Overloaded{
                          [](std::monostate) { return std::string("{}"); },
                          [](bool flag) { return std::string(flag ? "true" : "false"); },
                          [](std::int64_t whole) { return std::to_string(whole); },
                          [](double number) { return fmt::format("{}", number); },
                          [](const std::string& text) { return in_quotes(text); },
                          [](chrono::sys_seconds timestamp) { return iso_time(timestamp); },
                          [](const StringList& strings) {
                              std::string list;
                              for (const std::string& item : strings) {
                                  list += (list.empty() ? "" : ", ") + in_quotes(item);
                              }
                              return '[' + list + ']';
                          },
                      },
                      value);
}

WrittenValue as_written(const Value& value) {
    return std::visit(Overloaded{[](const StringList&) { return WrittenValue(); },
                                 [](const chrono::sys_seconds&) { return WrittenValue(); },
                                 [](const auto& plain) { return WrittenValue(plain); }},
                      value);
}

Result<TomlDocument> TomlDocument::parse(std::string text) {
    if (!text.ends_with('\n')) {
        text += '\n';
    }
    const LineIndex lines(text);
    // toml++ recurses once for each part of a dotted key.
    if (const std::size_t line = lines.first_line_over(max_line_bytes)) {
        return fail("line {}: a line may be at most {} bytes long", line, max_line_bytes);
    }
    toml::table root;
    try {
        root = toml::parse(text);
    } catch (const toml::parse_error& error) {
        return fail("line {}: {}", error.source().begin.line, toml_mistake(error.description()));
    }

    TomlDocument document;
    for (const auto& [name, node] : root) {
        const toml::table* table = node.as_table();
        if (table == nullptr) {
            document.entries_.push_back(entry_from("", name, node, lines));
            continue;
        }
        document.tables_.push_back({std::string(name.str()), lines.offset_of(node.source().begin),
                                    lines.offset_of(node.source().end)});
        for (const auto& [key, value] : *table) {
            document.entries_.push_back(entry_from(name.str(), key, value, lines));
        }
    }
    std::sort(document.entries_.begin(), document.entries_.end(),
              [](const TomlEntry& a, const TomlEntry& b) { return a.key_start < b.key_start; });
    document.text_ = std::move(text);
    return document;
}

const TomlEntry* TomlDocument::find(std::string_view table, std::string_view key) const {
    const auto found = std::find_if(entries_.begin(), entries_.end(), [&](const TomlEntry& entry) {
        return entry.table == table && entry.key == key;
    });
    return found == entries_.end() ? nullptr : &*found;
}

std::string TomlDocument::excerpt(const TomlEntry& entry) const {
    const std::string whole =
        printable(text_.substr(entry.value_start, entry.value_end - entry.value_start));
    const std::string_view start = truncated(whole, 40);
    return start.size() == whole.size() ? whole : std::string(start) + "...";
}

Status TomlDocument::set(const std::string& table, const std::string& key, const Value& value) {
    const TomlEntry* entry = find(table, key);
    if (entry != nullptr && entry->value == value) {
        return {};
    }
    return apply(entry != nullptr ? Splice{entry->value_start, entry->value_end, to_toml(value)}
                                  : insertion(table, key_text(key) + " = " + to_toml(value)),
                 table, key, &value);
}

Status TomlDocument::erase(const std::string& table, const std::string& key) {
    const TomlEntry* entry = find(table, key);
    return entry != nullptr ? apply(removal(*entry), table, key, nullptr) : Status{};
}

TomlDocument::Splice TomlDocument::insertion(const std::string& table,
                                             const std::string& assignment) const {
    const auto at = [](std::size_t offset, std::string text) {
        return Splice{offset, offset, std::move(text)};
    };
    std::optional<std::size_t> after_last;
    for (const TomlEntry& entry : entries_) {
        // A [table.part] heading is an entry too, but what follows it belongs to the part.
        if (entry.table == table && text_[previous_nonblank(text_, entry.value_start)] == '=') {
            after_last = next_line(text_, entry.value_end);
        }
    }
    if (table.empty()) {
        return at(after_last.value_or(0), assignment + '\n');
    }
    const auto span = std::ranges::find(tables_, table, &TableSpan::name);
    const bool in_heading = span != tables_.end() && text_[span->start] == '[';
    if (in_heading && text_[text_.find_first_of(".]", span->start)] == ']') {
        return at(after_last.value_or(below_heading(text_, span->start)), assignment + '\n');
    }
    if (span == tables_.end() || in_heading) {
        return at(text_.size(), "\n[" + table + "]\n" + assignment + '\n');
    }
    if (text_[span->start] == '{') {
        const std::size_t last = previous_nonblank(text_, span->end - 1);
        return at(last + 1, (last == span->start ? "" : ", ") + assignment);
    }
    return at(after_last.value_or(line_start(text_, span->start)), table + '.' + assignment + '\n');
}

TomlDocument::Splice TomlDocument::removal(const TomlEntry& entry) const {
    const std::size_t before = previous_nonblank(text_, entry.key_start);
    const std::size_t after = text_.find_first_not_of(" \t", entry.value_end);
    if (text_[before] != '{' && text_[before] != ',') {
        // A comment keeps its line.
        return {line_start(text_, entry.key_start), text_[after] == '\n' ? after + 1 : after, ""};
    }
    // In an inline table, one comma goes too.
    if (text_[after] == ',') {
        return {entry.key_start, after + 1, ""};
    }
    return text_[before] == ',' ? Splice{before, entry.value_end, ""}
                                : Splice{entry.key_start, after, ""};
}

Status TomlDocument::apply(const Splice& splice, const std::string& table, const std::string& key,
                           const Value* wanted) {
    const auto others = [&](const TomlDocument& document) {
        std::vector<std::tuple<std::string, std::string, Value>> rest;
        for (const TomlEntry& entry : document.entries_) {
            if (entry.table != table || entry.key != key) {
                rest.emplace_back(entry.table, entry.key, entry.value);
            }
        }
        return rest;
    };
    Result<TomlDocument> edited =
        parse(text_.substr(0, splice.start) + splice.text + text_.substr(splice.end));
    if (edited && others(*edited) == others(*this)) {
        const TomlEntry* entry = edited->find(table, key);
        if (wanted == nullptr ? entry == nullptr : entry != nullptr && entry->value == *wanted) {
            *this = std::move(*edited);
            return {};
        }
    }
    const TomlEntry* obstacle = find(table, key) != nullptr ? find(table, key) : find("", table);
    return fail("{}{} cannot be changed as the file is laid out; write it as '{} = ...' under [{}]",
                obstacle != nullptr ? fmt::format("line {}: ", obstacle->line) : "", printable(key),
                printable(key_text(key)), table);
}

} // namespace mazewars::profile
