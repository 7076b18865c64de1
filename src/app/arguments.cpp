#include "app/arguments.hpp"

#include "app/process.hpp"
#include "mazewars/base/installation.hpp"
#include "mazewars/base/terminal.hpp"
#include "mazewars/base/text.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

namespace mazewars::app {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_wrong_usage = 2;

/// Those of `add_common_options`.
constexpr std::array common_options{"--data-dir", "--no-discovery"};

constexpr const char* needs_a_window = "it must follow a subcommand that opens a window";

/// The root's other options are the main menu's, which a subcommand would ignore.
void refuse_menu_options(const CLI::App& root) {
    for (const CLI::Option* option : root.get_options()) {
        const std::string name = option->get_name();
        if (option->count() > 0 && std::ranges::count(common_options, name) == 0 &&
            !root.get_subcommands().empty()) {
            throw CLI::ValidationError(name, needs_a_window);
        }
    }
}

/// CLI11's own words for this differ from one version to the next.
std::string complaint_about_extras(const CLI::App& root) {
    const std::vector<std::string> extras = root.remaining(true);
    for (const std::string& word : extras) {
        if (word.starts_with("--") && root.get_option_no_throw(word) != nullptr) {
            return fmt::format("{}: {}", word, needs_a_window);
        }
    }
    return fmt::format("not expected here: {}", fmt::join(extras, " "));
}

int wrong_usage(std::string_view cause) {
    show_last_words(printable(cause) + "\nAdd --help to see the usage.");
    return exit_wrong_usage;
}

} // namespace

Subcommand Subcommand::group(const std::string& name, const std::string& help) {
    return {*parser_->add_subcommand(name, help)->require_subcommand(1), *chosen_};
}

Subcommand Subcommand::add(const std::string& name, const std::string& help, CommandAction action) {
    CLI::App* child = parser_->add_subcommand(name, help);
    child->callback([chosen = chosen_, action = std::move(action)] { *chosen = action; });
    return {*child, *chosen_};
}

void Subcommand::flag(const std::string& name, const std::string& help, bool& given) {
    flag(name, help, [&given] { given = true; });
}

void Subcommand::flag(const std::string& name, const std::string& help,
                      std::function<void()> on_given) {
    parser_->add_flag_callback(name, std::move(on_given), help);
}

void Subcommand::words(const Usage& usage, std::vector<std::string>& given) {
    parser_->add_option(usage.name, given, usage.help)
        ->type_name(usage.placeholder)
        ->required(usage.required);
}

void Subcommand::option(const Usage& usage, Reader reader) {
    const auto read = [name = usage.name, reader = std::move(reader)](const std::string& text) {
        if (const Status status = reader(text); !status) {
            throw CLI::ValidationError(name, status.error().message);
        }
    };
    parser_->add_option_function<std::string>(usage.name, read, usage.help)
        ->type_name(usage.placeholder)
        ->required(usage.required);
}

void Subcommand::choice(const std::string& name, const std::string& help,
                        std::vector<std::string> names, std::function<void(std::size_t)> choose) {
    const Usage usage{name, fmt::format("{}", fmt::join(names, "|")), help};
    option(
        usage,
        [names = std::move(names), choose = std::move(choose)](const std::string& text) -> Status {
            const auto found = std::ranges::find(names, fold_case(text));
            if (found == names.end()) {
                return fail("\"{}\" is not one of: {}", text, fmt::join(names, ", "));
            }
            choose(static_cast<std::size_t>(found - names.begin()));
            return {};
        });
}

CommandLine::CommandLine(CommandAction action)
    : parser_(std::make_unique<CLI::App>(
          "Maze Wars: a networked first-person shooter. With no subcommand it opens the menu.",
          "mazewars")),
      chosen_(std::move(action)), common_{.data_folder = default_data_folder()} {
    // On Windows a word that begins with a slash would otherwise be an option, and not a path.
    parser_->allow_windows_style_options(false);
    parser_->require_subcommand(0, 1);
}

void CommandLine::add_common_options(CLI::App& parser) {
    parser.set_version_flag("--version", fmt::format("mazewars {}", program_version()));
    Subcommand(parser, chosen_)
        .option({"--data-dir", "DIR", "Where settings, mazes, replays and keys are stored"},
                path_into(common_.data_folder));
    parser.add_flag_callback(
        "--no-discovery", [this] { common_.discovery = false; },
        "Send no broadcast to find games on the local network");
    for (CLI::App* child : parser.get_subcommands({})) {
        add_common_options(*child);
    }
}

CommandLine::~CommandLine() = default;

int CommandLine::run(int count, const char* const* words) {
    add_common_options(*parser_);
    try {
        parser_->parse(count, words);
        refuse_menu_options(*parser_);
    } catch (const CLI::Success& help) {
        return parser_->exit(help);
    } catch (const CLI::ExtrasError&) {
        return wrong_usage(complaint_about_extras(*parser_));
    } catch (const CLI::ParseError& error) {
        return wrong_usage(error.what());
    }
    Status status;
    try {
        status = chosen_(common_);
    } catch (const std::bad_alloc&) {
        status = fail("there is not enough memory for that");
    }
    if (!status) {
        show_last_words(printable(status.error().message));
        return exit_failure;
    }
    return 0;
}

Status print_report(const Result<std::string>& report) {
    if (!report) {
        return report.error();
    }
    const std::error_code error = try_write_to_terminal(stdout, *report + '\n');
    return error ? Status{fail("cannot write to standard output: {}", error.message())} : Status{};
}

Result<std::int64_t> parse_whole(const std::string& text, std::int64_t low, std::int64_t high) {
    std::int64_t value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc{} || stop != end || value < low || value > high) {
        return fail("\"{}\" is not a whole number from {} to {}", text, low, high);
    }
    return value;
}

Result<double> parse_decimal(const std::string& text, double low, double high) {
    char* stop = nullptr;
    const double value = std::strtod(text.c_str(), &stop);
    if (!text.empty() && *stop == '\0' && value >= low && value <= high) {
        return value;
    }
    return fail("\"{}\" is not a number from {} to {}", text, low, high);
}

Result<std::pair<int, int>> parse_size(const std::string& text, int least_width, int least_height,
                                       int most) {
    const std::size_t by = text.find_first_of("xX");
    const auto width = parse_whole(text.substr(0, by), least_width, most);
    const auto height =
        parse_whole(by == std::string::npos ? "" : text.substr(by + 1), least_height, most);
    if (!width || !height) {
        return fail("\"{0}\" is not a size such as 1280x720, from {1}x{2} to {3}x{3}", text,
                    least_width, least_height, most);
    }
    return std::pair(static_cast<int>(*width), static_cast<int>(*height));
}

} // namespace mazewars::app
