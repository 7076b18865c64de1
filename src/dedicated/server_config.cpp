// Reads the file that config/server.toml is an example of.

#include "mazewars/base/encodings.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/base/toml_mistake.hpp"
#include "mazewars/dedicated/serve.hpp"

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

/// A name or a file; or a table with that as its `map`, a `mode`, or both.
Status add_rotation_entry(const ConfigValue& written, const Path& folder, const Path& data_folder,
                          ServerOptions& options) {
    const ConfigValue* map = &written;
    server::RotationEntry entry;
    if (const toml::table* const table = written.as_table()) {
        map = table->get("map");
        for (const auto& [key, value] : *table) {
            if (key == "mode") {
                const Result<int> mode = read_option(options::mode, as_written(value));
                if (!mode) {
                    return fail("mode: {}", mode.error().message);
                }
                entry.mode = static_cast<ModeId>(*mode);
            } else if (key != "map") {
                return fail("it may have a map and a mode, but no \"{}\"", truncated(key, 64));
            }
        }
    }
    if (map != nullptr) {
        const Result<std::string> name = text_value(*map);
        if (!name) {
            return name.error();
        }
        const Path beside = folder / path_from(*name);
        std::error_code missing;
        auto level = choose_level(
            std::filesystem::is_regular_file(beside, missing) ? to_utf8(beside) : *name,
            data_folder);
        if (!level) {
            return level.error();
        }
        if (*level) {
            entry.level = options.levels.size();
            options.levels.push_back(std::move(**level));
        }
    }
    options.rotation.push_back(entry);
    return {};
}

Status read_rotation(const ConfigValue& value, const Path& folder, const Path& data_folder,
                     ServerOptions& options) {
    const toml::array* const list = value.as_array();
    if (list == nullptr || list->size() > max_rotation) {
        return fail(
            R"(it needs a list of up to {} names or files, such as ["my.maze", {{map = "citadel", mode = "flag"}}])",
            max_rotation);
    }
    for (std::size_t place = 0; place < list->size() && !options.map; ++place) {
        if (const Status added = add_rotation_entry((*list)[place], folder, data_folder, options);
            !added) {
            return fail("entry {}: {}", place + 1, added.error().message);
        }
    }
    return {};
}

Result<std::vector<std::string>> admins_value(const ConfigValue& value) {
    const toml::array* const list = value.as_array();
    std::string all;
    for (std::size_t place = 0; place < (list != nullptr ? list->size() : 1); ++place) {
        const Result<std::string> text = text_value(list != nullptr ? (*list)[place] : value);
        if (!text) {
            return text.error();
        }
        all += *text + ' ';
    }
    return check_admins(all);
}

ConfigKeys config_keys(ServerOptions& options, const Path& folder, const Path& data_folder) {
    const auto path = [folder](const std::string& text) {
        return Result(folder / path_from(text));
    };
    ConfigKeys keys{
        {"version", check_config_version},
        {"name", text_key(options.name, check_server_name)},
        {"port", whole_key(options.port, 0, UINT16_MAX)},
        {"bind", optional_text_key(options.bind, check_bind)},
        {"password", text_key(options.password, check_password)},
        {"maps",
         [&options, folder, data_folder](const ConfigValue& value) {
             return read_rotation(value, folder, data_folder, options);
         }},
        {"seed", whole_key(options.seed, 0, INT64_MAX)},
        {"start", switch_key(options.start)},
        {"web", switch_key(options.web)},
        {"internet", switch_key(options.internet)},
        {"rendezvous", optional_text_key(options.rendezvous, online::parse_rendezvous_address)},
        {"public", switch_key(options.is_public)},
        {"ready", whole_key(options.ready_to_start, 1, max_players)},
        {"matches", whole_key(options.matches, 0, ServerOptions::max_matches)},
        {"results", optional_text_key(options.results_file, path)},
        {"record_limit", whole_key(options.record_limit, 0, ServerOptions::max_record_limit)},
        {"motd", text_key(options.motd, check_motd)},
        {"admins", unless_flagged(options.admins, &admins_value)},
        {"record", optional_text_key(options.record_folder, path)},
    };
    // `record` above keeps its place: here it is a folder, and only in the menus a switch.
    for (const OptionSpec* option : all_options()) {
        keys.emplace(option->key, option_key(*option, options.values));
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

Result<ServerOptions> with_setting(const std::string& key, const std::string& value,
                                   const Path& data_folder) {
    const auto read = [&](const ConfigValue& written) -> Result<ServerOptions> {
        ServerOptions options;
        const ConfigKeys keys = config_keys(options, {}, data_folder);
        const Status done = keys.contains(key) ? keys.at(key)(written) : unknown_key(keys);
        return done ? Result(options) : fail("{}: {}", truncated(key, 64), done.error().message);
    };
    Result<ServerOptions> as_text = read(toml::value<std::string>(value));
    try {
        const toml::table table = toml::parse("value = " + value);
        const Result<ServerOptions> as_toml = read(*table.get("value"));
        return as_toml || !as_text ? as_toml : as_text;
    } catch (const toml::parse_error&) {
        return as_text;
    }
}

Result<ServerOptions> with_config(ServerOptions options, const Path& file,
                                  const Path& data_folder) {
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
