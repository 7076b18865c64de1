// docs/internet.md gives the layout of the bytes. They are written in Crockford's Base32, which has
// no character that a chat program takes for markup, and forgives O for 0 and I or L for 1.

#include "mazewars/online/invite.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/net/host_port.hpp"
#include "mazewars/net/wire.hpp"

#include <zlib.h>

namespace mazewars::online {
namespace {

constexpr std::string_view invite_scheme = "mazewars:";
constexpr std::string_view invite_path = "join/";
constexpr std::string_view base32_digits = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr std::uint8_t invite_version = 1;
constexpr std::size_t checksum_bytes = 4;
constexpr std::size_t max_pasted_bytes = 4096;
constexpr std::size_t v4_offset = 12;

/// The byte before each address is one of these kinds, and any of the two flags.
enum AddressTag : std::uint8_t { TagV4, TagV6, TagName, TagKinds, TagPort = 4, TagService = 8 };

std::string to_base32(ByteView bytes) {
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 5) {
        const unsigned next = bit / 8 + 1 < bytes.size() ? bytes[bit / 8 + 1] : 0U;
        const unsigned pair = bytes[bit / 8] * 256U + next;
        text += base32_digits[pair >> (11 - bit % 8) & 31U];
    }
    return text;
}

Bytes from_base32(ByteView digits) {
    Bytes bytes;
    unsigned pending = 0;
    int bits = 0;
    for (const std::uint8_t digit : digits) {
        pending = pending << 5 | digit;
        bits += 5;
        if (bits >= 8) {
            bytes.push_back(static_cast<std::uint8_t>(pending >> (bits -= 8)));
        }
    }
    return bytes;
}

std::uint32_t checksum_of(ByteView bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, bytes.data(), bytes.size()));
}

bool has_right_checksum(ByteView bytes) {
    return bytes.size() > checksum_bytes &&
           checksum_of(bytes.first(bytes.size() - checksum_bytes)) ==
               net::WireReader(bytes.last(checksum_bytes)).number<std::uint32_t>();
}

void put_address(net::WireWriter& writer, const net::HostPort& place, std::uint16_t usual_port,
                 int flags) {
    const std::optional<net::Address> ip = net::parse_ip(place.host);
    const int kind = !ip ? TagName : ip->is_v4() ? TagV4 : TagV6;
    writer.put(static_cast<std::uint8_t>(kind | flags | (place.port != usual_port ? TagPort : 0)));
    if (ip) {
        writer.put(ByteView(ip->ip).subspan(ip->is_v4() ? v4_offset : 0));
    } else {
        writer.put(static_cast<std::uint8_t>(place.host.size()));
        writer.put(bytes_of(place.host));
    }
    if (place.port != usual_port) {
        writer.put(place.port);
    }
}

bool take_address(net::WireReader& reader, Invite& invite) {
    const auto tag = reader.number<std::uint8_t>();
    const int kind = tag & TagKinds;
    const bool service = (tag & TagService) != 0;
    net::Address address = net::Address::v4({}, 0);
    std::string_view name;
    if (kind == TagName) {
        name = text_of(reader.take(reader.number<std::uint8_t>()));
    } else {
        const std::size_t offset = kind == TagV4 ? v4_offset : 0;
        std::ranges::copy(reader.take(address.ip.size() - offset), &address.ip.at(offset));
    }
    const std::uint16_t usual_port = service ? default_rendezvous_port : invite.game.port;
    address.port = (tag & TagPort) != 0 ? reader.number<std::uint16_t>() : usual_port;
    if (!reader.ok() || kind == TagKinds || tag >= 2 * TagService || address.port == 0) {
        return false;
    }
    if (!service) {
        invite.addresses.push_back(address);
        return kind != TagName && invite.addresses.size() <= Invite::max_addresses;
    }
    invite.rendezvous = {kind == TagName ? std::string(name) : ip_text(address), address.port};
    const Result<net::HostPort> checked = net::parse_host_port(to_string(*invite.rendezvous));
    return checked && *checked == invite.rendezvous;
}

Result<Invite> invite_in(ByteView bytes) {
    net::WireReader reader(bytes.first(bytes.size() - checksum_bytes));
    if (reader.number<std::uint8_t>() != invite_version) {
        return fail("this invite is from a newer Maze Wars: update, and try it again");
    }
    Invite invite;
    std::ranges::copy(reader.take(invite.game.fingerprint.size()), invite.game.fingerprint.begin());
    invite.game.port = reader.number<std::uint16_t>();
    bool valid = reader.left() > 0;
    while (valid && reader.left() > 0) {
        valid = take_address(reader, invite);
    }
    return valid ? Result(invite) : fail("this invite was not made by Maze Wars: ask for another");
}

/// Pasted text brings capitals, full-width letters, soft hyphens and zero-width spaces.
std::string plain_lower_case(std::string_view text) {
    std::u32string points = code_points(fold_case(composed(truncated(text, max_pasted_bytes))));
    std::erase_if(points, [](char32_t point) { return point > 127 && is_invisible(point); });
    return from_code_points(points);
}

} // namespace

GameId GameId::of(const net::PublicKey& key, std::uint16_t port) {
    GameId game{.port = port};
    std::copy_n(key.bytes.begin(), game.fingerprint.size(), game.fingerprint.begin());
    return game;
}

std::string fingerprint(const GameId& game) {
    net::PublicKey key;
    std::ranges::copy(game.fingerprint, key.bytes.begin());
    return net::fingerprint(key);
}

std::string to_string(const Invite& invite) {
    Bytes bytes{invite_version};
    net::WireWriter writer(bytes);
    writer.put(invite.game.fingerprint);
    writer.put(invite.game.port);
    for (const net::Address& address : invite.addresses) {
        put_address(writer, host_port_of(address), invite.game.port, 0);
    }
    if (invite.rendezvous) {
        put_address(writer, *invite.rendezvous, default_rendezvous_port, TagService);
    }
    writer.put(checksum_of(bytes));
    return fmt::format("{}//{}{}", invite_scheme, invite_path, to_base32(bytes));
}

bool mentions_invite(std::string_view text) {
    return plain_lower_case(text).find(fmt::format("{}/", invite_scheme)) != std::string::npos;
}

Result<Invite> parse_invite(std::string_view text) {
    const std::string plain = plain_lower_case(text) + ' ';
    const std::size_t path = plain.find(invite_path, plain.find(invite_scheme));
    const std::size_t start = path == std::string::npos ? plain.size() : path + invite_path.size();
    Bytes digits;
    for (const char typed : std::string_view(plain).substr(start)) {
        const char meant = typed == 'o' ? '0' : typed == 'i' || typed == 'l' ? '1' : typed;
        if (const std::size_t digit = base32_digits.find(meant); digit != std::string_view::npos) {
            digits.push_back(static_cast<std::uint8_t>(digit));
        } else if (const Bytes bytes = from_base32(digits); has_right_checksum(bytes)) {
            return invite_in(bytes);
        }
    }
    return fail("this invite is cut short or mistyped: copy all of it, and paste it again");
}

Result<ServerAddress> parse_server_address(std::string_view text) {
    const auto widened = [](const auto& result) -> Result<ServerAddress> {
        return result ? Result<ServerAddress>(*result) : result.error();
    };
    return mentions_invite(text) ? widened(parse_invite(text))
                                 : widened(net::parse_host_port(text));
}

std::string to_string(const ServerAddress& server) {
    return std::visit([](const auto& either) { return to_string(either); }, server);
}

Result<net::HostPort> parse_rendezvous_address(std::string_view text) {
    if (mentions_invite(text)) {
        const Result<Invite> invite = parse_invite(text);
        if (!invite) {
            return invite.error();
        }
        return invite->rendezvous ? Result(*invite->rendezvous)
                                  : fail("this invite names no rendezvous service");
    }
    return net::parse_host_port(text, default_rendezvous_port);
}

} // namespace mazewars::online
