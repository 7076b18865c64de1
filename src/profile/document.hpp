// A TOML text of `[table] key = value` that can be changed in place, so that whatever else a
// person wrote in it stays exactly as it was. This keeps toml++ behind one source file.
#pragma once

#include "mazewars/base/result.hpp"

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace mazewars::profile {

using Words = std::vector<std::string>;

/// `std::monostate` stands for the kinds of value that nothing here stores.
using Value =
    std::variant<std::monostate, bool, std::int64_t, std::string, Words, std::chrono::sys_seconds>;

[[nodiscard]] std::string to_toml(const Value& value);

struct Entry {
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

class Document {
public:
    static constexpr std::size_t max_line_bytes = 8192;

    /// `text` is UTF-8 with "\n" line ends. An error starts with "line N: ".
    static Result<Document> parse(std::string text);

    [[nodiscard]] const std::string& text() const { return text_; }
    /// In the order of the text.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] const Entry* find(std::string_view table, std::string_view key) const;
    /// The value as it was typed, cut short to fit a message.
    [[nodiscard]] std::string excerpt(const Entry& entry) const;

    /// Both fail, and change nothing, if the text is laid out so that the edit would disturb
    /// another value.
    Status set(const std::string& table, const std::string& key, const Value& value);
    Status erase(const std::string& table, const std::string& key);

private:
    struct Heading {
        std::string table;
        std::size_t start = 0;
    };
    struct Splice {
        std::size_t start = 0;
        std::size_t end = 0;
        std::string text;
    };

    [[nodiscard]] std::vector<Splice> ways_to_add(const std::string& table,
                                                  const std::string& assignment) const;
    [[nodiscard]] std::size_t end_of_line(std::size_t offset) const;
    Status apply_first_sound(const std::vector<Splice>& splices, const std::string& table,
                             const std::string& key, const Value* wanted);

    std::string text_;
    std::vector<Entry> entries_;
    std::vector<Heading> headings_;
};

} // namespace mazewars::profile
