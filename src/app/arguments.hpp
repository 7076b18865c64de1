// The command line's grammar. It keeps CLI11, which is slow to compile, behind one source file.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/base/result.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming)
namespace CLI {
class App;
class Option;
} // namespace CLI

namespace mazewars::app {

/// The options that every subcommand takes, before or after its name.
struct CommonOptions {
    Path data_folder;
    bool discovery = true;
};

/// What a subcommand does. An error is printed and gives exit status 1.
using CommandAction = std::function<Status(const CommonOptions&)>;

/// Reads an option's text into its place. An error is wrong usage: exit status 2.
using Reader = std::function<Status(const std::string&)>;

/// The name, placeholder and help of an option. A name with no dashes is positional.
struct Usage {
    std::string name;
    std::string placeholder;
    std::string help;
    bool required = false;
};

/// A node of the command tree. The variables that options are read into must live as long as the
/// tree: the usual way is a `shared_ptr` that the action holds.
class Subcommand {
public:
    /// Adds a subcommand that only groups others, such as `maze`.
    Subcommand group(const std::string& name, const std::string& help);
    Subcommand add(const std::string& name, const std::string& help, CommandAction action);

    void flag(const std::string& name, const std::string& help, bool& given);
    void flag(const std::string& name, const std::string& help, std::function<void()> on_given);
    void option(const Usage& usage, Reader reader);
    /// An option that takes any number of words.
    void words(const Usage& usage, std::vector<std::string>& given);

    /// An option that takes one of `values`, whose names the usage lists.
    template <typename Target, typename Enum, std::size_t Count>
    void choice(const std::string& name, const std::string& help, Target& target,
                const std::array<Enum, Count>& values) {
        std::vector<std::string> names;
        names.reserve(Count);
        for (const Enum value : values) {
            names.emplace_back(name_of(value));
        }
        choice(name, help, std::move(names),
               [&target, values](std::size_t place) { target = values.at(place); });
    }

private:
    friend class CommandLine;
    Subcommand(CLI::App& parser, CommandAction& chosen) : parser_(&parser), chosen_(&chosen) {}

    void choice(const std::string& name, const std::string& help, std::vector<std::string> names,
                std::function<void(std::size_t)> choose);

    CLI::App* parser_;
    CommandAction* chosen_;
};

class CommandLine {
public:
    /// `action` runs when no subcommand is named.
    explicit CommandLine(CommandAction action);
    ~CommandLine();
    CommandLine(const CommandLine&) = delete;
    CommandLine& operator=(const CommandLine&) = delete;

    [[nodiscard]] Subcommand root() { return {*parser_, chosen_}; }

    /// Parses, runs the chosen action and gives the exit status.
    [[nodiscard]] int run(int count, const char* const* words);

private:
    /// To `parser` and all below it. CLI11's fall-through would also bring the root's other
    /// options into each subcommand's help.
    void add_common_options(CLI::App& parser);

    std::unique_ptr<CLI::App> parser_;
    CommandAction chosen_;
    CommonOptions common_;
};

/// Prints a line on stdout; or gives the error that came instead of it.
Status print_report(const Result<std::string>& report);

/// What an argument that names a server may be.
inline constexpr const char* server_help =
    "host, host:port, an IPv6 address, [v6]:port, an invite or a saved alias";

Result<std::int64_t> parse_whole(const std::string& text, std::int64_t low, std::int64_t high);
Result<double> parse_decimal(const std::string& text, double low, double high);
/// `WxH`, with each side from the least given up to `most`.
Result<std::pair<int, int>> parse_size(const std::string& text, int least_width, int least_height,
                                       int most);
/// Reads with `parse` and stores the value as a `Value` in `target`, which may be an optional.
template <typename Value, typename Target, typename Parse>
[[nodiscard]] Reader into(Target& target, Parse parse) {
    return [&target, parse = std::move(parse)](const std::string& text) -> Status {
        const auto value = parse(text);
        if (!value) {
            return value.error();
        }
        target = static_cast<Value>(*value);
        return {};
    };
}

template <typename Value = int, typename Target>
[[nodiscard]] Reader whole_into(Target& target, std::int64_t low, std::int64_t high) {
    return into<Value>(target,
                       [=](const std::string& text) { return parse_whole(text, low, high); });
}

template <typename Target>
[[nodiscard]] Reader seed_into(Target& target) {
    return whole_into<std::uint64_t>(target, 0, INT64_MAX);
}

template <typename Target>
[[nodiscard]] Reader decimal_into(Target& target, double low, double high) {
    return into<double>(target,
                        [=](const std::string& text) { return parse_decimal(text, low, high); });
}

template <typename Target>
[[nodiscard]] Reader text_into(Target& target) {
    return into<std::string>(target, [](const std::string& text) { return Result(text); });
}

template <typename Target>
[[nodiscard]] Reader path_into(Target& target) {
    return into<Path>(target, [](const std::string& text) { return Result(path_from(text)); });
}

} // namespace mazewars::app
