// A TOML text of `[table] key = value` that can be changed in place, so that whatever else a
// person wrote in it stays exactly as it was. This keeps toml++ behind one source file.
#pragma once

#include "mazewars/base/result.hpp"
#include "mazewars/rules/written_option.hpp"

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace mazewars::profile {

using StringList = std::vector<std::string>;

/// `std::monostate` stands for the kinds of value that nothing here stores. A `double` has a
/// fraction: 2.0 is read as 2.
using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string, StringList,
                           std::chrono::sys_seconds>;

[[nodiscard]] std::string to_toml(const Value& value);
/// For `read_option`.
[[nodiscard]] WrittenValue as_written(const Value& value);

struct TomlEntry {
    /// Empty above the first heading.
    std::string table;
    std::string key;
    Value value;
    int line = 0;
    /// Offsets into the text.
    std::size_t key_start = 0;
    std::size_t value_start = 0;
    std::size_t value_end = 0;
};

class TomlDocument {
public:
    static constexpr std::size_t max_line_bytes = 8192;

    /// `text` is UTF-8 with "\n" line ends. An error starts with "line N: ".
    static Result<TomlDocument> parse(std::string text);

    [[nodiscard]] const std::string& text() const { return text_; }
    /// In the order of the text.
    [[nodiscard]] const std::vector<TomlEntry>& entries() const { return entries_; }
    [[nodiscard]] const TomlEntry* find(std::string_view table, std::string_view key) const;
    /// The value as it was typed, cut short to fit a message.
    [[nodiscard]] std::string excerpt(const TomlEntry& entry) const;

    /// Both fail, and change nothing, if the text is laid out so that the edit would disturb
    /// another value.
    Status set(const std::string& table, const std::string& key, const Value& value);
    Status erase(const std::string& table, const std::string& key);

private:
    /// `start` is at a table's `[heading]`, its opening brace, or its name in a dotted key. `end`
    /// is past its closing brace, if it has one.
    struct TableSpan {
        std::string name;
        std::size_t start = 0;
        std::size_t end = 0;
    };
    /// Every edit is one of these: `text` takes the place of what lies from `start` to `end`.
    struct Splice {
        std::size_t start = 0;
        std::size_t end = 0;
        std::string text;
    };

    [[nodiscard]] Splice insertion(const std::string& table, const std::string& assignment) const;
    [[nodiscard]] Splice removal(const TomlEntry& entry) const;
    /// Keeps the result only if `key` reads back as `wanted` (null for absent), and every other
    /// entry as it was.
    Status apply(const Splice& splice, const std::string& table, const std::string& key,
                 const Value* wanted);

    std::string text_;
    std::vector<TomlEntry> entries_;
    std::vector<TableSpan> tables_;
};

} // namespace mazewars::profile
