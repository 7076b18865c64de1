// The one list of what the settings file holds. A new setting is a member and a line in this list.
#pragma once

#include "mazewars/profile/settings.hpp"
#include "mazewars/profile/toml_document.hpp"

#include <functional>

namespace mazewars::profile {

inline constexpr std::string_view keys_table = "keys";

struct Field {
    std::string table;
    std::string key;
    /// Completes "it must be": "a whole number from 0 to 100".
    std::string expected;
    std::function<Value()> get;
    /// False, changing nothing, if the value is not as expected.
    std::function<bool(const Value&)> set;
};

/// In the order of a fresh file. They refer to `settings`, which must outlive them.
[[nodiscard]] std::vector<Field> fields_of(Settings& settings);

/// The key names in a value, which is a list of them or a single one.
[[nodiscard]] std::optional<StringList> key_names_in(const Value& value);

} // namespace mazewars::profile
