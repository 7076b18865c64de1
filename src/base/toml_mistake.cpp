#include "mazewars/base/toml_mistake.hpp"

#include "mazewars/base/text.hpp"

namespace mazewars {

std::string toml_mistake(std::string_view description) {
    const auto says = [&](std::string_view words) {
        return description.find(words) != std::string_view::npos;
    };
    const char* remedy = "";
    if (says("parsing value") || says("parsing boolean") || says("parsing floating-point")) {
        remedy = " (a value is a number, true, false, or text in \"straight quotes\")";
    } else if (says("escape sequence") || says("unicode scalar")) {
        remedy = " (text with a backslash, such as a Windows path, goes in 'single quotes')";
    }
    const std::size_t colon = description.find(": ");
    return printable(description.substr(colon == std::string_view::npos ? 0 : colon + 2)) + remedy;
}

} // namespace mazewars
