#include "profile/document.hpp"

#include "mazewars/base/overloaded.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/base/toml_mistake.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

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

std::string moment_text(chrono::sys_seconds moment) {
    const auto day = chrono::floor<chrono::days>(moment);
    const chrono::year_month_day date(day);
    const chrono::hh_mm_ss time(moment - day);
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", int{date.year()},
                       unsigned{date.month()}, unsigned{date.day()}, time.hours().count(),
                       time.minutes().count(), time.seconds().count());
}

chrono::sys_seconds moment_from(const toml::date_time& stamp) {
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
        return is_whole ? Value(static_cast<std::int64_t>(number)) : Value();
    }
    if (const auto* text = node.as_string()) {
        return text->get();
    }
    if (const auto* stamp = node.as_date_time()) {
        return moment_from(stamp->get());
    }
    if (const auto* array = node.as_array()) {
        Words words;
        for (const toml::node& item : *array) {
            if (!item.is_string()) {
                return {};
            }
            words.push_back(item.as_string()->get());
        }
        return words;
    }
    return {};
}

/// Turns toml++'s lines and columns, which count code points from 1, into offsets.
class Positions {
public:
    explicit Positions(std::string_view text) : text_(text) {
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

Entry entry_from(std::string_view table, const toml::key& key, const toml::node& node,
                 const Positions& positions) {
    return {.table = std::string(table),
            .key = std::string(key.str()),
            .value = value_from(node),
            .line = static_cast<int>(key.source().begin.line),
            .key_start = positions.offset_of(key.source().begin),
            .value_start = positions.offset_of(node.source().begin),
            .value_end = positions.offset_of(node.source().end)};
}

} // namespace

std::string to_toml(const Value& value) {
    return std::visit(Overloaded{
                          [](std::monostate) { return std::string("{}"); },
                          [](bool flag) { return std::string(flag ? "true" : "false"); },
                          [](std::int64_t whole) { return std::to_string(whole); },
                          [](const std::string& text) { return in_quotes(text); },
                          [](chrono::sys_seconds moment) { return moment_text(moment); },
                          [](const Words& words) {
                              std::string list;
                              for (const std::string& word : words) {
                                  list += (list.empty() ? "" : ", ") + in_quotes(word);
                              }
                              return '[' + list + ']';
                          },
                      },
                      value);
}

Result<Document> Document::parse(std::string text) {
    if (!text.ends_with('\n')) {
        text += '\n';
    }
    const Positions positions(text);
    // toml++ recurses once for each part of a dotted key.
    if (const std::size_t line = positions.first_line_over(max_line_bytes)) {
        return fail("line {}: a line may be at most {} bytes long", line, max_line_bytes);
    }
    toml::table root;
    try {
        root = toml::parse(text);
    } catch (const toml::parse_error& error) {
        return fail("line {}: {}", error.source().begin.line, toml_mistake(error.description()));
    }

    Document document;
    for (const auto& [name, node] : root) {
        const toml::table* table = node.as_table();
        if (table == nullptr) {
            document.entries_.push_back(entry_from("", name, node, positions));
            continue;
        }
        document.headings_.push_back(
            {std::string(name.str()), positions.offset_of(table->source().begin)});
        for (const auto& [key, value] : *table) {
            document.entries_.push_back(entry_from(name.str(), key, value, positions));
        }
    }
    std::sort(document.entries_.begin(), document.entries_.end(),
              [](const Entry& a, const Entry& b) { return a.key_start < b.key_start; });
    document.text_ = std::move(text);
    return document;
}

const Entry* Document::find(std::string_view table, std::string_view key) const {
    const auto found = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
        return entry.table == table && entry.key == key;
    });
    return found == entries_.end() ? nullptr : &*found;
}

std::string Document::excerpt(const Entry& entry) const {
    const std::string whole =
        printable(text_.substr(entry.value_start, entry.value_end - entry.value_start));
    const std::string_view start = truncated(whole, 40);
    return start.size() == whole.size() ? whole : std::string(start) + "...";
}

Status Document::set(const std::string& table, const std::string& key, const Value& value) {
    const Entry* entry = find(table, key);
    if (entry == nullptr) {
        return apply_first_sound(ways_to_add(table, key_text(key) + " = " + to_toml(value)), table,
                                 key, &value);
    }
    if (entry->value == value) {
        return {};
    }
    return apply_first_sound({{entry->value_start, entry->value_end, to_toml(value)}}, table, key,
                             &value);
}

Status Document::erase(const std::string& table, const std::string& key) {
    const Entry* entry = find(table, key);
    if (entry == nullptr) {
        return {};
    }
    const std::size_t line_start = text_.rfind('\n', entry->key_start) + 1;
    const std::size_t next = text_.find_first_not_of(" \t", entry->value_end);
    const std::size_t previous = text_.find_last_not_of(" \t", entry->key_start - 1);
    // The whole line but for a comment; or, in an inline table, the entry with either comma.
    return apply_first_sound({{line_start, text_[next] == '\n' ? next + 1 : next, ""},
                              {entry->key_start, text_[next] == ',' ? next + 1 : next, ""},
                              {std::min(previous, entry->key_start), entry->value_end, ""}},
                             table, key, nullptr);
}

std::size_t Document::end_of_line(std::size_t offset) const {
    return std::min(text_.find('\n', offset), text_.size() - 1) + 1;
}

std::vector<Document::Splice> Document::ways_to_add(const std::string& table,
                                                    const std::string& assignment) const {
    std::vector<Splice> ways;
    const auto insert = [&](std::size_t at, std::string text) {
        ways.push_back({at, at, std::move(text)});
    };
    const auto last = std::find_if(entries_.rbegin(), entries_.rend(),
                                   [&](const Entry& entry) { return entry.table == table; });
    if (last != entries_.rend()) {
        insert(end_of_line(last->value_end), assignment + '\n');
        insert(end_of_line(last->value_end), table + '.' + assignment + '\n');
        insert(last->value_end, ", " + assignment);
    }
    for (const Heading& heading : headings_) {
        if (heading.table == table) {
            const std::size_t blank_line = text_.find("\n\n", heading.start);
            insert(std::min(blank_line, text_.size() - 1) + 1, assignment + '\n');
            insert(end_of_line(heading.start), assignment + '\n');
            insert(heading.start + 1, assignment);
        }
    }
    if (table.empty()) {
        insert(0, assignment + '\n');
    } else {
        insert(text_.size(), "\n[" + table + "]\n" + assignment + '\n');
    }
    return ways;
}

// TOML has many ways to write one table. Rather than tell them apart, each likely edit is tried,
// and the first is kept that reads back as wanted with every other entry as it was.
Status Document::apply_first_sound(const std::vector<Splice>& splices, const std::string& table,
                                   const std::string& key, const Value* wanted) {
    const auto others = [&](const Document& document) {
        std::vector<std::tuple<std::string, std::string, Value>> rest;
        for (const Entry& entry : document.entries_) {
            if (entry.table != table || entry.key != key) {
                rest.emplace_back(entry.table, entry.key, entry.value);
            }
        }
        return rest;
    };
    for (const Splice& splice : splices) {
        Result<Document> edited =
            parse(text_.substr(0, splice.start) + splice.text + text_.substr(splice.end));
        if (!edited || others(*edited) != others(*this)) {
            continue;
        }
        const Entry* entry = edited->find(table, key);
        if (wanted == nullptr ? entry == nullptr : entry != nullptr && entry->value == *wanted) {
            *this = std::move(*edited);
            return {};
        }
    }
    const Entry* obstacle = find(table, key) != nullptr ? find(table, key) : find("", table);
    return fail("{}{} cannot be changed as the file is laid out; write it as '{} = ...' under [{}]",
                obstacle != nullptr ? fmt::format("line {}: ", obstacle->line) : "", printable(key),
                printable(key_text(key)), table);
}

} // namespace mazewars::profile
