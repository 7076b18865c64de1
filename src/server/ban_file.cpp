#include "mazewars/server/ban_file.hpp"

#include "mazewars/base/encodings.hpp"
#include "mazewars/base/iso_time.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/base/text.hpp"

#include <algorithm>
#include <set>

namespace mazewars::server {
namespace {

constexpr std::string_view bans_format = "mazewars-bans";
constexpr std::string_view first_bans_version = "1";
/// Adds the two fields below. Only a list that has one is marked so.
constexpr std::string_view bans_version = "2";
constexpr std::string_view until_field = "\tuntil ";
constexpr std::string_view reason_field = "\treason ";
constexpr std::string_view no_prefix = "-";
constexpr std::size_t max_bans_file_bytes = std::size_t{4} * 1024 * 1024;
constexpr std::size_t max_bans_file_lines = 10 * max_bans;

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
    if (!address && place != no_prefix) {
        return fail("after the key comes an IP address, or {} for none", no_prefix);
    }
    Ban ban{*key, address ? std::optional(net::source_prefix_of(*address)) : std::nullopt};
    ban.reason = printable(cut_clause(line, reason_field));
    const std::string until(cut_clause(line, until_field));
    ban.until = parse_iso_time(until);
    if (!until.empty() && !ban.until) {
        return fail("after \"until\" comes a time such as 2026-03-01T20:00:00Z");
    }
    ban.name = printable(trimmed(line));
    return ban;
}

std::string line_of(const Ban& ban) {
    return fmt::format("{} {} {}{}{}", to_hex(ban.key),
                       ban.source_prefix ? ip_text(*ban.source_prefix) : no_prefix,
                       printable(ban.name),
                       ban.until ? std::string(until_field) + iso_time(*ban.until) : "",
                       ban.reason.empty() ? "" : std::string(reason_field) + printable(ban.reason));
}

Status check_bans_header(std::string_view line) {
    if (take_ban_field(line) != bans_format) {
        return fail("a list of bans begins with \"{} {}\"", bans_format, first_bans_version);
    }
    if (trimmed(line) != bans_version && trimmed(line) != first_bans_version) {
        return fail("it is from a newer Maze Wars: update, or use another --data-dir");
    }
    return {};
}

struct BanFileLine {
    std::string text;
    /// Neither for a comment.
    std::optional<Ban> ban;
    bool header = false;
};

Result<std::vector<BanFileLine>> read_ban_lines(const Path& file) {
    std::vector<BanFileLine> lines;
    if (std::error_code unknown; !std::filesystem::exists(file, unknown) && !unknown) {
        return lines;
    }
    const auto contents = read_file(file, max_bans_file_bytes);
    if (!contents) {
        return contents.error();
    }
    const std::string text = decode_text(*contents);
    const std::string_view line_end = text.find('\n') == std::string::npos ? "\r" : "\n";
    std::size_t entries = 0;
    for (std::string_view rest = text; !rest.empty();) {
        BanFileLine& line =
            lines.emplace_back(BanFileLine{std::string(trimmed(take_until(rest, line_end)))});
        const auto at_line = [&](const Error& error) {
            return fail("{}:{}: {}", to_utf8(file), lines.size(), error.message);
        };
        if (lines.size() > max_bans_file_lines) {
            return at_line(fail("over {} lines", max_bans_file_lines));
        }
        // Written back near the start, it would make the file pass for UTF-16.
        if (line.text.find('\0') != std::string::npos) {
            return at_line(fail("this line has a NUL character, so the file is damaged"));
        }
        if (line.text.empty() || line.text.starts_with('#')) {
            continue;
        }
        line.header = entries++ == 0;
        if (line.header) {
            if (const Status header = check_bans_header(line.text); !header) {
                return at_line(header.error());
            }
            continue;
        }
        auto ban = entries <= max_bans + 1 ? parse_ban(line.text) : fail("over {} bans", max_bans);
        if (!ban) {
            return at_line(ban.error());
        }
        line.ban = std::move(*ban);
    }
    return lines;
}

using BanLines = std::set<std::string>;

BanLines lines_of(const std::vector<Ban>& bans) {
    BanLines lines;
    std::ranges::transform(bans, std::inserter(lines, lines.end()), line_of);
    return lines;
}

Status merge_bans(const Path& file, const BanLines& before, const std::vector<Ban>& after) {
    auto lines = read_ban_lines(file);
    if (!lines) {
        return lines.error();
    }
    if (std::ranges::none_of(*lines, &BanFileLine::header)) {
        lines->push_back({.header = true});
        lines->push_back({fmt::format("# key, address or {}, name", no_prefix)});
    }
    const BanLines kept = lines_of(after);
    BanLines stored;
    std::erase_if(*lines, [&](const BanFileLine& line) {
        const std::string ban = line.ban ? line_of(*line.ban) : "";
        const bool lifted = before.contains(ban) && !kept.contains(ban);
        if (line.ban && !lifted) {
            stored.insert(ban);
        }
        return lifted;
    });
    for (const Ban& ban : after) {
        if (std::string text = line_of(ban); !before.contains(text) && stored.insert(text).second) {
            lines->push_back({std::move(text), ban});
        }
    }
    if (stored.size() > max_bans) {
        return fail("cannot add to {}: it holds {} bans already", to_utf8(file), max_bans);
    }
    const bool has_terms = std::ranges::any_of(
        *lines, [](const BanFileLine& line) { return line.ban && !line.ban->terms().empty(); });
    std::string text;
    for (const BanFileLine& line : *lines) {
        text += line.header ? fmt::format("{} {}", bans_format,
                                          has_terms ? bans_version : first_bans_version)
                            : line.text;
        text += '\n';
    }
    if (text.size() > max_bans_file_bytes || lines->size() > max_bans_file_lines) {
        return fail("cannot add to {}: it would be too long to read again", to_utf8(file));
    }
    return write_file(file, bytes_of(text), Readers::OwnerOnly);
}

} // namespace

std::string Ban::terms() const {
    return fmt::format("{}{}{}", until ? "until " + iso_time(*until) : "",
                       until && !reason.empty() ? ": " : "", reason);
}

std::string Ban::terms_clause() const {
    return (until ? " " : reason.empty() ? "" : ": ") + terms();
}

Path bans_file(const Path& data_folder) {
    return data_folder / "bans.txt";
}

Result<std::vector<Ban>> load_bans(const Path& file) {
    auto lines = read_ban_lines(file);
    if (!lines) {
        return lines.error();
    }
    std::vector<Ban> bans;
    for (BanFileLine& line : *lines) {
        if (!line.ban) {
            continue;
        }
        // A name may be any text, so this cannot be an error.
        if (!line.ban->until && fold_case(line.text).find("until 2") != std::string::npos) {
            log::warning("{}: the ban of \"{}\" has no end. To give it one, follow the name with a "
                         "tab and \"until 2026-03-01T20:00:00Z\"",
                         to_utf8(file), line.ban->name);
        }
        bans.push_back(std::move(*line.ban));
    }
    return bans;
}

Status store_bans(const Path& file, const std::vector<Ban>& before, const std::vector<Ban>& after) {
    return with_file_locked(file, [&] { return merge_bans(file, lines_of(before), after); });
}

} // namespace mazewars::server
