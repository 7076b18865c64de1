#include "mazewars/rules/written_option.hpp"

#include "mazewars/base/time.hpp"

namespace mazewars {
namespace {

std::optional<std::int64_t> number_for(const OptionSpec& option, const WrittenValue& written) {
    const auto* whole = std::get_if<std::int64_t>(&written);
    const auto* flag = std::get_if<bool>(&written);
    const auto* text = std::get_if<std::string>(&written);
    switch (option.kind) {
    case OptionSpec::Kind::Number: return whole != nullptr ? std::optional(*whole) : std::nullopt;
    case OptionSpec::Kind::Switch: return flag != nullptr ? std::optional(*flag) : std::nullopt;
    case OptionSpec::Kind::Choice: return text != nullptr ? option.named(*text) : std::nullopt;
    case OptionSpec::Kind::Minutes: break;
    }
    const auto* fraction = std::get_if<double>(&written);
    const double minutes = whole != nullptr      ? static_cast<double>(*whole)
                           : fraction != nullptr ? *fraction
                                                 : -1;
    return minutes >= 0 && minutes <= option.high ? std::optional(seconds_in(minutes))
                                                  : std::nullopt;
}

} // namespace

int seconds_in(double minutes) {
    return static_cast<int>(
        std::chrono::ceil<std::chrono::seconds>(from_seconds(60 * minutes)).count());
}

Result<int> read_option(const OptionSpec& option, const WrittenValue& written) {
    if (const auto* text = std::get_if<std::string>(&written);
        text != nullptr && option.automatic != nullptr && option.named(*text)) {
        return 0;
    }
    const std::optional<std::int64_t> number = number_for(option, written);
    if (!number || !option.allows_written(*number)) {
        return fail("it needs {}{}", option.expected(),
                    option.kind == OptionSpec::Kind::Switch ? ", with no quotes" : "");
    }
    return static_cast<int>(*number);
}

} // namespace mazewars
