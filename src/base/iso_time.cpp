#include "mazewars/base/iso_time.hpp"

#include "mazewars/base/text.hpp"

#include <fmt/chrono.h>

namespace mazewars {

std::chrono::sys_seconds calendar_now() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

std::string iso_time(std::chrono::sys_seconds when) {
    const auto since_1970 = static_cast<std::time_t>(when.time_since_epoch().count());
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(since_1970));
}

std::optional<std::chrono::sys_seconds> parse_iso_time(const std::string& text) {
    using namespace std::chrono;
    const auto field = [&](std::size_t start, std::size_t length) {
        return whole_number<std::uint16_t>(text.substr(std::min(start, text.size()), length))
            .value_or(0);
    };
    const year_month_day date{year(field(0, 4)), month(field(5, 2)), day(field(8, 2))};
    if (!date.ok() || date.year() < year(1970)) {
        return std::nullopt;
    }
    const sys_seconds when =
        sys_days(date) + hours(field(11, 2)) + minutes(field(14, 2)) + seconds(field(17, 2));
    return iso_time(when) == text ? std::optional(when) : std::nullopt;
}

} // namespace mazewars
