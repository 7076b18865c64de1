// Reads the file that config/server.toml is an example of.

#include "mazewars/base/encodings.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/base/toml_mistake.hpp"
#include "mazewars/dedicated/serve.hpp"
#include "mazewars/maze/catalogue.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <map>

namespace mazewars::dedicated {
namespace {

constexpr std::size_t max_config_bytes = std::size_t{32} * 1024;
constexpr std::size_t max_rotation = 256;
constexpr int config_version = 1;

using ConfigValue = toml::node;
using ConfigKeys = std::map<std::string_view, std::function<Status(const ConfigValue&)>>;

Result<std::int64_t> whole_value(const ConfigValue& value, std::int64_t low, std::int64_t high) {
    const auto number = value.value_exact<std::int64_t>();
    if (!number || *number < low || *number > high) {
        return fail("it needs a whole number from {} to {}", low, high);
    }
    return *number;
}

Result<std::string> text_value(const ConfigValue& value) {
    if (const auto text = value.value_exact<std::string>()) {
        return *text;
    }
    return fail("it needs text in \"quotes\"");
}

WrittenValue as_written(const ConfigValue& value) {
    switch (value.type()) {
    case toml::node_type::boolean: return value.as_boolean()->get();
    case toml::node_type::integer: return value.as_integer()->get();
    case toml::node_type::floating_point: return value.as_floating_point()->get();
    case toml::node_type::string: return value.as_string()->get();
    default: return {};
    }
}

/// Checks a value, and stores it unless a flag has given one already.
auto option_key(const OptionSpec& option, OptionValues& values) {
    return [&option, &values](const ConfigValue& value) -> Status {
        const Result<int> number = read_option(option, as_written(value));
        if (!number) {
            return number.error();
        }
        values.emplace(option.key, *number);
        return {};
    };
}

Status check_config_version(const ConfigValue& value) {
    if (!value.is_integer()) {
        return fail("it needs the number {}, with no quotes", config_version);
    }
    if (value.value_exact<std::int64_t>() != config_version) {
        return fail("this program reads version {}; a higher one needs a newer Maze Wars",
                    config_version);
    }
    return {};
}

/// Checks a value with `read`, and stores it unless a flag has set `target` already.
template <typename Value, typename Read>
auto unless_flagged(std::optional<Value>& target, const Read& read) {
    return [&target, read](const ConfigValue& value) -> Status {
        const auto checked = read(value);
        if (!checked) {
            return checked.error();
        }
        target = target.value_or(static_cast<Value>(*checked));
        return {};
    };
}

template <typename Value>
auto whole_key(std::optional<Value>& target, std::int64_t low, std::int64_t high) {
    return unless_flagged(target,
                          [=](const ConfigValue& value) { return whole_value(value, low, high); });
}

template <typename Value, typename Check>
auto text_key(std::optional<Value>& target, const Check& check) {
    return unless_flagged(target, [=](const ConfigValue& value) -> Result<Value> {
        const auto text = text_value(value);
        return text ? check(*text) : text.error();
    });
}

/// For a key whose empty text means none.
template <typename Value, typename Check>
auto optional_text_key(std::optional<Value>& target, const Check& check) {
    return [read = text_key(target, check)](const ConfigValue& value) {
        return value.value_exact<std::string>() == "" ? Status{} : read(value);
    };
}

auto switch_key(bool& target) {
    return [&target](const ConfigValue& value) -> Status {
        if (!value.is_boolean()) {
            return fail("it needs true or false, with no quotes");
        }
        target = target || value.value_or(false);
        return {};
    };
}

Status read_rotation(const ConfigValue& value, const Path& folder, const Path& data_folder,
                     MatchOptions& match) {
    const toml::array* const list = value.as_array();
    const auto name_in = [](const ConfigValue& entry) {
        const toml::table* const table = entry.as_table();
        const bool whole = table != nullptr && table->size() == (table->contains("mode") ? 2U : 1U);
        return whole ? (*table)["map"].value_exact<std::string>()
                     : entry.value_exact<std::string>();
    };
    if (list == nullptr || list->size() > max_rotation ||
        !std::all_of(list->begin(), list->end(),
                     [&](const ConfigValue& entry) { return name_in(entry).has_value(); })) {
        return fail(
            R"(it needs a list of up to {} names or files, such as ["my.maze", {{map = "citadel", mode = "flag"}}])",
            max_rotation);
    }
    if (!match.maps.empty()) {
        return {};
    }
    for (const ConfigValue& entry : *list) {
        const std::string name = *name_in(entry);
        const Path beside = folder / path_from(name);
        std::error_code missing;
        match.maps.push_back(std::filesystem::is_regular_file(beside, missing) ? to_utf8(beside)
                                                                               : name);
        if (const auto level = find_level(match.maps.back(), data_folder); !level) {
            return level.error();
        }
        const ConfigValue* const written =
            entry.is_table() ? entry.as_table()->get("mode") : nullptr;
        const Result<int> mode =
            written != nullptr ? read_option(options::mode, as_written(*written)) : Result(0);
        if (!mode) {
            return fail("the mode of {}: {}", printable(name), mode.error().message);
        }
        match.map_modes.push_back(written != nullptr ? std::optional(static_cast<ModeId>(*mode))
                                                     : std::nullopt);
    }
    return {};
}

Result<std::vector<std::string>> admins_value(const ConfigValue& value) {
    const toml::array* const list = value.as_array();
    std::string all = list != nullptr ? "" : value.value_or<std::string>("?");
    for (std::size_t place = 0; list != nullptr && place < list->size(); ++place) {
        all += (*list)[place].value_or<std::string>("?") + ' ';
    }
    return check_admins(all);
}

ConfigKeys config_keys(ServeOptions& options, const Path& folder, const Path& data_folder) {
    MatchOptions& match = options.match;
    const auto path = [folder](const std::string& text) {
        return Result(folder / path_from(text));
    };
    ConfigKeys keys{
        {"version", check_config_version},
        {"name", text_key(match.name, check_server_name)},
        {"port", whole_key(match.port, 0, UINT16_MAX)},
        {"bind", optional_text_key(match.bind, check_bind)},
        {"password", text_key(match.password, check_password)},
        {"maps",
         [&match, folder, data_folder](const ConfigValue& value) {
             return read_rotation(value, folder, data_folder, match);
         }},
        {"seed", whole_key(match.seed, 0, INT64_MAX)},
        {"start", switch_key(match.start)},
        {"web", switch_key(match.web)},
        {"internet", switch_key(match.internet)},
        {"rendezvous", optional_text_key(match.rendezvous, online::parse_rendezvous_address)},
        {"public", switch_key(match.is_public)},
        {"ready", whole_key(options.ready_to_start, 1, max_players)},
        {"matches", whole_key(options.matches, 0, ServeOptions::max_matches)},
        {"results", optional_text_key(options.results_file, path)},
        {"record_limit", whole_key(options.record_limit, 0, ServeOptions::max_record_limit)},
        {"motd", text_key(options.motd, check_motd)},
        {"admins", unless_flagged(options.admins, &admins_value)},
        {"record", optional_text_key(match.record_folder, path)},
    };
    // `record` above keeps its place: here it is a folder, and only in the menus a switch.
    for (const OptionSpec* option : all_options()) {
        keys.emplace(option->key, option_key(*option, match.values));
    }
    return keys;
}

Error unknown_key(const ConfigKeys& keys) {
    std::string known;
    for (const auto& [name, read] : keys) {
        known += fmt::format("{}{}", known.empty() ? "" : ", ", name);
    }
    return fail("there is no such key. The keys are {}", known);
}

} // namespace

Result<ServeOptions> with_setting(const std::string& key, const std::string& value,
                                  const Path& data_folder) {
    const auto read = [&](const ConfigValue& written) -> Result<ServeOptions> {
        ServeOptions options;
        const ConfigKeys keys = config_keys(options, {}, data_folder);
        const Status done = keys.contains(key) ? keys.at(key)(written) : unknown_key(keys);
        return done ? Result(options) : fail("{}: {}", truncated(key, 64), done.error().message);
    };
    Result<ServeOptions> as_text = read(toml::value<std::string>(value));
    try {
        const toml::table table = toml::parse("value = " + value);
        const Result<ServeOptions> as_toml = read(*table.get("value"));
        return as_toml || !as_text ? as_toml : as_text;
    } catch (const toml::parse_error&) {
        return as_text;
    }
}

Result<ServeOptions> with_config(ServeOptions options, const Path& file, const Path& data_folder) {
    const auto contents = read_file(file, max_config_bytes);
    if (!contents) {
        return contents.error();
    }
    std::string text = decode_text(*contents);
    if (text.find('\n') == std::string::npos) {
        std::ranges::replace(text, '\r', '\n');
    }
    toml::table table;
    try {
        table = toml::parse(text);
    } catch (const toml::parse_error& error) {
        return fail("{}:{}: {}", to_utf8(file), error.source().begin.line,
                    toml_mistake(error.description()));
    }
    // In the file's order, so that the first mistake is the one named.
    std::multimap<toml::source_index, std::string_view> names;
    for (const auto& [key, value] : table) {
        names.emplace(key.source().begin.line, key.str());
    }
    const ConfigKeys keys = config_keys(options, file.parent_path(), data_folder);
    for (const auto& [line, name] : names) {
        const auto key = keys.find(name);
        const Status read = key == keys.end() ? unknown_key(keys) : key->second(*table.get(name));
        if (!read) {
            return fail("{}:{}: {}: {}", to_utf8(file), line, truncated(name, 64),
                        read.error().message);
        }
    }
    return options;
}

} // namespace mazewars::dedicated
