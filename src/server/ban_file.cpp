#include "mazewars/server/ban_file.hpp"

#include "mazewars/base/encodings.hpp"
#include "mazewars/base/text.hpp"

#include <algorithm>

namespace mazewars::server {
namespace {

constexpr std::string_view bans_format = "mazewars-bans";
constexpr std::string_view bans_version = "1";
constexpr std::string_view no_household = "-";
constexpr std::size_t max_bans_file_bytes = std::size_t{4} * 1024 * 1024;

/// Takes from `text` what comes before the first of `ends`.
std::string_view take_until(std::string_view& text, std::string_view ends) {
    const std::size_t end = std::min(text.find_first_of(ends), text.size());
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
    return taken;
}

std::string_view take_ban_field(std::string_view& line) {
    line = trimmed(line);
    return take_until(line, " \t");
}

Result<Ban> parse_ban(std::string_view line) {
    const auto key = net::parse_key(take_ban_field(line));
    if (!key) {
        return fail("a ban begins with a key of 64 hexadecimal digits");
    }
    const std::string_view place = take_ban_field(line);
    const auto address = net::parse_ip(place);
    if (!address && place != no_household) {
        return fail("after the key comes an IP address, or {} for none", no_household);
    }
    return Ban{*key, address ? std::optional(net::source_prefix_of(*address)) : std::nullopt,
               printable(trimmed(line))};
}

Status check_bans_header(std::string_view line) {
    if (take_ban_field(line) != bans_format) {
        return fail("a list of bans begins with \"{} {}\"", bans_format, bans_version);
    }
    if (trimmed(line) != bans_version) {
        return fail("it is from a newer Maze Wars: update, or use another --data-dir");
    }
    return {};
}

} // namespace

Path bans_file(const Path& data_folder) {
    return data_folder / "bans.txt";
}

Result<std::vector<Ban>> load_bans(const Path& file) {
    std::vector<Ban> bans;
    if (std::error_code unknown; !std::filesystem::exists(file, unknown) && !unknown) {
        return bans;
    }
    const auto contents = read_file(file, max_bans_file_bytes);
    if (!contents) {
        return contents.error();
    }
    const std::string text = decode_text(*contents);
    std::string_view rest = text;
    const std::string_view line_end = text.find('\n') == std::string::npos ? "\r" : "\n";
    bool begun = false;
    for (int number = 1; !rest.empty(); ++number) {
        const std::string_view line = trimmed(take_until(rest, line_end));
        const auto at_line = [&](const Error& error) {
            return fail("{}:{}: {}", to_utf8(file), number, error.message);
        };
        if (line.empty() || line.starts_with('#')) {
            continue;
        }
        if (!std::exchange(begun, true)) {
            if (const Status header = check_bans_header(line); !header) {
                return at_line(header.error());
            }
            continue;
        }
        auto ban = bans.size() < max_bans ? parse_ban(line) : fail("over {} bans", max_bans);
        if (!ban) {
            return at_line(ban.error());
        }
        bans.push_back(std::move(*ban));
    }
    return bans;
}

Status store_bans(const Path& file, const std::vector<Ban>& before, const std::vector<Ban>& after) {
    auto stored = load_bans(file);
    if (!stored) {
        return stored.error();
    }
    const auto has = [](const std::vector<Ban>& bans, const Ban& ban) {
        return std::find(bans.begin(), bans.end(), ban) != bans.end();
    };
    std::erase_if(*stored, [&](const Ban& ban) { return !has(after, ban) && has(before, ban); });
    for (const Ban& ban : after) {
        if (!has(before, ban) && !has(*stored, ban)) {
            stored->push_back(ban);
        }
    }
    if (stored->size() > max_bans) {
        return fail("cannot add to {}: it holds {} bans already", to_utf8(file), max_bans);
    }
    std::string text =
        fmt::format("{} {}\n# key, address or {}, name\n", bans_format, bans_version, no_household);
    for (const Ban& ban : *stored) {
        text += fmt::format("{} {} {}\n", to_hex(ban.key),
                            ban.household ? ip_text(*ban.household) : no_household,
                            printable(ban.name));
    }
    return write_file(file, bytes_of(text), Readers::OwnerOnly);
}

} // namespace mazewars::server
